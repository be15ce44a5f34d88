//! What a plugin returned in a test.

use shakmaty::Chess;

use super::notation::parse_move;
use crate::Move;
use crate::turn::index_of;

/// The result of [`Scene::run`](super::Scene::run).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// Each candidate's score or weight. The moves are spelt as in the unmirrored scene.
    pub values: Vec<(Move, f64)>,
    /// The plugin's line for the trace.
    pub note: Option<String>,
    /// What it would be given on its next turn.
    pub memory: Vec<u8>,
    /// What a voice said.
    pub speech: Option<String>,
    /// Each candidate that it marked as a trap or a tactic, with the replies.
    pub baits: Vec<(Move, Vec<Move>)>,
    pub(super) facts: Vec<(String, Move, f64)>,
    pub(super) signals: Vec<(String, Option<f64>)>,
    pub(super) chess: Chess,
}

impl Outcome {
    /// The score or weight of one move.
    #[track_caller]
    pub fn value(&self, mv: &str) -> f64 {
        let wanted = Move::from(parse_move(&self.chess, mv));
        self.values
            .iter()
            .find(|(mv, _)| *mv == wanted)
            .expect("a signal gives moves no value")
            .1
    }

    /// One move's share of a stage's total weight.
    #[track_caller]
    pub fn share(&self, mv: &str) -> f64 {
        self.value(mv) / self.values.iter().map(|(_, weight)| weight).sum::<f64>()
    }

    /// The moves with a positive value, in UCI notation, sorted and separated by spaces.
    pub fn positive(&self) -> String {
        let mut moves: Vec<String> = self
            .values
            .iter()
            .filter(|(_, value)| *value > 0.0)
            .map(|(mv, _)| mv.to_string())
            .collect();
        moves.sort();
        moves.join(" ")
    }

    /// A fact that it published for one move.
    #[track_caller]
    pub fn fact(&self, name: &str, mv: &str) -> Option<f64> {
        let wanted = Move::from(parse_move(&self.chess, mv));
        let found = self
            .facts
            .iter()
            .find(|(known, mv, _)| known == name && *mv == wanted);
        found.map(|(.., value)| *value)
    }

    /// A signal that the plugin declares, if it published one.
    #[track_caller]
    pub fn signal(&self, name: &str) -> Option<f64> {
        self.signals[index_of(
            "signal to write",
            name,
            self.signals.iter().map(|(name, _)| name),
        )]
        .1
    }
}
