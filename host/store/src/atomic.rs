//! Writes that either happen whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use crate::StoreError;

/// Replaces or creates a file, and its folder. A crash or a full disk leaves the old content.
///
/// # Errors
///
/// When the folder or the file cannot be written.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), StoreError> {
    // Temporary files are private by default; this one should follow the umask like any other.
    write_with_mode(path, bytes, 0o666)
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

#[cfg_attr(not(unix), expect(unused_variables))]
pub(crate) fn write_with_mode(path: &Path, bytes: &[u8], mode: u32) -> Result<(), StoreError> {
    let write = || -> io::Result<()> {
        let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(mode));
        let mut draft = builder.tempfile_in(folder)?;
        draft.write_all(bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(path).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(StoreError::writing(path))
}
