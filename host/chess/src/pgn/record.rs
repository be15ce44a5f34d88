//! One game, as PGN holds it.

use indexmap::IndexMap;
use shakmaty::{Chess, Color, Move};

use crate::pgn::note;
use crate::pgn::note::Note;
use crate::text::excerpt;
use crate::{History, Rules};

/// What programs put in the `Variant` tag, in lower case and without spaces.
const STANDARD: [&str; 9] = [
    "standard",
    "chess",
    "normal",
    "fromposition",
    "odds",
    "oddschess",
    "handicap",
    "thematic",
    "setup",
];
const CHESS960: [&str; 7] = [
    "chess960",
    "960",
    "fischerandom",
    "fischerrandom",
    "fischerrandomchess",
    "freestyle",
    "freestylechess",
];

#[derive(Clone, Debug, Default)]
pub struct Record {
    /// Its place in its file, from 1.
    pub number: usize,
    pub tags: IndexMap<String, String>,
    pub history: History,
    /// The comments before the first move.
    pub preface: Note,
    /// One for each move.
    pub notes: Vec<Note>,
}

impl Record {
    /// The position that a game with these tags starts from, given its FEN if it has one.
    /// Fails when it is illegal, or the game is of a variant with other rules.
    pub fn start(&self, fen: Option<&str>) -> Result<History, String> {
        let variant = self.tag("Variant").unwrap_or("standard");
        let name = variant.to_lowercase().replace([' ', '-', '_'], "");
        let rules = match name.as_str() {
            name if STANDARD.contains(&name) => Rules::Either,
            name if CHESS960.contains(&name) => Rules::Chess960,
            _ => {
                return Err(format!(
                    "the variant \"{}\" is not supported",
                    excerpt(variant, 40)
                ));
            }
        };
        let Some(fen) = fen else {
            return Ok(History::default());
        };
        History::from_fen_under(fen, rules).map_err(|error| error.to_string())
    }

    /// Visits each move of the game and of its variations, with the position before it. What follows
    /// a null move is no real game, and is left out.
    pub fn for_each_move(&self, mut visit: impl FnMut(&Chess, Move, &Note)) {
        fn walk(
            position: &Chess,
            mv: Move,
            note: &Note,
            visit: &mut dyn FnMut(&Chess, Move, &Note),
        ) {
            visit(position, mv, note);
            for variation in &note.variations {
                let mut position = position.clone();
                for (mv, note) in &variation.moves {
                    let Some((mv, next)) = mv.zip(note::after(&position, *mv)) else {
                        break;
                    };
                    walk(&position, mv, note, visit);
                    position = next;
                }
            }
        }
        for (ply, (&mv, note)) in self.history.moves().iter().zip(&self.notes).enumerate() {
            walk(self.history.position_after(ply), mv, note, &mut visit);
        }
    }
    /// A tag's value, unless it is one of PGN's ways to say that it is unknown.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags
            .get(name)
            .map(String::as_str)
            .filter(|value| !matches!(*value, "" | "?" | "-"))
    }

    pub fn set(&mut self, name: &str, value: impl ToString) {
        self.tags.insert(name.to_owned(), value.to_string());
    }

    pub fn player(&self, side: Color) -> Option<&str> {
        self.tag(side.fold_wb("White", "Black"))
            .map(str::trim)
            .filter(|name| !name.is_empty())
    }

    /// Case and spacing do not count.
    pub fn is_played_by(&self, side: Color, name: &str) -> bool {
        let plain = |name: &str| name.split_whitespace().collect::<String>().to_lowercase();
        self.player(side)
            .is_some_and(|player| plain(player) == plain(name))
    }

    /// Lichess marks a provisional one with a question mark, and some programs write 0 for none.
    pub fn rating(&self, side: Color) -> Option<f64> {
        let rating = self
            .tag(side.fold_wb("WhiteElo", "BlackElo"))?
            .trim()
            .trim_end_matches('?')
            .parse()
            .ok();
        rating.filter(|rating| (1.0..5000.0).contains(rating))
    }

    /// As in `2026-01-31T18:05:00Z`, or the date alone, or only the year.
    pub fn began(&self) -> Option<String> {
        let date = self
            .tag("UTCDate")
            .or(self.tag("Date"))?
            .replace(['.', '/'], "-");
        let date = date.trim_end_matches(['?', '-']);
        let time = self
            .tag("UTCTime")
            .filter(|time| time.len() == 8 && date.len() == 10);
        let moment = time.map_or(date.to_owned(), |time| format!("{date}T{time}Z"));
        Some(excerpt(&moment, 30)).filter(|moment| moment.starts_with(|c: char| c.is_ascii_digit()))
    }

    /// In a game that Foible recorded, how many of the first moves were set up and not played.
    pub fn given_plies(&self) -> usize {
        self.tag("FoibleFormat")
            .and(self.notes.iter().position(|note| note.elapsed.is_some()))
            .unwrap_or(0)
    }

    pub fn result(&self) -> &str {
        self.tag("Result")
            .filter(|result| matches!(*result, "1-0" | "0-1" | "1/2-1/2"))
            .unwrap_or("*")
    }

    /// 1, 0.5 or 0, if the game is finished.
    pub fn white_score(&self) -> Option<f64> {
        ["0-1", "1/2-1/2", "1-0"]
            .iter()
            .position(|result| *result == self.result())
            .map(|halves| halves as f64 / 2.0)
    }
}
