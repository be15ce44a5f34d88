//! How the rules end a game.

use std::fmt;

use shakmaty::{Color, Position};

use crate::History;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Checkmate { winner: Color },
    Stalemate,
    InsufficientMaterial,
    Repetition,
    FiftyMoves,
}

impl History {
    /// How the game has ended, if it has. Draws that a player could claim count as claimed.
    pub fn ending(&self) -> Option<Ending> {
        let position = self.position();
        if position.legal_moves().is_empty() {
            Some(if position.is_check() {
                Ending::Checkmate {
                    winner: !position.turn(),
                }
            } else {
                Ending::Stalemate
            })
        } else if position.is_insufficient_material() {
            Some(Ending::InsufficientMaterial)
        } else if self.earlier_occurrences() >= 2 {
            Some(Ending::Repetition)
        } else {
            (position.halfmoves() >= 100).then_some(Ending::FiftyMoves)
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Checkmate { .. } => "checkmate",
            Self::Stalemate => "stalemate",
            Self::InsufficientMaterial => "insufficient material",
            Self::Repetition => "threefold repetition",
            Self::FiftyMoves => "the fifty-move rule",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_ending_is_recognised() {
        let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
        for (fen, moves, expected) in [
            (
                start,
                "f3 e5 g4 Qh4",
                Some(Ending::Checkmate {
                    winner: Color::Black,
                }),
            ),
            (start, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1", None),
            (
                start,
                "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8",
                Some(Ending::Repetition),
            ),
            (
                "7k/8/5K2/8/8/8/8/6Q1 w - - 0 1",
                "Qg6",
                Some(Ending::Stalemate),
            ),
            (
                "7k/8/5K2/8/8/8/8/6Q1 w - - 99 80",
                "Qg2",
                Some(Ending::FiftyMoves),
            ),
            (
                "7k/8/5K2/8/8/8/8/6Q1 w - - 99 80",
                "Qg7",
                Some(Ending::Checkmate {
                    winner: Color::White,
                }),
            ),
            (
                "7k/8/5K2/8/8/8/8/6N1 w - - 0 1",
                "",
                Some(Ending::InsufficientMaterial),
            ),
        ] {
            assert_eq!(
                History::from_fen(fen)
                    .unwrap()
                    .with_moves(moves)
                    .unwrap()
                    .ending(),
                expected,
                "{moves}"
            );
        }
    }
}
