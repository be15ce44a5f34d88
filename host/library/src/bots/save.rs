//! Saves and deletes the user's own bots.

use std::path::{Path, PathBuf};

use foible_chess::text::{decode, encode_like};
use foible_core::BotError;
use foible_platform::files;

use super::lineage::Ancestry;
use super::listing::Listing;
use crate::Host;
use crate::store::{StoreError, lock, write_atomically};

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("you have a bot of that name already")]
    Exists,
    #[error("its file has changed since it was opened")]
    Changed,
    #[error("you have no bot of that name")]
    Unknown,
    #[error("a bot's id is letters, digits and hyphens, up to 80 bytes of them")]
    BadName,
    #[error("a built-in bot has that name; choose another")]
    BuiltIn,
    #[error(transparent)]
    Bot(#[from] BotError),
    #[error(transparent)]
    Store(#[from] StoreError),
}

/// Which file a bot that is saved may take the place of.
#[derive(Clone, Copy, PartialEq)]
pub enum Replacing<'a> {
    Nothing,
    /// Only one that still has this text.
    Text(&'a str),
    Anything,
}

fn read(path: &Path) -> Result<Vec<u8>, StoreError> {
    files::read(path).map_err(|cause| StoreError::Read {
        path: path.to_owned(),
        cause,
    })
}

/// The last version stays beside the file, under a name that is no bot's.
fn back_up(path: &Path, bytes: &[u8]) -> Result<(), StoreError> {
    write_atomically(&path.with_extension("json.bak"), bytes)
}

impl Host {
    /// The file of one of the user's own bots.
    pub fn own_file(&self, id: &str) -> Option<PathBuf> {
        self.bots()
            .into_iter()
            .filter(|listing| listing.is_called(id))
            .find_map(|listing| listing.path)
    }

    /// Checks a bot and saves it among the user's own. A file that it replaces keeps its encoding.
    pub fn save_bot(
        &self,
        id: &str,
        text: &str,
        replacing: Replacing,
    ) -> Result<PathBuf, SaveError> {
        let _turn = lock(&self.home.bots())?;
        let existing = self.own_file(id);
        let path = existing
            .clone()
            .unwrap_or_else(|| self.home.bots().join(format!("{id}.json")));
        self.parse_bot_at(&path, text.as_bytes())?;

        let is_name = id.len() <= 80 && id.chars().all(|c| c.is_alphanumeric() || c == '-');
        match existing {
            Some(_) if replacing == Replacing::Nothing => return Err(SaveError::Exists),
            Some(_) => {
                let old = read(&path)?;
                if matches!(replacing, Replacing::Text(known) if known != decode(&old)) {
                    return Err(SaveError::Changed);
                }
                let new = encode_like(text, &old);
                if new != old {
                    back_up(&path, &old)?;
                    write_atomically(&path, &new)?;
                }
            }
            None if !is_name => return Err(SaveError::BadName),
            None if self.load_built_in(id).is_ok() => return Err(SaveError::BuiltIn),
            None => write_atomically(&path, text.as_bytes())?,
        }
        Ok(path)
    }

    /// The ids of the user's bots that extend one of their own, even through others.
    pub fn heirs(&self, id: &str) -> Vec<String> {
        let Some(parent) = self.own_file(id).map(Listing::at) else {
            return Vec::new();
        };
        let ancestry = Ancestry::new(self);
        let descends = |listing: &Listing| {
            let mut lineage = vec![listing.clone()];
            // One with a mistake has still shown whom it extends.
            let _ = (listing.read()).and_then(|file| ancestry.flatten(file, &mut lineage, 0));
            lineage[1..]
                .iter()
                .any(|ancestor| ancestor.is_same_file(&parent))
        };
        let own = self
            .listings()
            .into_iter()
            .filter(|listing| listing.path.is_some());
        let mut heirs: Vec<String> = own.filter(descends).map(|listing| listing.id).collect();
        heirs.sort();
        heirs
    }

    pub fn delete_bot(&self, id: &str) -> Result<(), SaveError> {
        let _turn = lock(&self.home.bots())?;
        let path = self.own_file(id).ok_or(SaveError::Unknown)?;
        back_up(&path, &read(&path)?)?;
        Ok(files::remove_file(&path).map_err(|cause| StoreError::Write { path, cause })?)
    }
}
