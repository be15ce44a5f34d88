//! What to say when there is no Stockfish.

use std::env::consts::OS;
use std::path::PathBuf;

#[derive(Clone, Debug, thiserror::Error)]
pub enum StockfishMissing {
    #[error(
        "Stockfish was not found. `foible setup stockfish` gets it, and so does {}",
        package_command()
    )]
    Anywhere,
    #[error("{named_by} names \"{}\" as Stockfish, but that is not a program", path.display())]
    AtPath {
        named_by: &'static str,
        path: PathBuf,
    },
}

fn package_command() -> &'static str {
    match OS {
        "macos" => "`brew install stockfish`",
        "windows" => "`winget install Stockfish.Stockfish`",
        _ => "`sudo apt install stockfish` or `sudo dnf install stockfish`",
    }
}
