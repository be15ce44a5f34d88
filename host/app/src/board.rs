//! Positions as the browser gets them.

use foible::chess::{History, san, uci};
use schemars::JsonSchema;
use serde::Serialize;
use shakmaty::{Color, Position};

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "Color")]
pub(crate) enum ColorName {
    White,
    Black,
}

impl From<Color> for ColorName {
    fn from(side: Color) -> Self {
        side.fold_wb(Self::White, Self::Black)
    }
}

/// A position, with the move that led to it.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Ply {
    fen: String,
    turn: ColorName,
    check: bool,
    number: Option<u32>,
    san: Option<String>,
    uci: Option<String>,
}

/// The start, and then each move.
pub(crate) fn plies(history: &History) -> Vec<Ply> {
    let ply = |plies: usize| {
        let position = history.position_after(plies);
        let last = plies
            .checked_sub(1)
            .map(|ply| (history.position_after(ply), history.moves()[ply]));
        Ply {
            fen: history.fen_after(plies),
            turn: position.turn().into(),
            check: position.is_check(),
            number: last.map(|(before, _)| before.fullmoves().get()),
            san: last.map(|(before, mv)| san(before, mv)),
            uci: last.map(|(_, mv)| uci(mv).to_string()),
        }
    };
    (0..=history.plies()).map(ply).collect()
}

pub(crate) fn legal(history: &History) -> Vec<String> {
    history
        .legal_moves()
        .into_iter()
        .map(|mv| uci(mv).to_string())
        .collect()
}
