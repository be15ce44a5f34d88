//! Writes that either happen whole or not at all.

use std::fs::File;
use std::io::{BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::store::StoreError;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Readers {
    /// Those of the old file, or else those that the umask allows.
    Usual,
    OwnerOnly,
}

/// Replaces or creates a file, and its folder. A crash or a full disk leaves the old content.
/// Fails when the folder or the file cannot be written.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), StoreError> {
    replace(path, bytes, Readers::Usual).map_err(StoreError::writing(path))
}

/// For a folder that may be a stranger's: a link of that name is replaced, and never followed.
pub fn write_over_link(path: &Path, bytes: &[u8]) -> Result<(), StoreError> {
    if path.is_symlink() {
        fs::remove_file(path).map_err(StoreError::writing(path))?;
    }
    write_atomically(path, bytes)
}

pub fn write_json(path: &Path, value: &impl serde::Serialize) -> Result<(), StoreError> {
    let json = serde_json::to_string_pretty(value)
        .map_err(|cause| StoreError::writing(path)(cause.into()))?;
    write_atomically(path, format!("{json}\n").as_bytes())
}

/// Waits until no other process is changing the file. Dropping the result lets them.
/// Fails when its folder cannot be written.
pub fn lock(path: &Path) -> Result<File, StoreError> {
    let lock = path
        .parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| File::create(path.with_extension("lock")));
    lock.and_then(|lock| lock.lock().map(|()| lock))
        .map_err(StoreError::writing(path))
}

/// The file that a path really means, and its folder, which is made if need be.
fn destination(path: &Path) -> io::Result<(PathBuf, PathBuf)> {
    match path.metadata() {
        Ok(old) if old.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        Ok(old) if !old.is_file() => return Err(io::Error::other("it is not a plain file")),
        _ => {}
    }
    // Replacing a link would leave the real file as it was.
    let file = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = file.parent().unwrap_or(&file).to_owned();
    fs::create_dir_all(&folder).map(|()| (file, folder))
}

pub(crate) fn replace(path: &Path, mut content: impl Read, readers: Readers) -> io::Result<()> {
    let (file, folder) = destination(path)?;
    let mut options = File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(
        &mut options,
        if readers == Readers::Usual {
            0o666
        } else {
            0o600
        },
    );
    let mut new = tempfile::Builder::new().make_in(folder, |temporary| options.open(temporary))?;
    if let (Ok(old), Readers::Usual) = (file.metadata(), readers) {
        // Some file systems have no permissions to keep.
        let _ = new.as_file().set_permissions(old.permissions());
    }
    io::copy(&mut content, new.as_file_mut())?;
    new.as_file().sync_all()?;
    new.persist(file).map(drop).map_err(|failure| failure.error)
}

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
            .and_then(|()| replace(&self.path, self.spool.get_ref(), Readers::Usual));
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

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn a_link_is_followed_unless_it_may_be_a_strangers_and_permissions_are_kept() {
        let folder = tempfile::tempdir().unwrap();
        let [real, link] = ["real", "link"].map(|name| folder.path().join(name));
        fs::write(&real, "old")
            .and_then(|()| symlink(&real, &link))
            .unwrap();
        fs::set_permissions(&real, PermissionsExt::from_mode(0o600)).unwrap();
        write_atomically(&link, b"new").unwrap();
        assert!(link.is_symlink() && fs::read(&real).unwrap() == b"new");
        assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o600);
        write_over_link(&link, b"newer").unwrap();
        assert!(!link.is_symlink() && fs::read(&real).unwrap() == b"new");
    }

    #[test]
    fn only_a_plain_file_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let socket = folder.path().join("socket");
        let _listener = std::os::unix::net::UnixListener::bind(&socket).unwrap();
        assert!(
            write_atomically(&socket, b"")
                .unwrap_err()
                .to_string()
                .contains("not a plain file")
        );
        assert!(Draft::of(folder.path()).is_err());
    }

    #[test]
    fn a_draft_shows_only_once_it_is_committed() {
        let folder = tempfile::tempdir().unwrap();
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
