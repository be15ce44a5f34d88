//! The file that brings a game back after a restart. The archive's PGN is its lasting record.

use std::path::PathBuf;

use axum::http::StatusCode;
use foible::chess::pgn::{Reader, Record};
use foible::library::bots::KeptBot;
use foible::library::store::{GuestId, Home, Ledger, StoreError, newest_first, write_atomically};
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
use crate::visitor::Visitor;

/// Finished games beyond this many lose their tables. A person's stay in the archive.
const MOST_KEPT: usize = 300;

const MOST_WATCHED_LISTED: usize = 10;
/// Of an empty file beside a table's, which keeps its game off the lists.
const PUT_AWAY: &str = "away";

const FORMAT: u64 = 2;

pub(crate) fn no_such_game() -> Refusal {
    Refusal::new(StatusCode::NOT_FOUND, "there is no such game in progress")
}

/// A person's game that has no result yet, or a game between bots.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Unfinished {
    id: String,
    /// A person's game's id in the archive.
    archived: Option<String>,
    /// Whether a person has White.
    is_white: bool,
    result: String,
    white: Option<String>,
    black: Option<String>,
    moves: usize,
}

#[derive(Default, Deserialize, Serialize)]
pub(super) struct TableFile {
    /// None if there is no such file.
    pub order: Option<Order>,
    /// Who plays, unless the owner does.
    #[serde(default)]
    pub guest: Option<GuestId>,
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

/// Newest first, by their last change.
fn ids(home: &Home) -> Vec<String> {
    let id = |path: PathBuf| Some(path.file_stem()?.to_str()?.to_owned());
    newest_first(&home.tables())
        .into_iter()
        .filter_map(id)
        .collect()
}

fn is_put_away(home: &Home, id: &str) -> bool {
    files::is_file(&path(home, id).with_extension(PUT_AWAY))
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

    /// Those that have not been put away, newest first.
    fn open_ones(home: &Home) -> impl Iterator<Item = (String, Self)> {
        let ids = ids(home).into_iter().filter(|id| !is_put_away(home, id));
        ids.filter_map(|id| Some((id.clone(), Self::read(home, &id).ok()?)))
    }

    pub(super) fn listed(
        home: &Home,
        guest: Option<&GuestId>,
        are_watched: bool,
    ) -> Vec<Unfinished> {
        let is_wanted = |stored: &Self| {
            stored.guest.as_ref() == guest && stored.archived.is_none() == are_watched
        };
        let entry = |(id, stored): (String, Self)| {
            let record = Some(&stored).filter(|stored| is_wanted(stored))?.record()?;
            let is_open = record.result() == "*" && record.history.plies() > 0;
            let [white, black] =
                [Color::White, Color::Black].map(|side| record.player(side).map(str::to_owned));
            (is_open || are_watched).then(|| Unfinished {
                id,
                archived: stored.archived.map(|(id, _)| id),
                is_white: record.tag("WhiteBot").is_none(),
                result: record.result().to_owned(),
                white,
                black,
                moves: record.history.plies().div_ceil(2),
            })
        };
        let most = if are_watched {
            MOST_WATCHED_LISTED
        } else {
            usize::MAX
        };
        Self::open_ones(home).filter_map(entry).take(most).collect()
    }

    pub(super) fn needing(home: &Home, name: &str, version: &str) -> usize {
        let needs_it = |stored: &Self| {
            (stored.bots.iter()).any(|bot| bot.file["requires"][name] == version)
                && stored.record().is_some_and(|game| game.result() == "*")
        };
        Self::open_ones(home)
            .filter(|(_, stored)| needs_it(stored))
            .count()
    }

    pub(super) fn put_away(home: &Home, id: &str, visitor: &Visitor) -> Result<(), Refusal> {
        let stored = Self::read(home, id)?;
        if stored.order.is_none() || !visitor.may_see(stored.guest.as_ref()) {
            return Err(no_such_game());
        }
        Ok(write_atomically(
            &path(home, id).with_extension(PUT_AWAY),
            b"",
        )?)
    }

    pub(super) fn bring_back(home: &Home, id: &str) {
        if is_put_away(home, id) {
            // If that fails, its address still leads to it.
            let _ = files::remove_file(path(home, id).with_extension(PUT_AWAY));
        }
    }

    /// The games that a server could not finish saving before it stopped.
    pub(super) fn owed(home: &Home) -> Vec<String> {
        ids(home)
            .into_iter()
            .filter(|id| Self::read(home, id).is_ok_and(|stored| stored.is_owed))
            .collect()
    }

    pub(super) fn prune(home: &Home, is_live: impl Fn(&str) -> bool) {
        let is_done = |id: &str, stored: Self| {
            let is_over = stored.record().is_some_and(|record| record.result() != "*");
            !stored.is_owed && (is_over || is_put_away(home, id))
        };
        let old = ids(home)
            .into_iter()
            .skip(MOST_KEPT)
            .filter(|id| !is_live(id));
        for id in old.filter(|id| Self::read(home, id).is_ok_and(|stored| is_done(id, stored))) {
            for extension in ["json", "thoughts", "lock", PUT_AWAY, turn_time::EXTENSION] {
                // One that cannot be removed only takes up room.
                let _ = files::remove_file(path(home, &id).with_extension(extension));
            }
        }
    }
}
