//! A request to a chess engine, and its answer.

use foible_chess::Score;
use shakmaty::Move;

/// What to search. Unless a [`Limit`](crate::Limit) cuts it short or `skill` is set, the same
/// request in the same game gives the same answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Search {
    /// The moves to consider; every legal move if empty.
    pub moves: Vec<Move>,
    /// How many of them to score.
    pub lines: usize,
    pub depth: u32,
    pub nodes: u64,
    /// Stockfish's own `Skill Level`, which picks its move with a clock-seeded generator.
    pub skill: Option<u8>,
}

impl Search {
    /// Scores every legal move.
    pub fn all_moves(depth: u32, nodes: u64) -> Self {
        Self {
            moves: Vec::new(),
            lines: usize::MAX,
            depth,
            nodes,
            skill: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub mv: Move,
    /// From the side of the player to move.
    pub score: Score,
    /// Its score one ply less deep, if it had one.
    pub earlier: Option<Score>,
    /// The legal continuation after `mv`.
    pub continuation: Vec<Move>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    /// The engine's `bestmove`.
    pub choice: Move,
    /// Best first. There are fewer than requested if the engine could not score them all.
    pub lines: Vec<Line>,
    pub depth: u32,
    /// The best score of each completed iteration.
    pub best_by_depth: Vec<Score>,
    /// Whether the clock ended the search, so that it is not repeatable.
    pub cut_short: bool,
}

impl Analysis {
    pub fn line(&self, mv: Move) -> Option<&Line> {
        self.lines.iter().find(|line| line.mv == mv)
    }
}
