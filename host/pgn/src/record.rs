//! One game, as PGN holds it.

use std::time::Duration;

use foible_rules::{History, Score, TimeControl};
use indexmap::IndexMap;
use shakmaty::{Chess, Color, Move};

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
    /// The variations that were read, nested ones too, each as far as it is legal.
    pub sidelines: Vec<Sideline>,
}

/// What follows a move.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Note {
    /// The mover's clock afterwards, from `[%clk]`.
    pub clock: Option<Duration>,
    /// How long the move took, from `[%emt]`.
    pub elapsed: Option<Duration>,
    /// The rest of its comments, without any `[%eval]`.
    pub comment: String,
    /// These three are only written: `[%eval]` for White, a glyph such as 4 for `$4`, and a line in place of the move.
    pub eval: Option<Score>,
    pub glyph: Option<u8>,
    pub alternative: Vec<Move>,
}

#[derive(Clone, Debug)]
pub struct Sideline {
    pub start: Chess,
    pub moves: Vec<Move>,
}

impl Record {
    /// A tag's value, unless it is one of PGN's ways to say that it is unknown.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.get(name).map(String::as_str).filter(|value| !matches!(*value, "" | "?" | "-"))
    }

    pub fn set(&mut self, name: &str, value: impl ToString) {
        self.tags.insert(name.to_owned(), value.to_string());
    }

    pub fn player(&self, side: Color) -> Option<&str> {
        self.tag(side.fold_wb("White", "Black")).map(str::trim).filter(|name| !name.is_empty())
    }

    /// Case and spacing do not count.
    pub fn is_played_by(&self, side: Color, name: &str) -> bool {
        let plain = |name: &str| name.split_whitespace().collect::<String>().to_lowercase();
        self.player(side).is_some_and(|player| plain(player) == plain(name))
    }

    /// Lichess marks a provisional one with a question mark, and some programs write 0 for none.
    pub fn rating(&self, side: Color) -> Option<f64> {
        let rating = self.tag(side.fold_wb("WhiteElo", "BlackElo"))?.trim().trim_end_matches('?').parse().ok();
        rating.filter(|rating| (1.0..5000.0).contains(rating))
    }

    pub fn control(&self) -> Option<TimeControl> {
        TimeControl::from_tag(self.tag("TimeControl")?)
    }

    /// From `[%emt]`, or else from the mover's clock before and after.
    pub fn time_taken(&self, ply: usize) -> Option<Duration> {
        let by_clocks = || {
            let before = self.notes.get(ply.checked_sub(2)?)?.clock?;
            Some((before + self.control()?.per_move).saturating_sub(self.notes[ply].clock?))
        };
        self.notes.get(ply)?.elapsed.or_else(by_clocks)
    }

    /// In a game that Foible recorded, how many of the first moves were set up and not played.
    pub fn given_plies(&self) -> usize {
        self.tag("FoibleFormat").and(self.notes.iter().position(|note| note.elapsed.is_some())).unwrap_or(0)
    }

    pub fn result(&self) -> &str {
        self.tag("Result").filter(|result| matches!(*result, "1-0" | "0-1" | "1/2-1/2")).unwrap_or("*")
    }

    /// 1, 0.5 or 0, if the game is finished.
    pub fn white_score(&self) -> Option<f64> {
        ["0-1", "1/2-1/2", "1-0"].iter().position(|result| *result == self.result()).map(|halves| halves as f64 / 2.0)
    }
}

impl Note {
    pub(crate) fn add_comment(&mut self, comment: &str) {
        let mut text = comment.to_owned();
        self.clock = take_time(&mut text, "[%clk").or(self.clock);
        self.elapsed = take_time(&mut text, "[%emt").or(self.elapsed);
        take_command(&mut text, "[%eval");
        for word in text.split_whitespace() {
            self.comment.extend([if self.comment.is_empty() { "" } else { " " }, word]);
        }
    }
}

/// Cuts a command such as `[%clk 0:02:59.5]` out of a comment, and gives its value.
fn take_command(comment: &mut String, command: &str) -> Option<String> {
    let start = comment.find(command)?;
    let end = start + comment[start..].find(']')?;
    let value = comment[start + command.len()..end].trim().to_owned();
    comment.replace_range(start..=end, "");
    Some(value)
}

fn take_time(comment: &mut String, command: &str) -> Option<Duration> {
    let value = take_command(comment, command)?;
    let seconds = value.split(':').try_fold(0.0, |total, part| Some(60.0 * total + part.parse::<f64>().ok()?))?;
    (0.0..1e9).contains(&seconds).then(|| Duration::from_millis((seconds * 1000.0).round() as u64))
}
