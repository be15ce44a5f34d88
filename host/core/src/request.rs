//! The circumstances of one move.

use std::sync::Arc;

use shakmaty::Move;

use crate::{Limit, SearchMemo};

/// In seconds. All are absent in an untimed game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Clocks {
    pub own: Option<f64>,
    pub opponent: Option<f64>,
    pub start: Option<f64>,
    pub increment: Option<f64>,
    pub opponent_think_time: Option<f64>,
}

/// The circumstances of one move. The default is an untimed move among all legal ones.
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub clocks: Clocks,
    /// When searches must end.
    pub limit: Limit,
    /// The legal moves to choose among; all of them if empty.
    pub only: Vec<Move>,
    /// Evaluates the moves for the trace even if the bot does not need it. The choice is unaffected.
    pub evaluate: bool,
    /// A legal move that the bot is committed to. Its signals still run.
    pub premove: Option<Move>,
    /// Earlier searches to use again.
    pub memo: Option<Arc<SearchMemo>>,
}
