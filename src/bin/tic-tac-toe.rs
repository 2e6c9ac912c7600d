fn main() -> std::process::ExitCode {
    answer_key::filters::TIC_TAC_TOE.main(std::env::args_os())
}
