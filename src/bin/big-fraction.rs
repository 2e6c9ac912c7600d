fn main() -> std::process::ExitCode {
    answer_key::filters::BIG_FRACTION.main(std::env::args_os())
}
