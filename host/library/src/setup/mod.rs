//! Gets the networks, the library and the browser's engine that Foible uses.

mod networks;
mod official;
mod onnx_runtime;
mod web_stockfish;

use std::path::PathBuf;

pub use networks::{MAIA_RELEASE, install_maia, install_maia3, is_official};
pub use official::{DownloadProgress, FileSource};
pub use onnx_runtime::{install_onnx_runtime, onnx_runtime_hint};
pub use web_stockfish::{WEB_STOCKFISH_RELEASE, web_stockfish};

use crate::store::StoreError;

#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    #[error(transparent)]
    Download(#[from] crate::download::DownloadError),
    #[error("cannot read {}: {cause}", path.display())]
    Read {
        path: PathBuf,
        cause: std::io::Error,
    },
    #[error(
        "{from} does not have the official checksum, so it was not installed; it may be truncated"
    )]
    Checksum { from: String },
    #[error("{} is refused: {cause}", path.display())]
    Refused { path: PathBuf, cause: String },
    #[error(transparent)]
    Maia(foible_engines::maia::MaiaError),
    #[error("ONNX Runtime was not installed: {0}. {hint}", hint = onnx_runtime_hint())]
    OnnxRuntime(String),
    #[error(transparent)]
    Store(#[from] StoreError),
}
