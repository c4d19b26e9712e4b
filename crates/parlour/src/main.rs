fn main() -> std::process::ExitCode {
    let status = parlour::cli::main();
    parlour::bot::end_all();
    status
}
