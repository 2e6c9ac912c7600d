fn main() -> std::process::ExitCode {
    answer_key::filters::GAME_OF_15.main(std::env::args_os())
}
