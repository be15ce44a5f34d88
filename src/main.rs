fn main() -> std::process::ExitCode {
    foible_cli::main()
}
