//! What kind of error a move is.

use foible_chess::Score;
use foible_chess::vision::{Tactic, material_won, tactic};
use shakmaty::{Chess, Move, Position};

use super::Swing;

/// In words, such as "allowed a fork". `reply` is the engine's line after the move, and `better` its own.
pub(super) fn motif(
    position: &Chess,
    swing: Swing,
    played: Move,
    [reply, better]: [&[Move]; 2],
) -> &'static str {
    let mates = |score| matches!(score, Score::Mate(1..));
    if mates(swing.reply) && !mates(-swing.before) {
        return "allowed mate";
    } else if mates(swing.before) && !mates(swing.after()) {
        return "missed mate";
    }
    let kept = material_won(position, &[&[played], reply].concat());
    let offered = material_won(position, better);
    let (lost, missed) = (offered.min(0) - kept, offered - kept.max(0));
    let mut after = position.clone();
    after.play_unchecked(played);
    match lost.max(missed) {
        ..=0 => "positional",
        1 if lost >= missed => "lost a pawn",
        1 => "missed a pawn",
        _ if lost >= missed => match tactic(&after, reply) {
            Tactic::Capture => "hung a piece",
            Tactic::Fork => "allowed a fork",
            Tactic::DiscoveredAttack => "allowed a discovered attack",
            Tactic::Pin => "allowed a pin or skewer",
            Tactic::Combination => "allowed a combination",
        },
        _ => match tactic(position, better) {
            Tactic::Capture => "missed a capture",
            Tactic::Fork => "missed a fork",
            Tactic::DiscoveredAttack => "missed a discovered attack",
            Tactic::Pin => "missed a pin or skewer",
            Tactic::Combination => "missed a combination",
        },
    }
}
