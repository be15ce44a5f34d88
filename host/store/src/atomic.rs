//! Writes that either happen whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::StoreError;

/// Temporary files are private by default; most of ours should follow the umask like any other.
const SHARED: u32 = 0o666;

/// Replaces or creates a file, and its folder. A crash or a full disk leaves the old content.
///
/// # Errors
///
/// When the folder or the file cannot be written.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), StoreError> {
    write_with_mode(path, bytes, SHARED)
}

/// # Errors
///
/// As [`write_atomically`].
pub fn write_json(path: &Path, value: &impl serde::Serialize) -> Result<(), StoreError> {
    let json = serde_json::to_string_pretty(value).map_err(|cause| StoreError::writing(path)(cause.into()))?;
    write_atomically(path, format!("{json}\n").as_bytes())
}

/// Waits until no other process is changing the file. Dropping the result lets them.
pub(crate) fn lock(path: &Path) -> Result<File, StoreError> {
    let lock =
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| File::create(path.with_extension("lock")));
    lock.and_then(|lock| lock.lock().map(|()| lock)).map_err(StoreError::writing(path))
}

pub(crate) fn write_with_mode(path: &Path, bytes: &[u8], mode: u32) -> Result<(), StoreError> {
    let mut draft = Draft::with_mode(path, mode)?;
    draft.file.write_all(bytes).map_err(StoreError::writing(path))?;
    draft.commit()
}

/// A file that is written bit by bit, and takes its place only when it is committed.
pub struct Draft {
    path: PathBuf,
    file: BufWriter<NamedTempFile>,
}

impl Draft {
    /// # Errors
    ///
    /// When the folder cannot be written.
    pub fn of(path: &Path) -> Result<Self, StoreError> {
        Self::with_mode(path, SHARED)
    }

    #[cfg_attr(not(unix), expect(unused_variables))]
    fn with_mode(path: &Path, mode: u32) -> Result<Self, StoreError> {
        let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(mode));
        let ready = if path.is_dir() { Err(io::ErrorKind::IsADirectory.into()) } else { fs::create_dir_all(folder) };
        let file = ready.and_then(|()| builder.tempfile_in(folder)).map_err(StoreError::writing(path))?;
        Ok(Self { path: path.to_owned(), file: BufWriter::new(file) })
    }

    /// # Errors
    ///
    /// When the rest cannot be written. The old file then stays.
    pub fn commit(self) -> Result<(), StoreError> {
        let file = self.file.into_inner().map_err(io::IntoInnerError::into_error);
        let synced = file.and_then(|file| file.as_file().sync_all().map(|()| file));
        let persisted = synced.and_then(|file| file.persist(&self.path).map_err(|failure| failure.error));
        persisted.map(drop).map_err(StoreError::writing(&self.path))
    }

    fn naming(&self, cause: io::Error) -> io::Error {
        io::Error::new(cause.kind(), StoreError::writing(&self.path)(cause))
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).map_err(|cause| self.naming(cause))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush().map_err(|cause| self.naming(cause))
    }
}
