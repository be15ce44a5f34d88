//! FEN, with each way of being illegal named.

use shakmaty::fen::Fen;
use shakmaty::{
    Bitboard, Castles, CastlingMode, Chess, Color, File, Piece, Position, PositionError,
    PositionErrorKinds as Kinds, Rank, Role, Setup, Square,
};

use crate::text::excerpt;

/// Far beyond any game, and within what every Stockfish accepts.
const MAX_COUNTER: u32 = 10_000;

#[derive(Debug, thiserror::Error)]
#[error("illegal FEN \"{fen}\": {cause}")]
pub struct FenError {
    fen: String,
    cause: String,
}

impl FenError {
    pub(crate) fn new(fen: &str, cause: impl ToString) -> Self {
        Self {
            fen: excerpt(fen, 120),
            cause: cause.to_string(),
        }
    }
}

/// In Chess960 it names the castling rooks by their files, so that it cannot pass for standard chess.
pub(crate) fn write(position: &Chess) -> String {
    let fen = Fen::from_position(position, shakmaty::EnPassantMode::Legal).to_string();
    let rights = position.castles().castling_rights();
    if position.castles().mode().is_standard() || rights.is_empty() {
        return fen;
    }
    let files = |side: Color| {
        (rights & side.backrank())
            .into_iter()
            .rev()
            .map(|rook| rook.file())
    };
    let files: String = files(Color::White)
        .map(File::upper_char)
        .chain(files(Color::Black).map(File::char))
        .collect();
    let mut fields: Vec<&str> = fen.split(' ').collect();
    fields[2] = &files;
    fields.join(" ")
}

/// Which games a FEN may start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    /// Standard chess, unless the FEN itself shows Chess960.
    Either,
    Chess960,
}

/// The position, and the en passant square as written even if no capture is possible.
///
/// Board editors leave castling rights and en passant squares behind, so impossible ones are dropped.
pub(crate) fn parse(text: &str, rules: Rules) -> Result<(Chess, Option<Square>), FenError> {
    let error = |cause: String| FenError::new(text, cause);
    let fields: Vec<&str> = text.split_whitespace().collect();
    let fen =
        Fen::from_ascii(fields.join(" ").as_bytes()).map_err(|cause| error(cause.to_string()))?;
    let setup = fen.as_setup().clone();
    if setup.halfmoves.max(setup.fullmoves.get()) > MAX_COUNTER {
        return Err(error(format!("a move counter is above {MAX_COUNTER}")));
    }

    let mode = match (rules, shows_chess960(&setup, fields.get(2).unwrap_or(&"-"))) {
        (Rules::Chess960, _) | (Rules::Either, true) => CastlingMode::Chess960,
        _ => CastlingMode::Standard,
    };
    let position: Chess = fen
        .into_position(mode)
        .or_else(PositionError::ignore_invalid_castling_rights)
        .or_else(PositionError::ignore_invalid_ep_square)
        .map_err(|illegal| error(causes(illegal.kinds(), &setup)))?;
    let en_passant = position.maybe_ep_square();
    Ok((position, en_passant))
}

/// Whether its castling rights make sense in Chess960 alone, and are no mere leftover: they name
/// the rooks' files, or the pieces stand in a shuffled starting array.
fn shows_chess960(setup: &Setup, rights: &str) -> bool {
    let is_valid_in = |mode| Castles::from_setup(setup, mode).is_ok();
    let names_files = rights.contains(|letter| matches!(letter, 'a'..='h' | 'A'..='H'));
    let is_mirrored = |file: File| {
        let [white, black] = [Rank::First, Rank::Eighth]
            .map(|rank| setup.board.piece_at(Square::from_coords(file, rank)));
        white.is_some_and(|Piece { role, color }| {
            color.is_white() && black == Some(role.of(Color::Black))
        })
    };
    let pawn_ranks = Bitboard::from(Rank::Second) | Bitboard::from(Rank::Seventh);
    let is_a_start =
        File::ALL.into_iter().all(is_mirrored) && setup.board.by_role(Role::Pawn) == pawn_ranks;
    (names_files || is_a_start)
        && !is_valid_in(CastlingMode::Standard)
        && is_valid_in(CastlingMode::Chess960)
}

fn causes(kinds: Kinds, setup: &Setup) -> String {
    let kingless = Color::ALL
        .into_iter()
        .filter(|&color| (setup.board.kings() & setup.board.by_color(color)).is_empty());
    let others = [
        (Kinds::TOO_MANY_KINGS, "a side has more than one king"),
        (
            Kinds::PAWNS_ON_BACKRANK,
            "a pawn stands on the first or last rank",
        ),
        (
            Kinds::OPPOSITE_CHECK,
            "the side that is not to move is in check",
        ),
        (
            Kinds::IMPOSSIBLE_CHECK,
            "no move could have given this check",
        ),
        (
            Kinds::TOO_MUCH_MATERIAL,
            "a side has more pieces than promotions could give it",
        ),
        (Kinds::VARIANT, "it belongs to a chess variant"),
    ];
    kingless
        .map(|color| format!("the {color} king is missing"))
        .chain(
            others
                .into_iter()
                .filter(|(kind, _)| kinds.contains(*kind))
                .map(|(_, cause)| cause.to_owned()),
        )
        .collect::<Vec<_>>()
        .join("; ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::History;

    fn parse(text: &str) -> Result<History, FenError> {
        History::from_fen(text)
    }

    #[test]
    fn impossible_rights_are_dropped_and_the_rest_kept() {
        for (written, meant) in [
            (
                "4k3/8/8/8/8/8/4P3/4K2R w KQkq - 0 1",
                "4k3/8/8/8/8/8/4P3/4K2R w K - 0 1",
            ),
            (
                "r3k3/8/8/8/8/8/8/R2K3R w KQq - 0 1",
                "r3k3/8/8/8/8/8/8/R2K3R w q - 0 1",
            ),
            (
                "4k3/8/8/8/8/8/8/4K2R w Kk e6 0 1",
                "4k3/8/8/8/8/8/8/4K2R w K - 0 1",
            ),
        ] {
            let history = parse(written).unwrap();
            assert_eq!(
                (history.fen().as_str(), history.written_en_passant()),
                (meant, None)
            );
        }
    }

    #[test]
    fn chess960_is_never_taken_for_a_board_with_leftover_rights() {
        for rights in ["HFhf", "KQkq"] {
            let fen = format!("bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w {rights} - 0 1");
            assert!(parse(&fen).unwrap().is_chess960());
        }
    }

    #[test]
    fn each_defect_is_named() {
        for (fen, cause) in [
            ("8/8/8/3k4/8/8/4P3/8 w - - 0 1", "the white king is missing"),
            ("4k3/4R3/8/8/8/8/8/4K3 w - - 0 1", "not to move is in check"),
            ("4k2P/8/8/8/8/8/8/4K3 w - - 0 1", "first or last rank"),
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
