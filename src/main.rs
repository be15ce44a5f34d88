fn main() -> std::process::ExitCode {
    // Microsoft's builds of ONNX Runtime report to Microsoft as they load, and only this stops it.
    #[allow(unsafe_code)]
    // SAFETY: no other thread exists yet.
    unsafe {
        std::env::set_var("ORT_DISABLE_TELEMETRY", "1");
    }
    foible_cli::main()
}
