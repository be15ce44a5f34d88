//! Gets the networks, the engines and the library that Foible uses.

mod networks;
mod official;
mod onnx_runtime;
mod stockfish;
mod web_stockfish;

use std::path::PathBuf;

pub use networks::{
    MAIA_RELEASE, MAIA3_MODEL, MAIA3_RELEASE, download_maia3, install_maia, install_maia3,
    is_official,
};
pub use official::{Checksum, DownloadProgress, FileSource, PublishedFile};
pub use onnx_runtime::{install_onnx_runtime, onnx_runtime_hint};
pub use stockfish::{STOCKFISH_RELEASE, install_stockfish, stockfish_archive};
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
