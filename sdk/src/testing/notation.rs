//! Positions and moves as tests write them.

use shakmaty::fen::Fen;
use shakmaty::san::SanPlus;
use shakmaty::uci::UciMove;
use shakmaty::{CastlingMode, Chess, EnPassantMode, FromSetup, Position as _, Setup};

use crate::Position;

/// The position of a FEN, with the side to move as the bot.
#[track_caller]
pub fn position(fen: &str) -> Position {
    let chess = parse_fen(fen);
    Position::from_chess(&chess, chess.turn())
}

#[track_caller]
pub(super) fn parse_fen(fen: &str) -> Chess {
    match fen.parse::<Fen>() {
        Ok(fen) => legal(fen.into_setup()),
        Err(error) => panic!("\"{fen}\": {error}"),
    }
}

#[track_caller]
fn legal(setup: Setup) -> Chess {
    let mode = CastlingMode::detect(&setup);
    match Chess::from_setup(setup, mode) {
        Ok(chess) => chess,
        Err(error) => panic!("{error}"),
    }
}

#[track_caller]
pub(super) fn parse_move(chess: &Chess, text: &str) -> shakmaty::Move {
    let uci = text
        .parse::<UciMove>()
        .ok()
        .and_then(|uci| uci.to_move(chess).ok());
    match uci.or_else(|| text.parse::<SanPlus>().ok()?.san.to_move(chess).ok()) {
        Some(mv) => mv,
        None => panic!("\"{text}\" is not a legal move here"),
    }
}

pub(super) fn mirror(chess: &Chess) -> Chess {
    legal(chess.to_setup(EnPassantMode::Legal).into_mirrored())
}
