//! Tells the end-to-end tests which optional parts this machine has, so that a test which cannot
//! run shows as ignored.

use std::path::PathBuf;

fn main() {
    for (flag, variable, file) in [
        ("maia", "FOIBLE_MAIA_DIR", "maia-1900.pb.gz"),
        ("onnxruntime", "ORT_DYLIB_PATH", ""),
        ("python", "FOIBLE_TEST_PYTHON", "chess"),
        ("wasm_rust", "FOIBLE_TEST_WASM_RUST", "bin"),
    ] {
        println!("cargo::rustc-check-cfg=cfg({flag})");
        println!("cargo::rerun-if-env-changed={variable}");
        let path = std::env::var_os(variable).filter(|value| !value.is_empty()).map(PathBuf::from);
        if path.is_some_and(|path| path.is_file() || (!file.is_empty() && path.join(file).exists())) {
            println!("cargo::rustc-cfg={flag}");
        }
    }
}
