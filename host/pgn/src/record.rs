//! One game, as PGN holds it.

use std::time::Duration;

use foible_rules::History;
use indexmap::IndexMap;
use shakmaty::{Chess, Move};

#[derive(Clone, Debug, Default)]
pub struct Record {
    /// Its place in its file, from 1.
    pub number: usize,
    pub tags: IndexMap<String, String>,
    pub history: History,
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
    /// The rest of its comments.
    pub comment: String,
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
        self.comment = self.comment.split_whitespace().chain(text.split_whitespace()).collect::<Vec<_>>().join(" ");
    }
}

/// Cuts a command such as `[%clk 0:02:59.5]` out of a comment.
fn take_time(comment: &mut String, command: &str) -> Option<Duration> {
    let start = comment.find(command)?;
    let end = start + comment[start..].find(']')?;
    let mut parts = comment[start + command.len()..end].trim().split(':');
    let seconds = parts.try_fold(0.0, |total, part| Some(60.0 * total + part.parse::<f64>().ok()?))?;
    comment.replace_range(start..=end, "");
    (0.0..1e9).contains(&seconds).then(|| Duration::from_millis((seconds * 1000.0).round() as u64))
}
