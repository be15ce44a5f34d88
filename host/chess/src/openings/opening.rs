//! One named line.

use shakmaty::Move;
use shakmaty::zobrist::Zobrist64;

pub struct Opening {
    pub eco: &'static str,
    pub name: &'static str,
    pub moves: Vec<Move>,
    /// The position after each ply.
    pub(crate) keys: Vec<Zobrist64>,
}
