//! Installs the Maia networks.

use std::path::Path;

use foible_engines::maia::{MAX_MAIA3_BYTES, Maia, MaiaError};
use foible_maia::{MAIA1_RATINGS, Network};

use super::official::{self, Checksum, DownloadProgress, FileSource, PublishedFile, read};
use crate::setup::SetupError;
use crate::store::{StoreError, write_atomically};

/// Where the Maia team publishes the nine Maia-1 networks.
pub const MAIA_RELEASE: &str = "https://github.com/CSSLab/maia-chess/releases/download/v1.0";

/// The Maia team publishes Maia-3 only in its web front end. This is one commit of that.
pub const MAIA3_RELEASE: &str = "https://raw.githubusercontent.com/CSSLab/maia-platform-frontend/0013cc8e6ec52c88f5b3d694781d4cc8427cb91a/public/maia3";
pub const MAIA3_MODEL: PublishedFile = PublishedFile {
    name: "maia3_simplified.onnx",
    checksum: Checksum::GitBlob("f8a21282b2a8e8a44257fba20d4b40f9b9678c38"),
};

/// Whether the installed file is the official one, byte for byte.
pub fn is_official(maia: &Maia, network: Network) -> bool {
    official::is_in(maia.folder(), &network.file_name())
}

/// Installs the networks that are missing or damaged, and says how many those were.
/// Fails at the first that cannot be had or has the wrong checksum. Those before it stay installed.
pub async fn install_maia(
    maia: &Maia,
    source: &FileSource,
    report: impl Fn(DownloadProgress),
) -> Result<usize, SetupError> {
    let files = MAIA1_RATINGS.map(|rating| Network::Maia1(rating).file_name());
    official::install(maia.folder(), &files, source, report).await
}

/// Copies the user's Maia-3 model in, once a trial run shows that it has the right shape.
/// Fails when it does not, or cannot be copied.
pub fn install_maia3(maia: &Maia, path: &Path) -> Result<(), SetupError> {
    maia.verify(Network::Maia3, path)
        .map_err(|error| match error {
            MaiaError::Refused { path, cause, .. } => SetupError::Refused { path, cause },
            other => SetupError::Maia(other),
        })?;
    Ok(write_atomically(
        &maia.path(Network::Maia3),
        &read(path, MAX_MAIA3_BYTES)?,
    )?)
}

/// Gets a published model, unless it is installed already, and installs it as [`install_maia3`] does.
pub async fn download_maia3(
    maia: &Maia,
    model: PublishedFile<'_>,
    source: &FileSource,
    report: impl Fn(DownloadProgress),
) -> Result<(), SetupError> {
    if model.is_in(maia.folder()) {
        return Ok(());
    }
    let bytes = model.get(source, report).await?;
    let scratch = tempfile::tempdir().map_err(StoreError::writing(&std::env::temp_dir()))?;
    let path = scratch.path().join(model.name);
    write_atomically(&path, &bytes)?;
    install_maia3(maia, &path)
}
