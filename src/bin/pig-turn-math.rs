fn main() -> std::process::ExitCode {
    answer_key::filters::PIG_TURN_MATH.main(std::env::args_os())
}
