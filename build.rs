//! Tells the end-to-end tests which optional parts this machine has, so that a test which cannot
//! run shows as ignored. On Windows, it also sizes the program's stack.

use std::path::PathBuf;
use std::process::Command;

/// From the line that Stockfish greets with, such as "Stockfish 15.1 by the Stockfish developers".
fn stockfish_name() -> Option<String> {
    let output = Command::new(std::env::var_os("FOIBLE_STOCKFISH")?)
        .arg("quit")
        .output()
        .ok()?;
    Some(
        String::from_utf8(output.stdout)
            .ok()?
            .split_once(" by ")?
            .0
            .lines()
            .next()?
            .to_owned(),
    )
}

/// Windows gives the main thread 1 MiB, of which a plugin may take half. Other systems give 8.
fn widen_stack() {
    const BYTES: u32 = 8 << 20;
    let target = std::env::var("TARGET").unwrap_or_default();
    if target.ends_with("windows-msvc") {
        println!("cargo::rustc-link-arg-bins=/STACK:{BYTES}");
    } else if target.contains("windows-gnu") {
        println!("cargo::rustc-link-arg-bins=-Wl,--stack,{BYTES}");
    }
}

fn main() {
    widen_stack();

    const SIGNATURES: &str = "tests/fixtures/signatures.json";
    let name = stockfish_name().unwrap_or_default();
    println!("cargo::rustc-check-cfg=cfg(known_stockfish)");
    println!("cargo::rerun-if-env-changed=FOIBLE_STOCKFISH");
    println!("cargo::rerun-if-changed={SIGNATURES}");
    println!("cargo::rustc-env=FOIBLE_TEST_STOCKFISH_NAME={name}");
    if std::fs::read_to_string(SIGNATURES)
        .is_ok_and(|known| known.contains(&format!("\"{name}\":")))
    {
        println!("cargo::rustc-cfg=known_stockfish");
    }

    for (flag, variable, file) in [
        ("maia", "FOIBLE_MAIA_DIR", "maia-1900.pb.gz"),
        ("onnxruntime", "ORT_DYLIB_PATH", ""),
        ("python", "FOIBLE_TEST_PYTHON", "chess"),
        ("pgn_extract", "FOIBLE_TEST_PGN_EXTRACT", ""),
        ("chromium", "FOIBLE_TEST_CHROMIUM", ""),
        ("firefox", "FOIBLE_TEST_FIREFOX", ""),
        (
            "web_stockfish",
            "FOIBLE_TEST_WEB_STOCKFISH",
            "stockfish-19-lite-single.wasm",
        ),
        ("wasm_rust", "FOIBLE_TEST_WASM_RUST", "bin"),
    ] {
        println!("cargo::rustc-check-cfg=cfg({flag})");
        println!("cargo::rerun-if-env-changed={variable}");
        let path = std::env::var_os(variable)
            .filter(|value| !value.is_empty())
            .map(PathBuf::from);
        if path.is_some_and(|path| path.is_file() || (!file.is_empty() && path.join(file).exists()))
        {
            println!("cargo::rustc-cfg={flag}");
        }
    }
}
