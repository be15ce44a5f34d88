//! The three parts of a game.

use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum GamePhase {
    Opening,
    Middlegame,
    Endgame,
}

/// The knights, bishops, rooks and queens of both sides.
pub fn officers(position: &Chess) -> usize {
    let board = position.board();
    (board.occupied() & !board.pawns() & !board.kings()).count()
}

impl GamePhase {
    pub fn of(position: &Chess) -> Self {
        match (officers(position), position.fullmoves().get()) {
            (..=6, _) => Self::Endgame,
            (_, ..=20) => Self::Opening,
            _ => Self::Middlegame,
        }
    }

    pub fn name(self) -> &'static str {
        ["opening", "middlegame", "endgame"][self as usize]
    }
}
