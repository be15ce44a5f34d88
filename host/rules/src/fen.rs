//! FEN, with each way of being illegal named.

use foible_text::excerpt;
use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess, Color, PositionErrorKinds as Kinds, Setup, Square};

/// Far beyond any game, and within what every Stockfish accepts.
const MAX_COUNTER: u32 = 10_000;

#[derive(Debug, thiserror::Error)]
#[error("illegal FEN \"{fen}\": {cause}")]
pub struct FenError {
    fen: String,
    cause: String,
}

/// The position, and the en passant square as written even if no capture is possible.
pub(crate) fn parse(text: &str) -> Result<(Chess, Option<Square>), FenError> {
    let error = |cause: String| FenError { fen: excerpt(text, 120), cause };
    let fields = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let fen = Fen::from_ascii(fields.as_bytes()).map_err(|cause| error(cause.to_string()))?;
    let setup = fen.as_setup().clone();
    if setup.halfmoves.max(setup.fullmoves.get()) > MAX_COUNTER {
        return Err(error(format!("a move counter is above {MAX_COUNTER}")));
    }
    match fen.into_position(CastlingMode::Standard) {
        Ok(position) => Ok((position, setup.ep_square)),
        Err(illegal) => Err(error(causes(illegal.kinds(), &setup))),
    }
}

fn causes(kinds: Kinds, setup: &Setup) -> String {
    let kingless =
        Color::ALL.into_iter().filter(|&color| (setup.board.kings() & setup.board.by_color(color)).is_empty());
    let others = [
        (Kinds::TOO_MANY_KINGS, "a side has more than one king"),
        (Kinds::PAWNS_ON_BACKRANK, "a pawn stands on the first or last rank"),
        (Kinds::INVALID_CASTLING_RIGHTS, "a castling right lacks its king or rook on the standard starting square"),
        (Kinds::INVALID_EP_SQUARE, "no pawn can just have crossed the en passant square"),
        (Kinds::OPPOSITE_CHECK, "the side that is not to move is in check"),
        (Kinds::IMPOSSIBLE_CHECK, "no move could have given this check"),
        (Kinds::TOO_MUCH_MATERIAL, "a side has more men than promotions could give it"),
        (Kinds::VARIANT, "it belongs to a chess variant"),
    ];
    kingless
        .map(|color| format!("the {color} king is missing"))
        .chain(others.into_iter().filter(|(kind, _)| kinds.contains(*kind)).map(|(_, cause)| cause.to_owned()))
        .collect::<Vec<_>>()
        .join("; ")
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn each_defect_is_named() {
        for (fen, cause) in [
            ("8/8/8/3k4/8/8/4P3/8 w - - 0 1", "the white king is missing"),
            ("4k3/8/8/8/8/8/8/4K3 w K - 0 1", "castling right"),
            ("4k3/4R3/8/8/8/8/8/4K3 w - - 0 1", "not to move is in check"),
            ("4k2P/8/8/8/8/8/8/4K3 w - - 0 1", "first or last rank"),
            ("4k3/8/8/8/8/8/8/4K3 w - e6 0 1", "en passant"),
            ("4k3/8/8/8/8/8/8/4K3 w - - 0 4000000000", "move counter"),
            ("4k3/8/8 w - - 0 1", "board"),
            ("", "fen"),
        ] {
            let message = parse(fen).unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
    }

    #[test]
    fn counters_and_tidy_spacing_are_optional() {
        assert!(parse("  4k3/8/8/8/8/8/8/4K3\tb - -\r\n").is_ok());
    }
}
