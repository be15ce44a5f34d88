//! Questions for the host about any position: what people would play, and what Stockfish thinks.

use crate::wire::{rounds, write_board};
use crate::{Move, Position, Score, Turn};

/// A move, and how likely a person is to play it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Chance {
    /// The move itself.
    pub mv: Move,
    /// From 0 to 1.
    pub probability: f64,
}

/// A move as Stockfish sees it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Line {
    /// The move itself.
    pub mv: Move,
    /// From the bot's side, whoever makes the move.
    pub score: Score,
    /// What Stockfish expects after it.
    pub continuation: Vec<Move>,
}

/// What to ask Stockfish, for [`Turn::scores`].
#[derive(Clone, Debug)]
pub struct Search(rounds::Search);

impl Search {
    /// The best move at a depth of 1 to 16 plies, within 30,000 nodes.
    pub fn depth(depth: u8) -> Self {
        Self(rounds::Search {
            depth,
            lines: 1,
            nodes: 30_000,
            moves: Vec::new(),
        })
    }

    /// Scores this many of the best moves.
    pub fn lines(self, lines: u8) -> Self {
        Self(rounds::Search { lines, ..self.0 })
    }

    /// Stops after this many nodes. They count against the move's allowance, used or not.
    pub fn nodes(self, nodes: u32) -> Self {
        Self(rounds::Search { nodes, ..self.0 })
    }

    /// Scores each of these legal moves, and no other.
    pub fn only(self, moves: impl IntoIterator<Item = Move>) -> Self {
        let moves: Vec<_> = moves.into_iter().map(Into::into).collect();
        let lines = moves.len().max(1).try_into().unwrap_or(u8::MAX);
        Self(rounds::Search {
            lines,
            moves,
            ..self.0
        })
    }
}

fn place(position: &Position) -> rounds::Place {
    match position.trail.moves() {
        Some(moves) => rounds::Place::Line(moves.map(Into::into).collect()),
        None => rounds::Place::Setup(write_board(position)),
    }
}

/// With [`Need::Oracle`](crate::Need::Oracle).
///
/// The first time that a plugin asks something, it gets an empty list. Its result is then thrown
/// away, and it runs again with all its questions answered. So ask about every candidate in one
/// pass. A list is also empty if there is no legal move, no engine, or no time left.
impl Turn {
    /// What a person of this rating would play, the likeliest move first.
    #[track_caller]
    pub fn people(&self, position: &Position, rating: f64) -> Vec<Chance> {
        self.chances(position, Some(rating))
    }

    /// As [`people`](Self::people), at the opponent's rating, or the bot's own if that is not known.
    #[track_caller]
    pub fn replies(&self, position: &Position) -> Vec<Chance> {
        self.chances(position, None)
    }

    /// Stockfish's scores, the best move for the side to move first.
    #[track_caller]
    pub fn scores(&self, position: &Position, search: Search) -> Vec<Line> {
        let Some(rounds::Finding::Scores(lines)) =
            self.ask(position, rounds::Topic::Scores(search.0))
        else {
            return Vec::new();
        };
        let read = |line: &rounds::ScoredMove| Line {
            mv: line.move_.into(),
            score: line.score.into(),
            continuation: line.continuation.iter().map(|&mv| mv.into()).collect(),
        };
        lines.iter().map(read).collect()
    }

    /// Whether a question is still open, so that this pass will be thrown away and may end early.
    pub fn is_waiting(&self) -> bool {
        !self.said.borrow().questions.is_empty()
    }

    /// Whether an earlier pass asked about this position. It spares choosing the questions twice.
    pub fn has_asked_about(&self, position: &Position) -> bool {
        let place = place(position);
        self.answers
            .iter()
            .any(|answer| answer.question.place == place)
    }

    #[track_caller]
    fn chances(&self, position: &Position, rating: Option<f64>) -> Vec<Chance> {
        let Some(rounds::Finding::People(chances)) =
            self.ask(position, rounds::Topic::People(rating))
        else {
            return Vec::new();
        };
        let read = |chance: &rounds::Chance| Chance {
            mv: chance.move_.into(),
            probability: chance.probability,
        };
        chances.iter().map(read).collect()
    }

    #[track_caller]
    fn ask(&self, position: &Position, topic: rounds::Topic) -> Option<&rounds::Finding> {
        assert!(
            self.descriptor.asks(),
            "a plugin that asks questions must declare Need::Oracle"
        );
        let question = rounds::Question {
            place: place(position),
            topic,
        };
        let answer = self
            .answers
            .iter()
            .find(|answer| answer.question == question);
        if answer.is_none() {
            self.said.borrow_mut().questions.push(question);
        }
        Some(&answer?.finding)
    }
}
