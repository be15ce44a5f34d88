//! Gets files whose checksums are known.

use std::path::{Path, PathBuf};

use sha1::Sha1;
use sha2::{Digest, Sha256};

use crate::download::{download, is_url};
use crate::setup::SetupError;
use crate::store::{read_limited, write_atomically};

const CHECKSUMS: &str = include_str!("SHA256SUMS");
/// Of a network, or a part of Stockfish.js. None is over 2 MB.
const MAX_BYTES: usize = 8 << 20;
/// Of a release of Stockfish, or of Maia-3. None is over 85 MB.
const MAX_LARGE_BYTES: usize = 128 << 20;

#[derive(Clone, Copy, Debug)]
pub enum Checksum<'a> {
    Sha256(&'a str),
    /// What Git names a file's content by, for one that is published only in a repository.
    GitBlob(&'a str),
}

#[derive(Clone, Copy, Debug)]
pub struct PublishedFile<'a> {
    pub name: &'a str,
    pub checksum: Checksum<'a>,
}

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

impl<'a> PublishedFile<'a> {
    /// One that is not in the list has a checksum that nothing matches.
    pub(super) fn listed(name: &'a str) -> Self {
        let hash = |line: &'static str| line.strip_suffix(name)?.strip_suffix("  ");
        let checksum = Checksum::Sha256(CHECKSUMS.lines().find_map(hash).unwrap_or_default());
        Self { name, checksum }
    }

    fn is(&self, bytes: &[u8]) -> bool {
        match self.checksum {
            Checksum::Sha256(hash) => hex::encode(Sha256::digest(bytes)) == hash,
            Checksum::GitBlob(hash) => {
                let blob = Sha1::new_with_prefix(format!("blob {}\0", bytes.len()));
                hex::encode(blob.chain_update(bytes).finalize()) == hash
            }
        }
    }

    pub(super) fn is_in(&self, folder: &Path) -> bool {
        read_limited(&folder.join(self.name), MAX_LARGE_BYTES).is_ok_and(|bytes| self.is(&bytes))
    }

    /// `progress` hears how much of it is done, from 0 to 1.
    async fn get_within(
        &self,
        limit: usize,
        source: &FileSource,
        progress: impl Fn(f64),
    ) -> Result<Vec<u8>, SetupError> {
        progress(0.0);
        let (from, bytes) = match source {
            FileSource::Url(base) => {
                let url = format!("{base}/{}", self.name);
                let advance = |bytes: u64, total: Option<u64>| {
                    progress(total.map_or(0.0, |total| bytes as f64 / total as f64))
                };
                let bytes = download(&url, limit, advance).await?;
                (url, bytes)
            }
            FileSource::Folder(folder) => {
                let path = folder.join(self.name);
                (path.display().to_string(), read(&path, limit)?)
            }
        };
        self.is(&bytes)
            .then_some(bytes)
            .ok_or(SetupError::Checksum { from })
    }

    /// Fails when it cannot be had, or has another checksum.
    pub(super) async fn get(
        &self,
        source: &FileSource,
        report: impl Fn(DownloadProgress),
    ) -> Result<Vec<u8>, SetupError> {
        let progress = |share| {
            report(DownloadProgress {
                file: self.name,
                share,
            })
        };
        self.get_within(MAX_LARGE_BYTES, source, progress).await
    }
}

pub(super) fn is_in(folder: &Path, file: &str) -> bool {
    PublishedFile::listed(file).is_in(folder)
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
        let published = PublishedFile::listed(file);
        let bytes = published.get_within(MAX_BYTES, source, progress).await?;
        write_atomically(&folder.join(file), &bytes)?;
    }
    Ok(wanted.len())
}
