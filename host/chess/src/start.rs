//! Other ways to start a game: Chess960, and odds.

use serde::{Deserialize, Serialize};
use shakmaty::fen::Fen;
use shakmaty::{Bitboard, CastlingMode, Color, EnPassantMode, File, Position, Role, Setup};

use crate::{FenError, History, Rules};

/// Stands for a Chess960 position wherever a FEN may stand.
pub const CHESS960: &str = "chess960";

/// A piece that a side plays without. In Chess960, the queen's is the one nearer to the a-file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Odds {
    Queen,
    QueensRook,
    KingsRook,
    QueensKnight,
    KingsKnight,
    QueensBishop,
    KingsBishop,
    FPawn,
}

/// White's pieces from a1 to h1, by Scharnagl's numbering.
fn back_rank(number: usize) -> String {
    const KNIGHTS: [(usize, usize); 10] = [
        (0, 1),
        (0, 2),
        (0, 3),
        (0, 4),
        (1, 2),
        (1, 3),
        (1, 4),
        (2, 3),
        (2, 4),
        (3, 4),
    ];
    let mut rank = [' '; 8];
    rank[number % 4 * 2 + 1] = 'B';
    rank[number / 4 % 4 * 2] = 'B';
    let (first, second) = KNIGHTS[number / 96];
    // Each goes on the square with that place among those still empty.
    for (piece, place) in [
        ('Q', number / 16 % 6),
        ('N', second),
        ('N', first),
        ('R', 0),
        ('K', 0),
        ('R', 0),
    ] {
        if let Some(square) = rank.iter_mut().filter(|square| **square == ' ').nth(place) {
            *square = piece;
        }
    }
    rank.iter().collect()
}

impl History {
    /// The position with this number, counted round from 0 to 959.
    pub fn chess960(number: u64) -> Self {
        let white = back_rank((number % 960) as usize);
        let fen = format!(
            "{}/pppppppp/8/8/8/8/PPPPPPPP/{white} w KQkq - 0 1",
            white.to_lowercase()
        );
        Self::from_fen_under(&fen, Rules::Chess960).expect("every such position is legal")
    }

    /// From a FEN, `startpos`, `chess960 NUMBER`, or `chess960` for the one that `luck` picks.
    pub fn set_up(text: &str, luck: u64) -> Result<Self, FenError> {
        let word = text.trim().to_lowercase();
        match word
            .strip_prefix(CHESS960)
            .map(|rest| rest.trim_start_matches([' ', ':', '#', '-']))
        {
            None if word == "startpos" => Ok(Self::default()),
            None => Self::from_fen(text),
            Some("") => Ok(Self::chess960(luck)),
            Some(number) => {
                let number = number.parse().ok().filter(|&number| number < 960);
                number
                    .map(Self::chess960)
                    .ok_or_else(|| FenError::new(text, "Chess960 has the positions 0 to 959"))
            }
        }
    }

    /// A game that starts from any legal arrangement.
    pub fn from_setup(setup: Setup) -> Result<Self, FenError> {
        let rules = if CastlingMode::detect(&setup).is_chess960() {
            Rules::Chess960
        } else {
            Rules::Either
        };
        let fen =
            Fen::try_from_setup(setup).map_err(|_| FenError::new("", "no FEN can hold it"))?;
        Self::from_fen_under(&fen.to_string(), rules)
    }

    /// A game that starts from this position, less those of a side's pieces that are there to take.
    pub fn giving(&self, side: Color, odds: &[Odds]) -> Result<Self, FenError> {
        if odds.is_empty() {
            return Ok(self.clone());
        }
        let mut setup = self.position().to_setup(EnPassantMode::Legal);
        let board = setup.board.clone();
        let own = |role: Role| board.by_piece(role.of(side)).into_iter();
        let (queens, kings) = (
            |role| own(role).min_by_key(|square| square.file()),
            |role| own(role).max_by_key(|square| square.file()),
        );
        for odds in odds {
            let square = match odds {
                Odds::Queen => queens(Role::Queen),
                Odds::QueensRook => queens(Role::Rook),
                Odds::KingsRook => kings(Role::Rook),
                Odds::QueensKnight => queens(Role::Knight),
                Odds::KingsKnight => kings(Role::Knight),
                Odds::QueensBishop => queens(Role::Bishop),
                Odds::KingsBishop => kings(Role::Bishop),
                Odds::FPawn => own(Role::Pawn).find(|square| square.file() == File::F),
            };
            square
                .into_iter()
                .for_each(|square| setup.board.discard_piece_at(square));
            setup.castling_rights &= !Bitboard::from_iter(square);
        }
        Self::from_setup(setup)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn the_960_positions_differ_have_their_usual_numbers_and_survive_their_fen() {
        assert_eq!(
            [0, 518, 959].map(back_rank),
            ["BBQNNRKR", "RNBQKBNR", "RKRNNQBB"]
        );
        let fens: HashSet<String> = (0..960)
            .map(|number| History::chess960(number).fen())
            .collect();
        assert_eq!(fens.len(), 960);

        let later = History::set_up("Chess960 0", 7)
            .unwrap()
            .with_moves("e4 e5")
            .unwrap();
        assert_eq!(
            History::from_fen(&later.fen()).unwrap().position(),
            later.position()
        );
        assert!(
            History::set_up("chess960 960", 0)
                .unwrap_err()
                .to_string()
                .contains("0 to 959")
        );
    }

    #[test]
    fn a_rook_takes_its_castling_right_with_it() {
        let game = History::default().giving(
            Color::Black,
            &[Odds::QueensRook, Odds::KingsKnight, Odds::FPawn],
        );
        assert_eq!(
            game.unwrap().fen(),
            "1nbqkb1r/ppppp1pp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQk - 0 1"
        );
    }
}
