//! What a bot has learnt from its own games. It is kept in the data folder, never in the bot's file.

use std::collections::BTreeMap;

use foible_chess::{History, parse_uci, uci};
use serde::{Deserialize, Serialize};
use shakmaty::Move;

use crate::Seed;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Lesson {
    /// Never used again, so that it stays valid when others are forgotten.
    pub number: u64,
    pub fen: String,
    /// Both in UCI.
    pub error: String,
    pub correction: String,
    /// The points of winning chance that the bot believes it lost.
    pub drop: f64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Lessons {
    last_number: u64,
    /// By step id: what is added to the strength in the file.
    pub shifts: BTreeMap<String, f64>,
    /// Oldest first.
    pub lessons: Vec<Lesson>,
}

/// A FEN without its counters.
fn position_of(fen: &str) -> &str {
    fen.rsplitn(3, ' ').last().unwrap_or(fen)
}

impl Lesson {
    pub fn new(history: &History, error: Move, correction: Move, drop: f64) -> Self {
        let [error, correction] = [error, correction].map(|mv| uci(mv).to_string());
        Self {
            number: 0,
            fen: history.fen(),
            error,
            correction,
            drop: (drop * 10.0).round() / 10.0,
        }
    }

    /// The position, the error and the correction, unless an edit has made them illegal.
    pub fn read(&self) -> Option<(History, Move, Move)> {
        let history = History::from_fen(&self.fen).ok()?;
        let (error, correction) = (
            parse_uci(history.position(), &self.error)?,
            parse_uci(history.position(), &self.correction)?,
        );
        Some((history, error, correction))
    }
}

impl Lessons {
    /// Past this many, each new lesson replaces the one about the smallest error.
    const MOST: usize = 10_000;

    pub fn is_empty(&self) -> bool {
        self.lessons.is_empty() && self.shifts.is_empty()
    }

    /// Says whether it is new.
    pub fn add(&mut self, lesson: Lesson) -> bool {
        if self
            .about(&lesson.fen)
            .any(|known| known.error == lesson.error)
        {
            return false;
        }
        if self.lessons.len() >= Self::MOST {
            let smallest = (0..self.lessons.len())
                .min_by(|&a, &b| self.lessons[a].drop.total_cmp(&self.lessons[b].drop));
            self.lessons.remove(smallest.unwrap_or(0));
        }
        self.last_number += 1;
        self.lessons.push(Lesson {
            number: self.last_number,
            ..lesson
        });
        true
    }

    /// Forgets the lessons with these numbers, or "all", and says how many those were.
    /// It forgets nothing unless every number is known.
    pub fn forget(&mut self, wanted: &[String]) -> Result<usize, String> {
        let all = wanted.iter().any(|word| word == "all");
        let is_known = |word: &String| {
            all || self
                .lessons
                .iter()
                .any(|lesson| lesson.number.to_string() == *word)
        };
        if let Some(unknown) = wanted.iter().find(|word| !is_known(word)) {
            return Err(format!(
                "there is no lesson \"{unknown}\"; give numbers from the list, or \"all\""
            ));
        }
        let before = self.lessons.len();
        self.lessons
            .retain(|lesson| !all && !wanted.contains(&lesson.number.to_string()));
        if self.lessons.is_empty() {
            self.shifts.clear();
        }
        Ok(before - self.lessons.len())
    }

    pub(crate) fn about<'a>(&'a self, fen: &'a str) -> impl Iterator<Item = &'a Lesson> {
        let position = position_of(fen);
        self.lessons.iter().filter(move |lesson| {
            lesson
                .fen
                .strip_prefix(position)
                .is_some_and(|rest| rest.starts_with(' '))
        })
    }

    /// Tells one state of learning from another; none before the first lesson.
    pub fn mark(&self) -> Option<String> {
        let digest = || {
            Seed(0)
                .derive(serde_json::json!([self.shifts, self.lessons]).to_string())
                .0 as u32
        };
        (!self.is_empty()).then(|| format!("{}-{:08x}", self.lessons.len(), digest()))
    }
}
