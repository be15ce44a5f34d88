//! Installs the Maia networks.

use std::path::{Path, PathBuf};

use foible_engines::maia::{MAX_MAIA3_BYTES, Maia, MaiaError};
use foible_maia::{MAIA1_RATINGS, Network};
use sha2::{Digest, Sha256};

use crate::download::{download, is_url};
use crate::setup::SetupError;
use crate::store::{read_limited, write_atomically};

/// Where the Maia team publishes the nine Maia-1 networks.
pub const MAIA_RELEASE: &str = "https://github.com/CSSLab/maia-chess/releases/download/v1.0";

const CHECKSUMS: &str = include_str!("SHA256SUMS");
/// Each is about 1.3 MB.
const MAX_BYTES: usize = 8 << 20;

#[derive(Clone, Debug)]
pub enum NetworkSource {
    Url(String),
    Folder(PathBuf),
}

impl From<&str> for NetworkSource {
    fn from(place: &str) -> Self {
        if is_url(place) {
            Self::Url(place.trim_end_matches('/').to_owned())
        } else {
            Self::Folder(place.into())
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct DownloadProgress<'a> {
    pub file: &'a str,
    /// How much of all nine is done, from 0 to 1.
    pub share: f64,
}

fn has_checksum(network: Network, bytes: &[u8]) -> bool {
    let line = format!("{:x}  {}", Sha256::digest(bytes), network.file_name());
    CHECKSUMS.lines().any(|official| official == line)
}

/// Whether the installed file is the official one, byte for byte.
pub fn is_official(maia: &Maia, network: Network) -> bool {
    read_limited(&maia.path(network), MAX_BYTES).is_ok_and(|bytes| has_checksum(network, &bytes))
}

/// Installs the networks that are missing or damaged, and says how many those were.
/// Fails at the first that cannot be had or has the wrong checksum. Those before it stay installed, and no file is replaced by a wrong one.
pub async fn install_maia(
    maia: &Maia,
    source: &NetworkSource,
    report: impl Fn(DownloadProgress),
) -> Result<usize, SetupError> {
    let wanted: Vec<Network> = MAIA1_RATINGS
        .map(Network::Maia1)
        .into_iter()
        .filter(|&net| !is_official(maia, net))
        .collect();
    for (done, &network) in wanted.iter().enumerate() {
        let file = network.file_name();
        let progress = |part: f64| {
            report(DownloadProgress {
                file: &file,
                share: (done as f64 + part) / wanted.len() as f64,
            })
        };
        progress(0.0);
        let (from, bytes) = match source {
            NetworkSource::Url(base) => {
                let url = format!("{base}/{file}");
                let advance = |bytes: u64, total: Option<u64>| {
                    progress(total.map_or(0.0, |total| bytes as f64 / total as f64))
                };
                let bytes = download(&url, MAX_BYTES, advance).await?;
                (url, bytes)
            }
            NetworkSource::Folder(folder) => {
                let path = folder.join(&file);
                (path.display().to_string(), read(&path, MAX_BYTES)?)
            }
        };
        if !has_checksum(network, &bytes) {
            return Err(SetupError::Checksum { from });
        }
        write_atomically(&maia.path(network), &bytes)?;
    }
    Ok(wanted.len())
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

fn read(path: &Path, limit: usize) -> Result<Vec<u8>, SetupError> {
    read_limited(path, limit).map_err(|cause| SetupError::Read {
        path: path.to_owned(),
        cause,
    })
}
