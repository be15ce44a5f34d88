//! Whether the side to move has a move.

use shakmaty::{Bitboard, Chess, Position, Role, attacks};

/// A pawn on no line with its king is not pinned. Finding one that can step forward spares listing the moves.
pub fn can_move(position: &Chess) -> bool {
    let kings_lines = position
        .our(Role::King)
        .first()
        .map(|king| attacks::queen_attacks(king, Bitboard::EMPTY));
    let free_pawns = position.our(Role::Pawn) & !kings_lines.unwrap_or_default();
    let steps = free_pawns.shift(position.turn().fold_wb(8, -8)) & !position.board().occupied();
    (steps.any() && !position.is_check()) || !position.legal_moves().is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::History;

    #[test]
    fn a_pawn_that_is_pinned_blocked_or_too_late_is_no_move() {
        for (fen, expected) in [
            ("k7/1p6/1P6/3B4/8/8/8/4K3 b - - 0 1", true),
            ("k7/1p6/8/2BB4/5B2/8/8/4K3 b - - 0 1", false),
            ("k7/2Q4p/7P/8/8/8/8/4K3 b - - 0 1", false),
            ("k7/2Q4p/8/8/8/8/8/4K3 b - - 0 1", true),
            ("k6R/6p1/1K6/8/8/8/8/8 b - - 0 1", false),
        ] {
            assert_eq!(
                can_move(History::from_fen(fen).unwrap().position()),
                expected,
                "{fen}"
            );
        }
    }
}
