//! Gets files whose checksums are known.

use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use crate::download::{download, is_url};
use crate::setup::SetupError;
use crate::store::{read_limited, write_atomically};

const CHECKSUMS: &str = include_str!("SHA256SUMS");
/// None is over 2 MB.
const MAX_BYTES: usize = 8 << 20;

#[derive(Clone, Debug)]
pub enum FileSource {
    Url(String),
    Folder(PathBuf),
}

impl From<&str> for FileSource {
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
    /// How much of all the files is done, from 0 to 1.
    pub share: f64,
}

fn has_checksum(file: &str, bytes: &[u8]) -> bool {
    let line = format!("{:x}  {file}", Sha256::digest(bytes));
    CHECKSUMS.lines().any(|official| official == line)
}

pub(super) fn is_in(folder: &Path, file: &str) -> bool {
    read_limited(&folder.join(file), MAX_BYTES).is_ok_and(|bytes| has_checksum(file, &bytes))
}

pub(super) fn read(path: &Path, limit: usize) -> Result<Vec<u8>, SetupError> {
    read_limited(path, limit).map_err(|cause| SetupError::Read {
        path: path.to_owned(),
        cause,
    })
}

/// Gets the files that are missing from the folder or damaged, and says how many those were.
/// Fails at the first that cannot be had or has the wrong checksum. Those before it stay, and no file is replaced by a wrong one.
pub(super) async fn install(
    folder: &Path,
    files: &[String],
    source: &FileSource,
    report: impl Fn(DownloadProgress),
) -> Result<usize, SetupError> {
    let wanted: Vec<&String> = files.iter().filter(|file| !is_in(folder, file)).collect();
    for (done, file) in wanted.iter().enumerate() {
        let progress = |part: f64| {
            let share = (done as f64 + part) / wanted.len() as f64;
            report(DownloadProgress { file, share })
        };
        progress(0.0);
        let (from, bytes) = match source {
            FileSource::Url(base) => {
                let url = format!("{base}/{file}");
                let advance = |bytes: u64, total: Option<u64>| {
                    progress(total.map_or(0.0, |total| bytes as f64 / total as f64))
                };
                let bytes = download(&url, MAX_BYTES, advance).await?;
                (url, bytes)
            }
            FileSource::Folder(folder) => {
                let path = folder.join(file);
                (path.display().to_string(), read(&path, MAX_BYTES)?)
            }
        };
        if !has_checksum(file, &bytes) {
            return Err(SetupError::Checksum { from });
        }
        write_atomically(&folder.join(file), &bytes)?;
    }
    Ok(wanted.len())
}
