//! The history of games: one PGN file for each.

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::Duration;

use foible_chess::pgn::{Reader, Record};
use foible_platform::files;
use foible_session::format_utc;

use super::input::unpacked;
use crate::fresh_seed;
use crate::store::{Home, StoreError, mark, write_atomically};

/// The tag of a game that went on after its result was taken back.
pub(crate) const CONTINUES: &str = "Continues";

pub struct Archive(PathBuf);

#[derive(Clone, Debug)]
pub struct SavedGame {
    pub id: String,
    pub path: PathBuf,
}

/// What `foible games --json` lists.
#[derive(serde::Serialize, schemars::JsonSchema)]
pub struct GameSummary {
    pub id: String,
    pub date: Option<String>,
    /// As in `2026-01-31T18:05:00Z`.
    pub began: Option<String>,
    /// Whether the person had White.
    pub is_white: bool,
    pub white: Option<String>,
    pub black: Option<String>,
    pub bot: Option<String>,
    pub result: String,
    /// The person's.
    pub score: Option<f64>,
    pub counts: bool,
    pub ending: Option<String>,
    pub moves: usize,
    /// How many of the moves were set up, and not played.
    pub given_moves: usize,
    pub time: Option<String>,
    pub opening: Option<String>,
    pub path: String,
}

/// Whether it is a game such as the archive holds.
pub fn is_against_a_bot(record: &Record) -> bool {
    record.tag("WhiteBot").is_some() != record.tag("BlackBot").is_some()
}

impl Archive {
    pub fn in_folder(folder: PathBuf) -> Self {
        Self(folder)
    }

    pub fn in_home(home: &Home) -> Self {
        Self(home.games())
    }

    /// Where a new game will be saved. Ids sort by time; their end keeps simultaneous games apart.
    pub fn new_place(&self, now: Duration) -> SavedGame {
        self.place_named(format!(
            "{}-{:03}{:04x}",
            format_utc(now, "%Y%m%d-%H%M%S"),
            now.subsec_millis(),
            fresh_seed().0 as u16
        ))
    }

    /// A file by that name, or else the saved game with that number or id.
    pub fn locate(&self, given: &std::path::Path) -> PathBuf {
        let saved = given
            .to_str()
            .filter(|_| !given.exists())
            .and_then(|wanted| self.find(wanted));
        saved.map_or_else(|| given.to_owned(), |saved| saved.path)
    }

    pub fn place_named(&self, id: String) -> SavedGame {
        SavedGame {
            path: self.0.join(format!("{id}.pgn")),
            id,
        }
    }

    /// By its number in the list, its id, or "last".
    pub fn find(&self, wanted: &str) -> Option<SavedGame> {
        let games = self.games();
        let place = if wanted == "last" {
            Some(games.len())
        } else {
            wanted.parse::<usize>().ok()
        };
        place
            .and_then(|place| games.get(place.checked_sub(1)?))
            .or(games.iter().find(|game| game.id == wanted))
            .cloned()
    }

    /// The PGN of each game that can be read, oldest first.
    pub fn texts(&self) -> Vec<String> {
        let records = self.games().into_iter().flat_map(|saved| saved.read());
        records.map(|record| record.to_string()).collect()
    }

    /// Adds games from another archive, each at the time that it was played, and says how many were new.
    pub fn import(&self, records: &[Record]) -> Result<usize, StoreError> {
        let (mut known, mut added): (HashSet<String>, _) = (self.texts().into_iter().collect(), 0);
        for record in records {
            let text = record.to_string();
            let [date, time] = [("Date", 8), ("UTCTime", 6)].map(|(tag, length)| {
                let digits = record.tag(tag).unwrap_or_default().chars();
                String::from_iter(digits.filter(char::is_ascii_digit).take(length))
            });
            let id = format!("{date:0<8}-{time:0<6}-{}", mark(text.as_bytes()));
            if known.insert(text) {
                self.place_named(id).write(record)?;
                added += 1;
            }
        }
        Ok(added)
    }

    /// Oldest first.
    pub fn games(&self) -> Vec<SavedGame> {
        let paths = files::list(&self.0).into_iter();
        let saved = |path: PathBuf| {
            Some(SavedGame {
                id: path.file_name()?.to_str()?.strip_suffix(".pgn")?.to_owned(),
                path,
            })
        };
        let mut games: Vec<SavedGame> = paths.filter_map(saved).collect();
        games.sort_by(|a, b| a.id.cmp(&b.id));
        games
    }
}

impl SavedGame {
    /// The place for a new game in the same folder.
    pub(crate) fn next_to(&self, now: Duration) -> Self {
        Archive(self.path.parent().unwrap_or(&self.path).to_owned()).new_place(now)
    }

    pub fn summary(&self, record: &Record) -> GameSummary {
        let tag = |name: &str| record.tag(name).map(str::to_owned);
        let is_black = record.tag("WhiteBot").is_some();
        GameSummary {
            id: self.id.clone(),
            date: tag("Date"),
            began: record.began(),
            is_white: !is_black,
            white: tag("White"),
            black: tag("Black"),
            bot: tag("WhiteBot").or(tag("BlackBot")),
            result: record.result().to_owned(),
            score: record
                .white_score()
                .map(|white| if is_black { 1.0 - white } else { white }),
            counts: record.tag(CONTINUES).is_none(),
            ending: tag("Ending"),
            moves: record.history.plies().div_ceil(2),
            given_moves: record.given_plies().div_ceil(2),
            time: record.control().map(|control| control.to_string()),
            opening: tag("Opening"),
            path: self.path.display().to_string(),
        }
    }

    /// Fails when the file cannot be written. What was saved before stays.
    pub fn write(&self, record: &Record) -> Result<(), StoreError> {
        write_atomically(&self.path, record.to_string().as_bytes())
    }

    /// Fails when the file cannot be read, or holds no whole game.
    pub fn read(&self) -> Result<Record, StoreError> {
        let damaged = |cause: String| StoreError::Damaged {
            path: self.path.clone(),
            cause,
        };
        let reader = files::read(&self.path)
            .and_then(|bytes| unpacked(Box::new(std::io::Cursor::new(bytes))))
            .and_then(Reader::new);
        let first = reader
            .map_err(|cause| StoreError::Read {
                path: self.path.clone(),
                cause,
            })?
            .next();
        first
            .ok_or_else(|| damaged("it holds no game".to_owned()))?
            .map_err(|error| damaged(error.to_string()))
    }
}
