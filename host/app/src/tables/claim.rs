//! Keeps two servers on one home from writing over each other's games.

use std::path::{Path, PathBuf};

use foible::fresh_seed;
use foible::library::store::read_versioned;
use serde::{Deserialize, Serialize};

/// Different in each version of a table's file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
pub(super) struct Stamp {
    writer: u64,
    version: u64,
}

/// What one task knows of a table's file: the version that it started from, and its own mark.
#[derive(Clone)]
pub(super) struct Claim {
    path: PathBuf,
    read: Stamp,
    writer: u64,
}

impl Claim {
    pub(super) fn new(path: PathBuf, read: Stamp) -> Self {
        Self {
            path,
            read,
            writer: fresh_seed().0 + 1,
        }
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn stamp(&self, version: u64) -> Stamp {
        Stamp {
            writer: self.writer,
            version,
        }
    }

    /// Whether nobody else has written the file since.
    pub(super) fn holds(&self) -> bool {
        #[derive(Deserialize)]
        struct Stamped {
            stamp: Stamp,
        }
        let stored = read_versioned::<Stamped>(&self.path, u64::MAX)
            .ok()
            .flatten();
        stored.is_none_or(|Stamped { stamp }| stamp == self.read || stamp.writer == self.writer)
    }
}
