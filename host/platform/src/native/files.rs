//! The disk.

use std::fs::{self, File};
pub use std::fs::{remove_dir_all, remove_file, rename};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use foible_chess::text::{read_at_most, too_large};
pub use tempfile::tempdir as scratch_folder;

/// Reads a whole file, but never more than `limit` bytes of it.
/// Fails [`io::ErrorKind::FileTooLarge`] past the limit, and whatever opening or reading gives.
pub fn read_limited(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    if file.metadata().is_ok_and(|file| file.len() > limit as u64) {
        return Err(too_large(limit));
    }
    read_at_most(file, limit)
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    fs::read(path)
}

/// The files and folders in a folder, in no order. One that cannot be read has none.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).collect()
}

pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

/// The time since 1970 at which a file was last written.
pub fn modified(path: &Path) -> Option<Duration> {
    let written = path.metadata().and_then(|file| file.modified());
    written.ok()?.duration_since(UNIX_EPOCH).ok()
}

/// From the root, and through any links. None if there is nothing there.
pub fn real_path(path: &Path) -> Option<PathBuf> {
    Path::new(".").join(path).canonicalize().ok()
}

pub fn append(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().create(true).append(true).open(path)?;
    file.write_all(bytes)
}

/// Waits until no other process holds this file. Dropping the result lets them.
pub fn lock(path: &Path) -> io::Result<impl Sized + use<>> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let file = File::create(path)?;
    file.lock().map(|()| file)
}

/// The file that a path really means, and its folder, which is made if need be.
pub fn destination(path: &Path) -> io::Result<(PathBuf, PathBuf)> {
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

/// Replaces or creates a file, and its folder. A crash or a full disk leaves the old content.
pub fn replace(path: &Path, content: impl Read) -> io::Result<()> {
    write(path, content, false)
}

/// The same, for a file that only its owner may read.
pub fn replace_privately(path: &Path, content: impl Read) -> io::Result<()> {
    write(path, content, true)
}

fn write(path: &Path, mut content: impl Read, is_private: bool) -> io::Result<()> {
    let (file, folder) = destination(path)?;
    let mut options = File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, if is_private { 0o600 } else { 0o666 });
    let mut new = tempfile::Builder::new().make_in(folder, |temporary| options.open(temporary))?;
    if let (Ok(old), false) = (file.metadata(), is_private) {
        // Some file systems have no permissions to keep.
        let _ = new.as_file().set_permissions(old.permissions());
    }
    io::copy(&mut content, new.as_file_mut())?;
    new.as_file().sync_all()?;
    new.persist(file).map(drop).map_err(|failure| failure.error)
}
