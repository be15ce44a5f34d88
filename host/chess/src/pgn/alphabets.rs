//! The letters that score sheets use for the pieces.

use std::borrow::Cow;

use shakmaty::{Chess, Move};

use crate::text::excerpt;
use crate::{MoveError, parse_move};

const ENGLISH_LETTERS: [&str; 5] = ["K", "Q", "R", "B", "N"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Alphabet {
    pub language: &'static str,
    /// King, queen, rook, bishop and knight.
    letters: [&'static str; 5],
    /// Whether `Dxe4` may be a pawn's move. Where it is a queen's, that would be another game.
    has_capital_files: bool,
}

impl Alphabet {
    /// PGN's own.
    pub(crate) const ENGLISH: Self = Self::of("English", ENGLISH_LETTERS);

    /// Each also stands for the languages that share its letters.
    pub(crate) const OTHERS: [Self; 13] = [
        Self {
            has_capital_files: true,
            ..Self::ENGLISH
        },
        Self::of("German", ["K", "D", "T", "L", "S"]),
        Self::of("French", ["R", "D", "T", "F", "C"]),
        Self::of("Spanish", ["R", "D", "T", "A", "C"]),
        Self::of("Portuguese", ["R", "D", "T", "B", "C"]),
        Self::of("Dutch", ["K", "D", "T", "L", "P"]),
        Self::of("Polish", ["K", "H", "W", "G", "S"]),
        Self::of("Czech", ["K", "D", "V", "S", "J"]),
        Self::of("Hungarian", ["K", "V", "B", "F", "H"]),
        Self::of("Finnish", ["K", "D", "T", "L", "R"]),
        Self::of("Romanian", ["R", "D", "T", "N", "C"]),
        Self::of("Turkish", ["Ş", "V", "K", "F", "A"]),
        Self::of("Russian", ["Кр", "Ф", "Л", "С", "К"]),
    ];

    const fn of(language: &'static str, letters: [&'static str; 5]) -> Self {
        Self {
            language,
            letters,
            has_capital_files: false,
        }
    }

    pub(crate) fn parse(&self, position: &Chess, text: &str) -> Result<Move, MoveError> {
        let as_written = || excerpt(text, 40);
        let english = self
            .translate(text)
            .ok_or_else(|| MoveError::Unreadable(as_written()))?;
        parse_move(position, &english).map_err(|error| match error {
            MoveError::Illegal { side, number, .. } => MoveError::Illegal {
                text: as_written(),
                side,
                number,
            },
            other => other,
        })
    }

    /// None if it starts with a capital that is no piece of this alphabet.
    fn translate<'a>(&self, text: &'a str) -> Option<Cow<'a, str>> {
        if self.letters == ENGLISH_LETTERS {
            let is_capital_file = text.starts_with(['A', 'C', 'D', 'E', 'F', 'G', 'H']);
            return (self.has_capital_files || !is_capital_file).then_some(text.into());
        }
        let pairs = || self.letters.into_iter().zip(ENGLISH_LETTERS);
        if let Some((rest, piece)) =
            pairs().find_map(|(own, piece)| Some((text.strip_prefix(own)?, piece)))
        {
            return Some(format!("{piece}{rest}").into());
        }
        let is_castling = text.starts_with('O');
        if text.starts_with(char::is_uppercase) && !is_castling {
            return None;
        }
        let promotion =
            pairs().find_map(|(own, piece)| Some(format!("{}{piece}", text.strip_suffix(own)?)));
        Some(promotion.map_or(text.into(), Cow::Owned))
    }
}
