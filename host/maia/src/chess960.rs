//! What stands in where the networks, which learnt from standard chess, have no answer.

use foible_chess::is_chess960_castling;
use shakmaty::Move;

use crate::Prediction;

/// The probability of castling from squares that only Chess960 has.
pub const CHESS960_CASTLING: f64 = 0.2;

impl Prediction {
    /// The network's own output for such a move means something else, or nothing.
    pub(crate) fn with_chess960_castling(mut self, moves: &[Move]) -> Self {
        let castlings = moves.iter().filter(|&&mv| is_chess960_castling(mv)).count();
        if castlings == 0 {
            return self;
        }
        let others = moves
            .iter()
            .zip(&self.policy)
            .filter(|(mv, _)| !is_chess960_castling(**mv));
        let others: f64 = others.map(|(_, probability)| probability).sum();
        let share = if others > 0.0 { CHESS960_CASTLING } else { 1.0 };
        for (&mv, probability) in moves.iter().zip(&mut self.policy) {
            *probability = match is_chess960_castling(mv) {
                true => share / castlings as f64,
                false => (1.0 - share) * *probability / others.max(f64::MIN_POSITIVE),
            };
        }
        self
    }
}
