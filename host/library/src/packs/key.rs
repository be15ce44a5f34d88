//! The file that holds an author's secret key.

use std::io::{self, Write};
use std::path::Path;

use foible_core::pack::{AuthorKey, PackError};

use crate::store::read_limited;

pub fn load_key(path: &Path) -> Result<AuthorKey, PackError> {
    let file = read_limited(path, 1 << 20).map_err(PackError::new);
    file.and_then(|file| AuthorKey::from_file(&file))
        .map_err(|error| error.within(path.display()))
}

/// Makes a key that only this user can read, and never replaces one.
pub fn create_key(path: &Path) -> Result<AuthorKey, PackError> {
    let file = AuthorKey::file_for(rand::random());
    let write = || -> io::Result<()> {
        let folder = path.parent().unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder)?;
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(&file)?;
        draft.as_file().sync_all()?;
        draft
            .persist_noclobber(path)
            .map(drop)
            .map_err(|failure| failure.error)
    };
    write().map_err(|cause| PackError::new(cause).within(path.display()))?;
    AuthorKey::from_file(&file)
}
