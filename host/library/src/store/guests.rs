//! The people who play on somebody else's server. Each has a folder, named by their secret id.

use foible_chess::text::printable;
use foible_platform::files;
use serde::{Deserialize, Serialize};

use super::{Home, Ledger, StoreError, lock};

const MOST_GUESTS: usize = 500;
const LONGEST_NAME: usize = 30;

/// 32 hexadecimal digits, so it is safe in a path.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct GuestId(String);

#[derive(Debug, thiserror::Error)]
pub enum GuestError {
    #[error("a name has 1 to {LONGEST_NAME} characters, and no control codes")]
    BadName,
    #[error("somebody here has that name; if it is you, ask for your own link")]
    Taken,
    #[error("this server has its limit of {MOST_GUESTS} guests")]
    Full,
    #[error(transparent)]
    Store(#[from] StoreError),
}

#[derive(Default, Serialize, Deserialize)]
struct GuestFile {
    name: Option<String>,
}

impl TryFrom<String> for GuestId {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_digit = |byte: u8| matches!(byte, b'0'..=b'9' | b'a'..=b'f');
        let is_id = text.len() == 32 && text.bytes().all(is_digit);
        is_id.then_some(Self(text)).ok_or("that is no guest's id")
    }
}

impl GuestId {
    #[cfg(not(target_family = "wasm"))]
    pub fn fresh() -> Self {
        Self(format!("{:032x}", rand::random::<u128>()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The data folder with this guest's games, moods and adaptive ratings in place of its owner's.
    pub fn home(&self, owners: &Home) -> Home {
        owners
            .clone()
            .with_results_in(owners.guests().join(&self.0))
    }

    fn ledger(&self, home: &Home) -> Ledger<GuestFile> {
        Ledger::at(home.guests().join(&self.0).join("guest.json"))
    }

    /// None until they have given one.
    pub fn name(&self, home: &Home) -> Option<String> {
        self.ledger(home).read().ok()?.name
    }

    pub fn set_name(&self, home: &Home, typed: &str) -> Result<(), GuestError> {
        let name = typed.split_whitespace().collect::<Vec<_>>().join(" ");
        if !(1..=LONGEST_NAME).contains(&name.chars().count()) || printable(&name) != name {
            return Err(GuestError::BadName);
        }
        let _turn = lock(&home.guests())?;
        let mut others = guests(home);
        others.retain(|(id, _)| id != self);
        // The owner's games say "You".
        let mut taken = others.iter().map(|(_, name)| name.as_str()).chain(["You"]);
        if taken.any(|other| other.to_lowercase() == name.to_lowercase()) {
            return Err(GuestError::Taken);
        } else if others.len() >= MOST_GUESTS {
            return Err(GuestError::Full);
        }
        Ok(self.ledger(home).replace(GuestFile { name: Some(name) })?)
    }
}

/// Those who have given a name, in its order.
pub fn guests(home: &Home) -> Vec<(GuestId, String)> {
    let named = |path: std::path::PathBuf| {
        let id = GuestId::try_from(path.file_name()?.to_str()?.to_owned()).ok()?;
        id.name(home).map(|name| (id, name))
    };
    let mut guests: Vec<_> = (files::list(&home.guests()).into_iter().filter_map(named)).collect();
    guests.sort_by_key(|(_, name)| name.to_lowercase());
    guests
}
