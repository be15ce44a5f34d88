//! One entry of a repertoire.

use std::collections::HashMap;

use shakmaty::zobrist::Zobrist64;
use shakmaty::{Move, Position};

use crate::openings::Opening;
use crate::{History, key};

/// The positions on the way to an opening, each with the number of routes that pass through it.
/// It holds positions rather than moves, so any move order finds it again.
#[derive(Clone, Debug, Default)]
pub struct OpeningLine(HashMap<Zobrist64, u32>);

impl OpeningLine {
    pub fn toward(openings: &[&Opening]) -> Self {
        let mut routes = HashMap::new();
        openings
            .iter()
            .flat_map(|opening| &opening.keys)
            .for_each(|&key| *routes.entry(key).or_default() += 1);
        Self(routes)
    }

    pub fn along(game: &History) -> Self {
        Self(
            (1..=game.plies())
                .map(|ply| (key(game.position_after(ply)), 1))
                .collect(),
        )
    }

    /// The moves that reach a new position of the line, with their weights.
    pub fn moves(&self, history: &History) -> Vec<(Move, f64)> {
        let weighted = history.legal_moves().into_iter().filter_map(|mv| {
            let after = history.position().clone().play(mv).ok()?;
            // Squared, so that an odd move order does not rival the usual one.
            self.0
                .get(&key(&after))
                .filter(|_| history.occurrences(&after) == 0)
                .map(|&n| (mv, f64::from(n).powi(2)))
        });
        weighted.collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_found_again_after_a_transposition() {
        let game = |moves| History::default().with_moves(moves).unwrap();
        let line = OpeningLine::along(&game("d4 Nf6 c4 e6 Nc3 Bb4"));
        let next = |moves| {
            line.moves(&game(moves))
                .iter()
                .map(|(mv, _)| crate::uci(*mv).to_string())
                .collect()
        };
        let found: [String; 4] = ["d4", "c4", "c4 e6 Nc3 Nf6 d4", "c4 e6 d4"].map(next);
        assert_eq!(found, ["g8f6", "", "f8b4", "g8f6"]);
    }
}
