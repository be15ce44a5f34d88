//! What a script can ask of a position.

use std::rc::Rc;

use foible_sdk::Pawns;
use foible_sdk::prelude::*;
use rhai::Array;

use super::Words;
use crate::values::{Play, optional};

type Board = Rc<Position>;
/// A usage, a meaning and the answer.
type Table<F> = [(&'static str, &'static str, F)];

const BY_SIDE: &Table<fn(&Position, Side) -> Bitboard> = &[
    (
        "position.pieces(side)",
        "All its pieces, pawns and king included",
        Position::men,
    ),
    (
        "position.minors(side)",
        "Its knights and bishops",
        Position::minors,
    ),
    (
        "position.officers(side)",
        "Its knights, bishops, rooks and queens",
        Position::officers,
    ),
    (
        "position.attacked(side)",
        "Every square that it attacks or defends, even with a pinned piece",
        Position::attacked,
    ),
    (
        "position.hanging(side)",
        "Its pieces that are attacked and undefended",
        Position::hanging,
    ),
    (
        "position.weak_squares(side)",
        "The empty squares in its half that it does not attack",
        Position::weak_squares,
    ),
    (
        "position.king_zone(side)",
        "Its king's square and those around it",
        Position::king_zone,
    ),
    (
        "position.pawn_shield(side)",
        "Its pawns one or two ranks in front of its king",
        Position::pawn_shield,
    ),
    (
        "position.castling_rooks(side)",
        "Its rooks that may still castle",
        Position::castling_rooks,
    ),
];

const PAWN_SETS: &Table<fn(Pawns) -> Bitboard> = &[
    ("pawns.squares", "Where they stand", Pawns::squares),
    (
        "pawns.passed",
        "Those that no enemy pawn can stop",
        Pawns::passed,
    ),
    (
        "pawns.isolated",
        "Those with none on a file beside them",
        Pawns::isolated,
    ),
    (
        "pawns.connected",
        "Those with a neighbour within one rank",
        Pawns::connected,
    ),
    (
        "pawns.attacks",
        "The squares that they attack",
        Pawns::attacks,
    ),
    (
        "pawns.attack_span",
        "The squares that they could attack by advancing",
        Pawns::attack_span,
    ),
    (
        "pawns.files",
        "The whole files that they stand on",
        Pawns::files,
    ),
];

const PAWN_COUNTS: &Table<fn(Pawns) -> u32> = &[
    (
        "pawns.doubled",
        "How many there are beyond the first on each file",
        Pawns::doubled,
    ),
    (
        "pawns.islands",
        "How many runs of files they stand on",
        Pawns::islands,
    ),
    (
        "pawns.weaknesses",
        "Islands, doubled pawns and isolated pawns together",
        Pawns::weaknesses,
    ),
];

pub(crate) fn add_words(words: &mut Words) {
    words.topic("Positions");
    for &(usage, meaning, answer) in BY_SIDE {
        words.function(usage, meaning, move |board: Board, side: Side| {
            answer(&board, side)
        });
    }
    words.function(
        "position.pieces(side, piece)",
        "Its pieces of one kind",
        |board: Board, side: Side, role: Role| board.pieces(side, role),
    );
    words.function(
        "position.occupied",
        "Every square with a piece",
        |board: Board| board.occupied(),
    );
    words.function(
        "position.piece_at(square)",
        "The kind of piece there, or nothing",
        |board: Board, square: Square| optional(board.board().role_at(square)),
    );
    words.function(
        "position.king(side)",
        "Its king's square",
        |board: Board, side: Side| board.king(side),
    );
    words.function(
        "position.in_check(side)",
        "Whether its king is attacked",
        |board: Board, side: Side| board.in_check(side),
    );
    words.function(
        "position.material(side)",
        "The value of its pieces, in pawns",
        |board: Board, side: Side| i64::from(board.material(side)),
    );
    words.function(
        "position.attackers(side, square)",
        "Its pieces that attack or defend the square",
        |board: Board, side: Side, square: Square| board.attackers(side, square),
    );
    words.function(
        "position.attacks_from(square)",
        "What the piece on that square attacks",
        |board: Board, square: Square| board.attacks_from(square),
    );
    words.function(
        "position.attack_count(side, squares)",
        "Its attacks on those squares, counting each attacker of each",
        |board: Board, side: Side, squares: Bitboard| i64::from(board.attack_count(side, squares)),
    );
    words.function(
        "position.exchange(side, square)",
        "The pawns' worth that it wins by starting to capture there",
        |board: Board, side: Side, square: Square| i64::from(board.exchange(side, square)),
    );
    words.function(
        "position.at_risk(side)",
        "The most that it loses by an exchange on one of its pieces",
        |board: Board, side: Side| i64::from(board.at_risk(side)),
    );
    words.function("position.to_move", "Whose move it is", |board: Board| {
        board.to_move()
    });
    words.function("position.move_number", "From 1", |board: Board| {
        i64::from(board.move_number())
    });
    words.function(
        "position.halfmoves",
        "Plies since the last capture or pawn move",
        |board: Board| i64::from(board.halfmoves()),
    );
    words.function(
        "position.legal_moves",
        "A list of them, for the side to move",
        |board: Board| {
            board
                .legal_moves()
                .into_iter()
                .map(|mv| Play::new(&board, mv).value())
                .collect::<Array>()
        },
    );
    words.function(
        "position.pawns(side)",
        "Its pawn structure",
        |board: Board, side: Side| board.pawns(side),
    );

    words.topic("Pawn structure");
    for &(usage, meaning, answer) in PAWN_SETS {
        words.function(usage, meaning, answer);
    }
    for &(usage, meaning, answer) in PAWN_COUNTS {
        words.function(usage, meaning, move |pawns: Pawns| i64::from(answer(pawns)));
    }
}
