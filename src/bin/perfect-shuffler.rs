fn main() -> std::process::ExitCode {
    answer_key::filters::PERFECT_SHUFFLER.main(std::env::args_os())
}
