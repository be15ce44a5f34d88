//! The inputs and outputs of the Maia team's `maia3_simplified.onnx`, seen from the side to move.

use foible_kernels::Logits;
use foible_rules::uci;
use shakmaty::{Chess, Color, Move, Position, Role};

use super::Ratings;
use super::maia1::oriented;
use super::runtime::{Input, Model, Output};

const PROMOTIONS: usize = 64 * 64;

pub(super) fn logits(model: &Model, position: &Chess, moves: &[Move], ratings: Ratings) -> Result<Logits, String> {
    let us = position.turn();
    let mut tokens = [0.0; 64 * 12];
    for (square, piece) in position.board() {
        let channel = piece.role as usize - 1 + if piece.color == us { 0 } else { 6 };
        tokens[12 * oriented(square, us).to_usize() + channel] = 1.0;
    }
    // The range that the Maia team's own site offers.
    let [own, opponent] = [ratings.own, ratings.opponent].map(|rating| [rating.clamp(600.0, 2600.0) as f32]);
    let inputs = [
        Input { name: "tokens", shape: &[1, 64, 12], values: &tokens },
        Input { name: "elo_self", shape: &[1], values: &own },
        Input { name: "elo_oppo", shape: &[1], values: &opponent },
    ];
    let outputs = [Output { name: "logits_move", len: PROMOTIONS + 256 }, Output { name: "logits_value", len: 3 }];
    let [policy, loss_draw_win] = model.run(&inputs, outputs).map_err(|cause| {
        format!(
            "it is not a model from tokens [N,64,12], elo_self and elo_oppo to logits_move and logits_value ({cause})"
        )
    })?;
    let outcome = [loss_draw_win[2], loss_draw_win[1], loss_draw_win[0]];
    Ok(Logits { moves: moves.iter().map(|&mv| policy[policy_index(mv, us)]).collect(), outcome })
}

/// Castling is the king's two-square move, unlike in Maia-1.
fn policy_index(mv: Move, us: Color) -> usize {
    let spelt = uci(mv);
    let [from, to] = [spelt.from(), spelt.to()].map(|square| oriented(square.unwrap_or(mv.to()), us));
    match [Role::Queen, Role::Rook, Role::Bishop, Role::Knight].iter().position(|&role| Some(role) == mv.promotion()) {
        Some(piece) => PROMOTIONS + 32 * from.file().to_usize() + 4 * to.file().to_usize() + piece,
        None => 64 * from.to_usize() + to.to_usize(),
    }
}
