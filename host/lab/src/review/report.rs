//! What a review says. These types are the JSON format, so their keys never change.

use foible_chess::pgn::{Note, Record};
use foible_chess::{GamePhase, Score};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::review::{Grade, Human, Tier};

/// All that a review depends on besides its games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Method {
    /// Text, so that a report under a policy of a later release still opens.
    pub policy: String,
    pub tier: Tier,
    pub engine: String,
}

#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
pub struct GameReview {
    /// Its place in its file, from 1.
    pub number: usize,
    pub tags: IndexMap<String, String>,
    /// The starting position.
    pub fen: String,
    pub white: PlayerReview,
    pub black: PlayerReview,
    pub moves: Vec<MoveReview>,
}

#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
pub struct PlayerReview {
    pub name: String,
    /// Whose errors its own are compared with.
    pub rating: f64,
    /// These three are none if it made no move.
    pub accuracy: Option<f64>,
    /// In centipawns.
    pub average_loss: Option<f64>,
    /// In points of winning chance.
    pub average_drop: Option<f64>,
    pub grades: IndexMap<Grade, usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
pub struct MoveReview {
    /// The move number, and who moved.
    pub number: u32,
    pub white: bool,
    pub san: String,
    pub uci: String,
    pub grade: Grade,
    /// For the mover, from 0 to 100.
    pub win_before: f64,
    pub win_after: f64,
    /// After the move, for White. None after checkmate.
    pub eval: Option<Score>,
    /// The engine's choice, in UCI.
    pub best: String,
    /// For an error: the better line in SAN, what people do, and its kind, such as "allowed a fork".
    pub line: Vec<String>,
    pub human: Option<Human>,
    pub motif: Option<String>,
    /// For a best move that few people of the player's rating find: the share who do.
    pub rare: Option<f64>,
    /// None in a report of Foible 0.1.0.
    pub phase: Option<GamePhase>,
    /// The share of their starting time that the player had before the move.
    pub clock_left: Option<f64>,
    /// Whether it was set up before a game against a bot began, and so is nobody's to learn from.
    #[serde(default)]
    pub is_given: bool,
}

impl MoveReview {
    /// As a score sheet has it: `3. Nf3` or `3... Nc6??`.
    pub fn numbered(&self) -> String {
        let (dots, glyph) = (
            if self.white { "." } else { "..." },
            self.rare
                .map_or(self.grade.glyph().unwrap_or_default().1, |_| "!"),
        );
        format!("{}{dots} {}{glyph}", self.number, self.san)
    }

    pub fn points_lost(&self) -> f64 {
        (self.win_before - self.win_after).max(0.0)
    }

    /// Whether it is bad enough to practise.
    pub fn is_drill(&self) -> bool {
        self.grade >= Grade::Mistake && !self.is_given
    }

    pub fn white_chance(&self) -> f64 {
        if self.white {
            self.win_after
        } else {
            100.0 - self.win_after
        }
    }
}

impl GameReview {
    /// The game itself, without its comments and clocks.
    /// Fails when a report has been changed so that it holds no legal game.
    pub fn record(&self) -> Result<Record, String> {
        let moves: Vec<&str> = self.moves.iter().map(|mv| mv.uci.as_str()).collect();
        let record = Record {
            number: self.number,
            tags: self.tags.clone(),
            ..Record::default()
        };
        let start = record.start(Some(&self.fen));
        let history = start.and_then(|start| {
            start
                .with_moves(&moves.join(" "))
                .map_err(|error| error.to_string())
        });
        let history = history.map_err(|cause| format!("game {}: {cause}", self.number))?;
        let notes = vec![Note::default(); history.plies()];
        Ok(Record {
            history,
            notes,
            ..record
        })
    }
}
