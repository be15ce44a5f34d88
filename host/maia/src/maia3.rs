//! The inputs and outputs of the Maia team's `maia3_simplified.onnx`, seen from the side to move.

use foible_chess::uci;
use shakmaty::{Chess, Color, Move, Position, Role};

use crate::Prediction;
use crate::kernels::Logits;
use crate::maia1::oriented;

const PROMOTIONS: usize = 64 * 64;
/// The length of the output `logits_move`.
pub const MOVES: usize = PROMOTIONS + 256;

/// The input `tokens`: twelve numbers for each square.
pub fn tokens(position: &Chess) -> [f32; 64 * 12] {
    let us = position.turn();
    let mut tokens = [0.0; 64 * 12];
    for (square, piece) in position.board() {
        let channel = piece.role as usize - 1 + if piece.color == us { 0 } else { 6 };
        tokens[12 * oriented(square, us).to_usize() + channel] = 1.0;
    }
    tokens
}

/// The input `elo_self` or `elo_oppo`, within the range that the Maia team's own site offers.
pub fn elo(rating: f64) -> [f32; 1] {
    [rating.clamp(600.0, 2600.0) as f32]
}

/// Reads the outputs `logits_move` and `logits_value`.
pub fn prediction(
    us: Color,
    moves: &[Move],
    policy: &[f32],
    loss_draw_win: &[f32],
) -> Result<Prediction, String> {
    let logits = moves
        .iter()
        .map(|&mv| policy[policy_index(mv, us)])
        .collect();
    let outcome = [loss_draw_win[2], loss_draw_win[1], loss_draw_win[0]];
    Ok(Prediction::try_from(Logits {
        moves: logits,
        outcome,
    })?
    .with_chess960_castling(moves))
}

/// Castling is the king's two-square move, unlike in Maia-1.
fn policy_index(mv: Move, us: Color) -> usize {
    let spelt = uci(mv);
    let [from, to] =
        [spelt.from(), spelt.to()].map(|square| oriented(square.unwrap_or(mv.to()), us));
    match [Role::Queen, Role::Rook, Role::Bishop, Role::Knight]
        .iter()
        .position(|&role| Some(role) == mv.promotion())
    {
        Some(piece) => PROMOTIONS + 32 * from.file().to_usize() + 4 * to.file().to_usize() + piece,
        None => 64 * from.to_usize() + to.to_usize(),
    }
}
