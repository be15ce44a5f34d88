//! The user's data folder and settings.

mod atomic;
#[cfg(not(target_family = "wasm"))]
mod draft;
mod guests;
mod home;
mod identity;
mod ledger;
mod recent;
mod settings;
#[cfg(not(target_family = "wasm"))]
mod token;
mod versioned;

use std::io;
use std::path::{Path, PathBuf};

pub use atomic::{lock, write_atomically, write_json, write_over_link};
#[cfg(not(target_family = "wasm"))]
pub use draft::Draft;
pub use foible_platform::files::read_limited;
pub use guests::{GuestError, GuestId, guests};
pub use home::{Home, env_path};
pub use identity::BotLedger;
pub(crate) use identity::{Register, mark};
pub use ledger::Ledger;
pub use recent::{keep_newest, newest_first};
pub use settings::Settings;
#[cfg(not(target_family = "wasm"))]
pub use token::{is_lichess_token, lichess_token, store_lichess_token};
pub use versioned::read_versioned;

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
    #[error("{} is damaged ({cause}), so it starts afresh; the old file is kept as {}", path.display(), aside.display())]
    SetAside {
        path: PathBuf,
        cause: String,
        aside: PathBuf,
    },
    #[error("{} has format {format}, which needs a newer Foible", path.display())]
    Newer { path: PathBuf, format: u64 },
}

impl StoreError {
    /// Whether trying again could work, as it does once a full disk has room.
    pub fn may_pass(&self) -> bool {
        matches!(
            self,
            Self::Read { .. } | Self::Write { .. } | Self::SetAside { .. }
        )
    }
    pub(crate) fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Write {
            path: path.to_owned(),
            cause,
        }
    }
}
