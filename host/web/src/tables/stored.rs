//! The file that brings a game back after a restart. The archive's PGN is its lasting record.

use std::path::PathBuf;
use std::sync::Arc;

use axum::http::StatusCode;
use foible_bot::Host;
use foible_game::{Archive, Game, PremoveCounts, Sitting, Standing};
use foible_pgn::{Reader, Record};
use foible_store::{Home, Ledger, StoreError};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use shakmaty::{ByColor, Color};

use super::claim::{Claim, Stamp};
use super::order::Order;
use super::play::{Company, Play};
use super::thoughts::Thoughts;
use crate::error::Failure;

/// Finished games beyond this many lose their tables. A person's stay in the archive.
const MOST_KEPT: usize = 300;

type TableFile = Ledger<Stored, 2>;

#[derive(Default, Deserialize, Serialize)]
pub(super) struct Stored {
    /// None if there is no such file.
    order: Option<Order>,
    pgn: String,
    standing: Standing,
    /// White's and Black's.
    premoves: [PremoveCounts; 2],
    /// For a person's game: its id in the archive, and whether a result has moved mood and rating.
    archived: Option<(String, bool)>,
    /// Whether the archive, the mood or the rating still lags behind.
    #[serde(default)]
    is_owed: bool,
    #[serde(default)]
    stamp: Stamp,
    /// Only format 1 has them here.
    #[serde(default, skip_serializing)]
    thoughts: Vec<Value>,
    notices: Vec<String>,
    pace: Option<f64>,
}

fn path(home: &Home, id: &str) -> PathBuf {
    home.tables().join(format!("{id}.json"))
}

/// A task's hold on the table's two files.
pub(super) fn open(home: &Home, id: &str, stamp: Stamp, thoughts: Vec<Value>) -> (Claim, Thoughts) {
    let path = path(home, id);
    (Claim::new(path.clone(), stamp), Thoughts::read(path.with_extension("thoughts"), thoughts))
}

/// Oldest first, by their last change.
fn ids(home: &Home) -> Vec<String> {
    let entries = std::fs::read_dir(home.tables()).into_iter().flatten().flatten();
    let dated = |entry: std::fs::DirEntry| {
        Some((entry.metadata().ok()?.modified().ok()?, entry.file_name().to_str()?.strip_suffix(".json")?.to_owned()))
    };
    let mut dated: Vec<_> = entries.filter_map(dated).collect();
    dated.sort();
    dated.into_iter().map(|(_, id)| id).collect()
}

impl Stored {
    pub(super) fn write(play: &Play) -> Result<(), StoreError> {
        let game = play.game();
        let counts = |side| game.bot(side).map(|bot| bot.premove_counts()).unwrap_or_default();
        TableFile::at(play.claim.path().to_owned()).replace(Self {
            order: Some(play.order.clone()),
            pgn: game.record().to_string(),
            standing: game.standing(),
            premoves: [Color::White, Color::Black].map(counts),
            archived: play.sitting().map(|sitting| (sitting.saved.id.clone(), sitting.has_counted())),
            is_owed: play.sitting().is_some_and(|sitting| !sitting.is_saved()),
            stamp: play.claim.stamp(play.version),
            thoughts: Vec::new(),
            notices: play.notices.clone(),
            pace: play.pace,
        })
    }

    pub(super) fn read(home: &Home, id: &str) -> Result<Self, Failure> {
        let is_id = id.len() <= 64 && id.chars().all(|c| c.is_ascii_hexdigit() || c == '-');
        Ok(if is_id { TableFile::at(path(home, id)).read()? } else { Self::default() })
    }

    fn record(&self) -> Option<Record> {
        Reader::new(self.pgn.as_bytes()).ok()?.next()?.ok()
    }

    /// The clocks go on from the last move: the time that the server was away is nobody's.
    pub(super) fn resume(self, host: &Arc<Host>, id: String) -> Result<Play, Failure> {
        let missing = || Failure::new(StatusCode::NOT_FOUND, "there is no such game in progress");
        let (record, order) = self.record().zip(self.order).ok_or_else(missing)?;
        // A full disk may have let the end of the game into the archive, and not into this file.
        let archived = self.archived.as_ref().filter(|_| record.result() == "*");
        let ended = archived.and_then(|(id, _)| Archive::in_home(&host.home).place_named(id.clone()).read().ok());
        let ended = ended.filter(|ended| ended.result() != "*");
        let is_saved = !self.is_owed && ended.is_none();
        let record = ended.unwrap_or(record);

        let first = order.first.load(host)?;
        let second = order.against.as_ref().map_or(Ok(Arc::clone(&first)), |against| against.load(host))?;
        let [white, black] = self.premoves;
        let bots = ByColor { white: (Arc::clone(&first), white), black: (second, black) };
        let game = Game::resume(host, &record, bots, order.table(record.control()), self.standing)
            .map_err(Failure::refused)?;
        let company = match self.archived {
            Some((saved, has_counted)) => {
                let stakes = if has_counted { (None, None) } else { order.stakes(host, &first) };
                Company::Person(Box::new(Sitting::resume(game, &host.home, &saved, stakes).ok_or_else(missing)?))
            }
            None => Company::Bots(Box::new(game)),
        };
        let files = open(&host.home, &id, self.stamp, self.thoughts);
        let mut play = Play::new(id, order, company, files);
        (play.notices, play.pace, play.is_saved) = (self.notices, self.pace, is_saved);
        Ok(play)
    }

    /// A person's games that have no result yet, newest first.
    pub(super) fn unfinished(home: &Home) -> Vec<Value> {
        let entry = |id: String| {
            let stored = Self::read(home, &id).ok()?;
            let record = stored.record().filter(|record| record.result() == "*" && record.history.plies() > 0)?;
            let [white, black] = [Color::White, Color::Black].map(|side| record.player(side));
            let moves = record.history.plies().div_ceil(2);
            Some(json!({ "id": id, "archived": stored.archived?.0, "white": white, "black": black, "moves": moves }))
        };
        ids(home).into_iter().rev().filter_map(entry).collect()
    }

    /// The games that a server could not finish saving before it stopped.
    pub(super) fn owed(home: &Home) -> Vec<String> {
        ids(home).into_iter().filter(|id| Self::read(home, id).is_ok_and(|stored| stored.is_owed)).collect()
    }

    pub(super) fn prune(home: &Home, is_live: impl Fn(&str) -> bool) {
        let is_done = |stored: Self| !stored.is_owed && stored.record().is_some_and(|record| record.result() != "*");
        let old = ids(home).into_iter().rev().skip(MOST_KEPT);
        for id in old.filter(|id| !is_live(id) && Self::read(home, id).is_ok_and(is_done)) {
            for extension in ["json", "thoughts", "lock"] {
                // One that cannot be removed only takes up room.
                let _ = std::fs::remove_file(path(home, &id).with_extension(extension));
            }
        }
    }
}
