//! Gets the networks, libraries and packs that Foible uses.

mod download;
mod networks;
mod onnx_runtime;
mod packs;

use std::path::PathBuf;

use foible_store::StoreError;
pub use networks::{MAIA_RELEASE, NetworkSource, Progress, install_maia, install_maia3, is_official};
pub use onnx_runtime::{install_onnx_runtime, onnx_runtime_hint};
pub use packs::{fetch_by_name, fetch_index, fetch_pack, index_address, source_of};

#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    #[error("cannot download {url}: {cause}")]
    Download { url: String, cause: String },
    #[error("cannot read {}: {cause}", path.display())]
    Read { path: PathBuf, cause: std::io::Error },
    #[error("{from} does not have the official checksum, so it was not installed; it may be truncated")]
    Checksum { from: String },
    #[error("{} is refused: {cause}", path.display())]
    Refused { path: PathBuf, cause: String },
    #[error("ONNX Runtime was not installed: {0}. {hint}", hint = onnx_runtime_hint())]
    OnnxRuntime(String),
    #[error(transparent)]
    Store(#[from] StoreError),
}
