//! The history of games: one PGN file for each.

use std::path::PathBuf;

use foible_pgn::{Reader, Record};
use foible_store::{Home, StoreError, write_atomically};
use foible_time::format_utc;

use crate::Game;

/// The tag of a game that went on after its result was taken back.
pub(crate) const CONTINUES: &str = "Continues";

pub struct Archive(PathBuf);

#[derive(Clone, Debug)]
pub struct SavedGame {
    pub id: String,
    pub path: PathBuf,
}

impl Archive {
    pub fn in_home(home: &Home) -> Self {
        Self(home.games())
    }

    /// Where a new game will be saved. Ids sort by time; their end keeps simultaneous games apart.
    pub(crate) fn place_for(&self, game: &Game) -> SavedGame {
        let id = format!(
            "{}-{:04x}",
            format_utc(game.table.time.now(), "%Y%m%d-%H%M%S"),
            foible_bot::Seed::fresh().0 as u16
        );
        self.place_named(id)
    }

    pub fn place_named(&self, id: String) -> SavedGame {
        SavedGame { path: self.0.join(format!("{id}.pgn")), id }
    }

    /// By its number in the list, its id, or "last".
    pub fn find(&self, wanted: &str) -> Option<SavedGame> {
        let games = self.games();
        let place = if wanted == "last" { Some(games.len()) } else { wanted.parse::<usize>().ok() };
        place
            .and_then(|place| games.get(place.checked_sub(1)?))
            .or(games.iter().find(|game| game.id == wanted))
            .cloned()
    }

    /// Oldest first.
    pub fn games(&self) -> Vec<SavedGame> {
        let paths = std::fs::read_dir(&self.0).into_iter().flatten().flatten().map(|entry| entry.path());
        let saved =
            |path: PathBuf| Some(SavedGame { id: path.file_name()?.to_str()?.strip_suffix(".pgn")?.to_owned(), path });
        let mut games: Vec<SavedGame> = paths.filter_map(saved).collect();
        games.sort_by(|a, b| a.id.cmp(&b.id));
        games
    }
}

impl SavedGame {
    /// The form that `foible games --json` lists.
    pub fn summary(&self, record: &Record) -> serde_json::Value {
        let person_score =
            record.white_score().map(|white| if record.tag("WhiteBot").is_some() { 1.0 - white } else { white });
        serde_json::json!({
            "id": self.id,
            "date": record.tag("Date"),
            "white": record.tag("White"),
            "black": record.tag("Black"),
            "bot": record.tag("WhiteBot").or(record.tag("BlackBot")),
            "result": record.result(),
            "score": person_score,
            "counts": record.tag(CONTINUES).is_none(),
            "ending": record.tag("Ending"),
            "moves": record.history.plies().div_ceil(2),
            "time": record.control().map(|control| control.to_string()),
            "opening": record.tag("Opening"),
            "path": self.path.display().to_string(),
        })
    }

    /// # Errors
    ///
    /// When the file cannot be written. What was saved before stays.
    pub fn write(&self, record: &Record) -> Result<(), StoreError> {
        write_atomically(&self.path, record.to_string().as_bytes())
    }

    /// # Errors
    ///
    /// When the file cannot be read, or holds no whole game.
    pub fn read(&self) -> Result<Record, StoreError> {
        let damaged = |cause: String| StoreError::Damaged { path: self.path.clone(), cause };
        let reader = std::fs::File::open(&self.path).and_then(Reader::new);
        let first = reader.map_err(|cause| StoreError::Read { path: self.path.clone(), cause })?.next();
        first.ok_or_else(|| damaged("it holds no game".to_owned()))?.map_err(|error| damaged(error.to_string()))
    }
}
