//! Writes that either happen whole or not at all.

use std::path::Path;

use foible_platform::files;

use crate::store::StoreError;

/// Replaces or creates a file, and its folder. A crash or a full disk leaves the old content.
/// Fails when the folder or the file cannot be written.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), StoreError> {
    files::replace(path, bytes).map_err(StoreError::writing(path))
}

/// For a folder that may be a stranger's: a link of that name is replaced, and never followed.
pub fn write_over_link(path: &Path, bytes: &[u8]) -> Result<(), StoreError> {
    if path.is_symlink() {
        files::remove_file(path).map_err(StoreError::writing(path))?;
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
pub fn lock(path: &Path) -> Result<impl Sized + use<>, StoreError> {
    files::lock(&path.with_extension("lock")).map_err(StoreError::writing(path))
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs;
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
    }
}
