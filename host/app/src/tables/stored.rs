//! The file that brings a game back after a restart. The archive's PGN is its lasting record.

use std::path::PathBuf;

use foible::chess::pgn::{Reader, Record};
use foible::library::bots::KeptBot;
use foible::library::store::{Home, Ledger, StoreError};
use foible::platform::files;
use foible::session::Unrecorded;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use shakmaty::Color;

use super::claim::Stamp;
use super::order::Order;
use super::turn_time;
use crate::error::Refusal;

/// Finished games beyond this many lose their tables. A person's stay in the archive.
const MOST_KEPT: usize = 300;

const FORMAT: u64 = 2;

/// A person's game that has no result yet.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Unfinished {
    id: String,
    /// Its id in the archive.
    archived: String,
    white: Option<String>,
    black: Option<String>,
    moves: usize,
}

#[derive(Default, Deserialize, Serialize)]
pub(super) struct TableFile {
    /// None if there is no such file.
    pub order: Option<Order>,
    /// The bots as they were when the game began, in the order of `order`.
    #[serde(default)]
    pub bots: Vec<KeptBot>,
    pub pgn: String,
    #[serde(rename = "standing")]
    pub unrecorded: Unrecorded,
    /// For a person's game: its id in the archive, and whether a result has moved mood and rating.
    pub archived: Option<(String, bool)>,
    /// Whether the archive, the mood or the rating still lags behind.
    #[serde(default)]
    pub is_owed: bool,
    #[serde(default)]
    pub stamp: Stamp,
    /// Only format 1 has them here.
    #[serde(default, skip_serializing)]
    pub thoughts: Vec<Value>,
    pub notices: Vec<String>,
    pub pace: Option<f64>,
}

pub(super) fn path(home: &Home, id: &str) -> PathBuf {
    home.tables().join(format!("{id}.json"))
}

/// Oldest first, by their last change.
fn ids(home: &Home) -> Vec<String> {
    let dated = |path: PathBuf| {
        let id = path.file_name()?.to_str()?.strip_suffix(".json")?;
        Some((files::modified(&path)?, id.to_owned()))
    };
    let mut dated: Vec<_> = files::list(&home.tables())
        .into_iter()
        .filter_map(dated)
        .collect();
    dated.sort();
    dated.into_iter().map(|(_, id)| id).collect()
}

impl TableFile {
    pub(super) fn write(self, path: PathBuf) -> Result<(), StoreError> {
        Ledger::<Self, FORMAT>::at(path).replace(self)
    }

    pub(super) fn read(home: &Home, id: &str) -> Result<Self, Refusal> {
        let is_id = id.len() <= 64 && id.chars().all(|c| c.is_ascii_hexdigit() || c == '-');
        Ok(if is_id {
            Ledger::<Self, FORMAT>::at(path(home, id)).read()?
        } else {
            Self::default()
        })
    }

    pub(super) fn record(&self) -> Option<Record> {
        Reader::new(self.pgn.as_bytes()).ok()?.next()?.ok()
    }

    /// Newest first.
    pub(super) fn unfinished(home: &Home) -> Vec<Unfinished> {
        let entry = |id: String| {
            let stored = Self::read(home, &id).ok()?;
            let record = stored
                .record()
                .filter(|record| record.result() == "*" && record.history.plies() > 0)?;
            let [white, black] =
                [Color::White, Color::Black].map(|side| record.player(side).map(str::to_owned));
            let moves = record.history.plies().div_ceil(2);
            Some(Unfinished {
                id,
                archived: stored.archived?.0,
                white,
                black,
                moves,
            })
        };
        ids(home).into_iter().rev().filter_map(entry).collect()
    }

    pub(super) fn need(home: &Home, name: &str, version: &str) -> bool {
        let tables = ids(home).into_iter().flat_map(|id| Self::read(home, &id));
        let open = tables.filter(|stored| stored.record().is_some_and(|game| game.result() == "*"));
        open.flat_map(|stored| stored.bots)
            .any(|bot| bot.file["requires"][name] == version)
    }

    /// The games that a server could not finish saving before it stopped.
    pub(super) fn owed(home: &Home) -> Vec<String> {
        ids(home)
            .into_iter()
            .filter(|id| Self::read(home, id).is_ok_and(|stored| stored.is_owed))
            .collect()
    }

    pub(super) fn prune(home: &Home, is_live: impl Fn(&str) -> bool) {
        let is_done = |stored: Self| {
            !stored.is_owed && stored.record().is_some_and(|record| record.result() != "*")
        };
        let old = ids(home).into_iter().rev().skip(MOST_KEPT);
        for id in old.filter(|id| !is_live(id) && Self::read(home, id).is_ok_and(is_done)) {
            for extension in ["json", "thoughts", "lock", turn_time::EXTENSION] {
                // One that cannot be removed only takes up room.
                let _ = files::remove_file(path(home, &id).with_extension(extension));
            }
        }
    }
}
