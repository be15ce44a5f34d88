//! The user's data folder and settings.

mod atomic;
mod home;
mod settings;

pub use atomic::write_atomically;
pub use home::{Home, env_path};
pub use settings::{EngineEntry, Settings};

use std::io;
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("this system has no data folder; set FOIBLE_HOME")]
    NoHome,
    #[error("cannot read {}: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("{} is damaged: {cause}; mend or delete it", path.display())]
    Damaged { path: PathBuf, cause: String },
    #[error("{} has format {format}, which needs a newer Foible", path.display())]
    Newer { path: PathBuf, format: u64 },
}

impl StoreError {
    fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Write { path: path.to_owned(), cause }
    }
}
