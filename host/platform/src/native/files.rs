//! The disk.

pub use std::fs::remove_dir_all;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use foible_chess::text::{read_at_most, too_large};
pub use tempfile::tempdir as scratch_folder;

use crate::names::is_device;

/// On Windows, a virus scanner or an indexer holds each new file for a moment, so this waits up to a second.
fn patiently(change: impl Fn() -> io::Result<()>) -> io::Result<()> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    let is_held = |error: &io::Error| {
        cfg!(windows)
            && matches!(
                error.raw_os_error(),
                Some(ACCESS_DENIED | SHARING_VIOLATION)
            )
    };
    for attempt in 0..10 {
        match change() {
            Err(error) if is_held(&error) => {
                std::thread::sleep(Duration::from_millis(1 << attempt))
            }
            done => return done,
        }
    }
    change()
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    patiently(|| fs::rename(from, to))
}

pub fn remove_file(path: impl AsRef<Path>) -> io::Result<()> {
    patiently(|| fs::remove_file(&path))
}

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
    // Windows may refuse to empty a file that another process has locked.
    let file = File::options()
        .write(true)
        .create(true)
        .truncate(false)
        .open(path)?;
    file.lock().map(|()| file)
}

/// The file that a path really means, and its folder, which is made if need be.
pub fn destination(path: &Path) -> io::Result<(PathBuf, PathBuf)> {
    if let Some(name) = path
        .iter()
        .filter_map(|name| name.to_str())
        .find(|name| is_device(name))
    {
        return Err(io::Error::other(format!(
            "Windows keeps the name \"{name}\" for a device"
        )));
    }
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
    // On Windows, `persist` would fail while anyone is reading the old file.
    let mut new = new.into_temp_path();
    rename(&new, &file).map(|()| new.disable_cleanup(true))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_replaced_while_it_is_being_read() {
        let folder = scratch_folder().unwrap();
        let path = folder.path().join("game");
        replace(&path, &b"old"[..]).unwrap();
        let reader = File::open(&path).unwrap();
        replace(&path, &b"new"[..]).unwrap();
        assert_eq!(io::read_to_string(reader).unwrap(), "old");
        assert_eq!(read(&path).unwrap(), b"new");
        assert_eq!(list(folder.path()), [path]);
    }

    #[test]
    #[cfg(windows)]
    fn a_file_that_a_scanner_holds_is_waited_for() {
        use std::os::windows::fs::OpenOptionsExt;

        let folder = scratch_folder().unwrap();
        let path = folder.path().join("game");
        replace(&path, &b"old"[..]).unwrap();
        let scanner = File::options()
            .read(true)
            .share_mode(0)
            .open(&path)
            .unwrap();
        std::thread::spawn(move || {
            std::thread::sleep(Duration::from_millis(100));
            drop(scanner);
        });
        replace(&path, &b"new"[..]).unwrap();
        assert_eq!(read(&path).unwrap(), b"new");
    }

    #[test]
    #[cfg(windows)]
    fn a_devices_name_is_refused() {
        let folder = scratch_folder().unwrap();
        let error = replace(&folder.path().join("aux/1.json"), &b""[..]).unwrap_err();
        assert!(error.to_string().contains("\"aux\" for a device"));
    }
}
