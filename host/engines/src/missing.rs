//! What to say when there is no Stockfish.

use std::env::consts::OS;
use std::path::PathBuf;

#[derive(Clone, Debug, thiserror::Error)]
pub enum StockfishMissing {
    #[error("Stockfish was not found. {}", stockfish_install_hint())]
    Anywhere,
    #[error("{named_by} names \"{}\" as Stockfish, but that is not a program", path.display())]
    AtPath {
        named_by: &'static str,
        path: PathBuf,
    },
}

/// How to get Stockfish on this platform.
fn stockfish_install_hint() -> String {
    let command = match OS {
        "macos" => "`brew install stockfish`",
        "windows" => "`winget install Stockfish.Stockfish`",
        _ => "`sudo apt install stockfish` or `sudo dnf install stockfish`",
    };
    format!(
        "Run {command}, or get it from https://stockfishchess.org/download/ and run `foible setup stockfish PATH`"
    )
}
