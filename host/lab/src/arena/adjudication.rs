//! Ends games whose result is clear. Weak bots throw won games away, so it is off unless asked for.

use foible_chess::History;
use foible_core::{Limit, Search};
use foible_engines::uci::Pool;
use foible_session::Outcome;
use shakmaty::{Color, Position};

const SEARCH: Search = Search {
    moves: Vec::new(),
    lines: 1,
    depth: 8,
    nodes: 100_000,
    skill: None,
};
/// For how many plies in a row Stockfish must say the same.
const PLIES: usize = 8;
const LEVEL: f64 = 15.0;
const DRAWS_FROM_MOVE: u32 = 40;

#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Adjudication {
    /// The centipawns at which a game counts as won.
    pub winning: f64,
}

impl Adjudication {
    /// Judges the position and adds it to `scores`, which are White's.
    pub(crate) async fn judge(
        self,
        stockfish: &Pool,
        history: &History,
        scores: &mut Vec<f64>,
    ) -> Option<Outcome> {
        let position = history.position();
        let score = stockfish
            .search(history, &SEARCH, &Limit::default())
            .await
            .ok()?
            .lines
            .first()?
            .score;
        scores.push(position.turn().fold_wb(score, -score).centipawns());
        let recent = scores.last_chunk::<PLIES>()?;
        let is_ahead = |side: &Color| {
            recent
                .iter()
                .all(|&score| side.fold_wb(score, -score) >= self.winning)
        };
        let is_level = position.fullmoves().get() >= DRAWS_FROM_MOVE
            && recent.iter().all(|score| score.abs() <= LEVEL);
        let winner = Color::ALL.into_iter().find(is_ahead);
        (winner.is_some() || is_level).then_some(Outcome::Adjudication { winner })
    }
}
