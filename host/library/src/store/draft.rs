//! A long output that is written whole or not at all.

use std::fs::File;
use std::io::{BufWriter, Seek, Write};
use std::path::{Path, PathBuf};
use std::{fs, io};

use foible_platform::files::{destination, replace};

use crate::store::StoreError;

/// A file that is written bit by bit, and takes its place only when it is committed.
pub struct Draft {
    path: PathBuf,
    /// It has no name, so a long run that is interrupted leaves nothing behind.
    spool: BufWriter<File>,
}

impl Draft {
    pub fn of(path: &Path) -> Result<Self, StoreError> {
        let spool = destination(path).and_then(|(_, folder)| tempfile::tempfile_in(folder));
        Ok(Self {
            path: path.to_owned(),
            spool: BufWriter::new(spool.map_err(StoreError::writing(path))?),
        })
    }

    /// Fails when the rest cannot be written. The old file then stays.
    pub fn commit(mut self) -> Result<(), StoreError> {
        let written = self
            .spool
            .rewind()
            .and_then(|()| replace(&self.path, self.spool.get_ref()));
        written.map_err(StoreError::writing(&self.path))
    }

    /// Commits it, after keeping a file that it replaces beside it under a new name, which it gives.
    /// Fails when either cannot be written. The old file then stays.
    pub fn commit_with_backup(self) -> Result<Option<PathBuf>, StoreError> {
        if !self.path.metadata().is_ok_and(|old| old.len() > 0) {
            return self.commit().map(|()| None);
        }
        let suffixes =
            std::iter::once("bak".to_owned()).chain((2..).map(|number| format!("bak{number}")));
        let mut names = suffixes.map(|suffix| self.path.with_added_extension(suffix));
        let backup = names
            .find(|name| name.symlink_metadata().is_err())
            .unwrap_or_default();
        fs::copy(&self.path, &backup).map_err(StoreError::writing(&backup))?;
        self.commit().map(|()| Some(backup))
    }

    fn naming(&self, cause: io::Error) -> io::Error {
        io::Error::new(cause.kind(), StoreError::writing(&self.path)(cause))
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.spool.write(bytes).map_err(|cause| self.naming(cause))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.spool.flush().map_err(|cause| self.naming(cause))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_draft_shows_only_once_it_is_committed() {
        let folder = tempfile::tempdir().unwrap();
        assert!(Draft::of(folder.path()).is_err());
        let mut draft = Draft::of(&folder.path().join("report")).unwrap();
        draft.write_all(&[7; 100_000]).unwrap();
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
        draft.commit().unwrap();
        assert_eq!(
            fs::read(folder.path().join("report")).unwrap(),
            [7; 100_000]
        );
    }
}
