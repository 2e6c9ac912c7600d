fn main() -> std::process::ExitCode {
    answer_key::filters::BABYLONIAN_SQRT.main(std::env::args_os())
}
