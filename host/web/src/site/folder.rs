//! Puts a site into its folder, in place of an earlier one.

use std::collections::BTreeMap;
use std::path::Path;

use foible::library::store::{StoreError, read_versioned, write_json, write_over_link};
use foible::platform::files::list;
use serde::{Deserialize, Serialize};

pub(super) const PAGE: &str = "index.html";
pub(super) const SERVICE_WORKER: &str = "offline.js";
const RECEIPT: &str = "foible-site.json";
const FORMAT: u64 = 1;

#[derive(Debug, thiserror::Error)]
pub enum SiteWriteError {
    #[error(
        "{0} has other files in it, and is not a site that Foible wrote; give a new or empty folder"
    )]
    Occupied(String),
    #[error("the pack {0} is given twice")]
    Twice(String),
    #[error(transparent)]
    Store(#[from] StoreError),
}

/// By their paths in the folder.
pub(super) type SiteFiles = BTreeMap<String, Vec<u8>>;

/// What Foible has written, which is all that it may replace or remove.
#[derive(Serialize, Deserialize)]
struct SiteReceipt {
    format: u64,
    files: Vec<String>,
}

fn written_before(folder: &Path) -> Result<Vec<String>, SiteWriteError> {
    // A repository's own files, and the name of a domain, do no harm.
    let is_harmless = |name: &str| name.starts_with('.') || name == "CNAME";
    let entries = list(folder);
    let mut names = entries.iter().filter_map(|path| path.file_name());
    match read_versioned::<SiteReceipt>(&folder.join(RECEIPT), FORMAT)? {
        Some(receipt) => Ok(receipt.files),
        None if names.all(|name| is_harmless(&name.to_string_lossy())) => Ok(Vec::new()),
        None => Err(SiteWriteError::Occupied(folder.display().to_string())),
    }
}

/// Fails when the folder holds something other than a site.
pub fn check_destination(folder: &Path) -> Result<(), SiteWriteError> {
    written_before(folder).map(drop)
}

fn note(folder: &Path, files: Vec<String>) -> Result<(), StoreError> {
    write_json(
        &folder.join(RECEIPT),
        &SiteReceipt {
            format: FORMAT,
            files,
        },
    )
}

/// The folder may be being served, so the old site works until the new one is whole.
pub(super) fn replace(folder: &Path, files: &SiteFiles) -> Result<(), SiteWriteError> {
    let mut stale = written_before(folder)?;
    stale.retain(|path| !files.contains_key(path));
    note(folder, stale.iter().chain(files.keys()).cloned().collect())?;
    let mut paths: Vec<&String> = files.keys().collect();
    paths.sort_by_key(|path| [PAGE, SERVICE_WORKER].contains(&path.as_str()));
    for path in paths {
        write_over_link(&folder.join(path), &files[path])?;
    }
    // Only what is really there is looked at, so a receipt cannot name a file elsewhere.
    for file in list(folder).into_iter().chain(list(&folder.join("assets"))) {
        if stale.iter().any(|path| folder.join(path) == file) {
            // One that stays only takes up room.
            let _ = std::fs::remove_file(file);
        }
    }
    Ok(note(folder, files.keys().cloned().collect())?)
}
