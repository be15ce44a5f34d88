//! Keeps a bot's lessons, mood and adaptive rating with it when its file is moved or renamed.
//!
//! They are stored under a key that comes from where the file first was. A register notes the file
//! that each key belongs to, and when that file is gone, the key passes to the file that it has become.

use std::collections::BTreeMap;
use std::path::Path;

use foible_core::file::BotFile;
use foible_core::{Bot, Seed};
use foible_platform::files::{is_file, real_path};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::store::{Home, Ledger, StoreError};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Identity {
    /// From the data folder for a bot that is in it, so that the whole folder can be copied.
    path: String,
    name: String,
    /// A hash of all but its name, its description and its label.
    play: u64,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Register {
    /// By key. Only bots that have something stored are listed.
    bots: BTreeMap<String, Identity>,
}

/// Tells apart bots that would otherwise have one name.
pub(crate) fn mark(origin: &[u8]) -> String {
    format!("{:08x}", Seed(0).derive(origin).0 as u32)
}

impl Identity {
    /// None for a bot that has no file.
    fn of(bot: &Bot) -> Option<Self> {
        let (path, file) = (bot.place.clone()?, &bot.file);
        let (name, description, family, author, offset, measured) = Default::default();
        let play = BotFile {
            name,
            description,
            family,
            author,
            offset,
            measured,
            ..file.clone()
        };
        let play = Seed(0).derive(serde_json::json!(play).to_string()).0;
        Some(Self {
            path,
            name: file.name.clone(),
            play,
        })
    }

    /// Whether the file that this was may be `new` now: unchanged, or edited but with both its names.
    fn may_have_become(&self, new: &Self, home: &Home) -> bool {
        let has_its_names = self.name == new.name
            && Path::new(&self.path).file_name() == Path::new(&new.path).file_name();
        (self.play == new.play || has_its_names) && !is_file(&home.root().join(&self.path))
    }
}

fn has_anything_stored(home: &Home, key: &str) -> bool {
    let folders = [home.lessons(), home.moods(), home.ratings()];
    folders
        .iter()
        .any(|folder| Ledger::<Register>::for_bot(folder, key).exists())
}

impl Register {
    fn ledger(home: &Home) -> Ledger<Self> {
        Ledger::at(home.identities())
    }

    /// If it cannot be read, each bot still has the key of where it is.
    pub(crate) fn read(home: &Home) -> Self {
        Self::ledger(home).read().unwrap_or_default()
    }

    fn note(home: &Home, key: &str, identity: &Identity) -> Result<(), StoreError> {
        if Self::read(home).bots.get(key) == Some(identity) {
            return Ok(());
        }
        Self::ledger(home)
            .update(|register| drop(register.bots.insert(key.to_owned(), identity.clone())))
    }

    /// Gives a bot that was read from `path` its key.
    pub(crate) fn identify(&mut self, home: &Home, bot: &mut Bot, path: &Path) {
        let folder = path.parent().and_then(real_path);
        let (Some(folder), Some(file_name)) = (folder, path.file_name()) else {
            return;
        };
        let (place, own_key) = if real_path(&home.bots()).is_some_and(|bots| bots == folder) {
            // With a slash on Windows too, so that a data folder can move between systems.
            (format!("bots/{}", file_name.display()), bot.key.clone())
        } else {
            (
                folder.join(file_name).display().to_string(),
                format!(
                    "{}-{}",
                    mark(folder.as_os_str().as_encoded_bytes()),
                    bot.key
                ),
            )
        };
        bot.place = Some(place);
        let Some(identity) = Identity::of(bot) else {
            return;
        };

        bot.key = self.key_for(&identity, own_key, home);
        if self.bots.get(&bot.key) != Some(&identity) && has_anything_stored(home, &bot.key) {
            // In a home that cannot be written, the same key is found again next time.
            let _ = Self::note(home, &bot.key, &identity);
            self.bots.insert(bot.key.clone(), identity);
        }
    }

    fn key_for(&self, identity: &Identity, own_key: String, home: &Home) -> String {
        if let Some((key, _)) = self
            .bots
            .iter()
            .find(|(_, known)| known.path == identity.path)
        {
            return key.clone();
        }
        // A file that has moved away keeps its key, so a new one in its place needs another.
        let mut keys = std::iter::once(own_key.clone())
            .chain((2..).map(|number| format!("{number} {own_key}")));
        let free = keys
            .find(|key| !self.bots.contains_key(key))
            .unwrap_or_default();
        let moved = self
            .bots
            .iter()
            .filter(|(_, known)| known.may_have_become(identity, home));
        match moved
            .max_by_key(|(_, known)| (known.name == identity.name, known.play == identity.play))
        {
            Some((key, _)) if !has_anything_stored(home, &free) => key.clone(),
            _ => free,
        }
    }
}

/// One bot's file in a folder of the home, such as its mood.
pub struct BotLedger<T> {
    ledger: Ledger<T>,
    home: Home,
    key: String,
    identity: Option<Identity>,
}

impl<T: Default + Serialize + DeserializeOwned> BotLedger<T> {
    pub fn new(bot: &Bot, home: &Home, folder: &Path) -> Self {
        let ledger = Ledger::for_bot(folder, &bot.key);
        Self {
            ledger,
            home: home.clone(),
            key: bot.key.clone(),
            identity: Identity::of(bot),
        }
    }

    pub fn read(&self) -> Result<T, StoreError> {
        self.ledger.read()
    }

    pub fn update<R>(&self, change: impl FnOnce(&mut T) -> R) -> Result<R, StoreError> {
        let result = self.ledger.update(change)?;
        // The change is made, so it must not seem to have failed. Loading the bot notes it too.
        let _ = self
            .identity
            .as_ref()
            .map(|identity| Register::note(&self.home, &self.key, identity));
        Ok(result)
    }
}
