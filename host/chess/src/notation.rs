//! Moves as text.

use shakmaty::san::{San, SanError, SanPlus};
use shakmaty::uci::UciMove;
use shakmaty::{Chess, File, Move, Position};

use crate::text::excerpt;

#[derive(Debug, thiserror::Error)]
pub enum MoveError {
    #[error("\"{0}\" is not a move; write it like Nf3 or g1f3")]
    Unreadable(String),
    #[error("illegal move \"{text}\" for {side} at move {number}")]
    Illegal {
        text: String,
        side: &'static str,
        number: u32,
    },
    #[error("\"{text}\" could mean {meanings}")]
    Ambiguous { text: String, meanings: String },
}

/// The UCI spelling. Castling is the king's two-square move, or from the squares that only Chess960
/// has, king takes rook.
pub fn uci(mv: Move) -> UciMove {
    match is_chess960_castling(mv) {
        true => UciMove::from_chess960(mv),
        false => UciMove::from_standard(mv),
    }
}

/// Whether it castles from squares that standard chess does not have.
pub fn is_chess960_castling(mv: Move) -> bool {
    matches!(mv, Move::Castle { king, rook } if king.file() != File::E || !matches!(rook.file(), File::A | File::H))
}

/// The SAN of a legal move, with its check or mate sign.
pub fn san(position: &Chess, mv: Move) -> String {
    SanPlus::from_move(position.clone(), mv).to_string()
}

/// The legal move that UCI text names. Castling may also be written as king takes rook.
pub fn parse_uci(position: &Chess, text: &str) -> Option<Move> {
    UciMove::from_ascii(text.as_bytes())
        .ok()?
        .to_move(position)
        .ok()
}

/// Reads UCI or SAN as people type it: `0-0`, `nf3`, `e2-e4`, `Ng1-f3`, `ed5`, `e8q`, `Nf3!?`.
/// Fails when the text names no legal move, or more than one.
pub fn parse_move(position: &Chess, text: &str) -> Result<Move, MoveError> {
    let bare = text.trim().trim_end_matches(['!', '?', '+', '#']);
    let strict = San::from_ascii(bare.as_bytes()).map(|san| san.to_move(position));
    if let Some(mv) = parse_uci(position, bare).or(strict.clone().ok().and_then(Result::ok)) {
        return Ok(mv);
    }

    let wanted = loosely(bare);
    let fits = |mv: &Move| {
        let long = format!("{}{}", mv.role().upper_char(), uci(*mv));
        let spellings = [
            San::from_move(position, *mv).to_string(),
            uci(*mv).to_string(),
            long,
        ];
        match &strict {
            Ok(Err(SanError::AmbiguousSan)) => {
                San::from_ascii(bare.as_bytes()).is_ok_and(|san| san.matches(*mv))
            }
            // "Bc4" must never become the pawn capture "bxc4".
            _ if bare.starts_with('B') && spellings[0].starts_with('b') => {
                loosely(&spellings[1]) == wanted
            }
            _ => spellings
                .iter()
                .map(|spelling| loosely(spelling))
                .any(|spelling| {
                    spelling == wanted
                        || (mv.is_promotion() && spelling[..spelling.len() - 1] == wanted)
                }),
        }
    };
    let text = excerpt(text, 40);
    match position
        .legal_moves()
        .into_iter()
        .filter(fits)
        .collect::<Vec<_>>()
        .as_slice()
    {
        [] if strict.is_err() && !looks_like_a_move(&wanted) => Err(MoveError::Unreadable(text)),
        [] => {
            let side = position.turn().fold_wb("White", "Black");
            Err(MoveError::Illegal {
                text,
                side,
                number: position.fullmoves().get(),
            })
        }
        [only] => Ok(*only),
        several => {
            let meanings = several
                .iter()
                .map(|&mv| san(position, mv))
                .collect::<Vec<_>>()
                .join(" or ");
            Err(MoveError::Ambiguous { text, meanings })
        }
    }
}

fn loosely(text: &str) -> String {
    text.to_lowercase()
        .replace('0', "o")
        .replace(['x', '-', '=', ':'], "")
}

fn looks_like_a_move(loose: &str) -> bool {
    let has_square = loose
        .as_bytes()
        .windows(2)
        .any(|pair| matches!(pair, [b'a'..=b'h', b'1'..=b'8']));
    (has_square && loose.len() <= 6) || loose == "oo" || loose == "ooo"
}

/// What stands before the next move on a score sheet: `3.` or `3...`.
pub fn move_number(position: &Chess) -> String {
    format!(
        "{}{}",
        position.fullmoves(),
        position.turn().fold_wb(".", "...")
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::History;

    fn read(text: &str) -> Result<String, String> {
        let game = History::from_fen("4k3/P7/8/8/2p5/1P6/8/RN2KN1R w KQ - 0 9").unwrap();
        parse_move(game.position(), text)
            .map(|mv| uci(mv).to_string())
            .map_err(|error| error.to_string())
    }

    #[test]
    fn moves_read_as_people_type_them() {
        for (text, expected) in [
            ("Nc3", "b1c3"),
            ("nc3!?", "b1c3"),
            ("B1-C3", "b1c3"),
            ("Nb1-c3", "b1c3"),
            ("bc4", "b3c4"),
            ("a8q", "a7a8q"),
            ("a8=N", "a7a8n"),
            ("Nbd2", "b1d2"),
        ] {
            assert_eq!(read(text).as_deref(), Ok(expected), "{text}");
        }
        let game = History::from_fen("4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1").unwrap();
        for text in ["O-O", "0-0", "o-o", "e1g1", "e1h1"] {
            assert_eq!(
                uci(parse_move(game.position(), text).unwrap()).to_string(),
                "e1g1"
            );
        }
    }

    #[test]
    fn a_wrong_move_is_named() {
        assert_eq!(
            read("e2e4").unwrap_err(),
            "illegal move \"e2e4\" for White at move 9"
        );
        assert!(read("Bc4").unwrap_err().starts_with("illegal move"));
        assert!(read("Nd2").unwrap_err().contains("Nbd2 or Nfd2"));
        assert!(read("a8").unwrap_err().contains("a8=Q+"));
        assert!(read("hello").unwrap_err().contains("is not a move"));
        assert!(read("").is_err() && read("0000").is_err());
    }
}
