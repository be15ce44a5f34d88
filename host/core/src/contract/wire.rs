//! Chess in the types of the plugin contract.

use foible_chess::{History, Score, can_move};
use shakmaty::{
    Bitboard, Board, ByColor, ByRole, Chess, Color, Move, Position, Role, Setup, Square,
};

use crate::contract::wit;

/// How much of the game a plugin sees unless it asks for all of it.
const RECENT_PLIES: usize = 8;

pub fn board(position: &Chess) -> wit::Board {
    let board = position.board();
    wit::Board {
        white: board.white().0,
        black: board.black().0,
        pawns: board.pawns().0,
        knights: board.knights().0,
        bishops: board.bishops().0,
        rooks: board.rooks().0,
        queens: board.queens().0,
        kings: board.kings().0,
        castling_rooks: position.castles().castling_rights().0,
        en_passant: position.legal_ep_square().map(u8::from),
        white_to_move: position.turn().is_white(),
        halfmoves: position.halfmoves(),
        fullmoves: position.fullmoves().get(),
    }
}

/// None unless it is legal.
pub(crate) fn set_up(wire: &wit::Board) -> Option<History> {
    let roles = ByRole {
        pawn: wire.pawns,
        knight: wire.knights,
        bishop: wire.bishops,
        rook: wire.rooks,
        queen: wire.queens,
        king: wire.kings,
    };
    let colors = ByColor {
        white: wire.white,
        black: wire.black,
    };
    let setup = Setup {
        board: Board::try_from_bitboards(roles.map(Bitboard), colors.map(Bitboard)).ok()?,
        turn: Color::from_white(wire.white_to_move),
        castling_rights: Bitboard(wire.castling_rooks),
        ep_square: wire.en_passant.map(Square::try_from).transpose().ok()?,
        halfmoves: wire.halfmoves,
        fullmoves: wire.fullmoves.try_into().ok()?,
        ..Setup::empty()
    };
    History::from_setup(setup).ok()
}

pub(crate) fn legal(position: &Chess, wire: &wit::Move) -> Option<Move> {
    position
        .legal_moves()
        .into_iter()
        .find(|&mv| chess_move(mv) == *wire)
}

/// Each move once, in its order; none if any is illegal.
pub(crate) fn all_legal(position: &Chess, wires: &[wit::Move]) -> Option<Vec<Move>> {
    let (legal, mut moves) = (position.legal_moves(), Vec::new());
    for wire in wires {
        let &mv = legal.iter().find(|&&mv| chess_move(mv) == *wire)?;
        moves.extend((!moves.contains(&mv)).then_some(mv));
    }
    Some(moves)
}

fn role(role: Role) -> wit::Role {
    match role {
        Role::Pawn => wit::Role::Pawn,
        Role::Knight => wit::Role::Knight,
        Role::Bishop => wit::Role::Bishop,
        Role::Rook => wit::Role::Rook,
        Role::Queen => wit::Role::Queen,
        Role::King => wit::Role::King,
    }
}

pub fn chess_move(mv: Move) -> wit::Move {
    let origin = mv.from().unwrap_or(mv.to());
    let castled = mv
        .castling_side()
        .map(|side| Square::from_coords(side.king_to_file(), origin.rank()));
    wit::Move {
        origin: origin.into(),
        target: castled.unwrap_or(mv.to()).into(),
        role: role(mv.role()),
        capture: mv.capture().map(role),
        promotion: mv.promotion().map(role),
        castles: mv.is_castle(),
        en_passant: mv.is_en_passant(),
    }
}

pub fn score(score: Score) -> wit::Score {
    match score {
        Score::Cp(cp) => wit::Score::Cp(cp),
        Score::Mate(moves) => wit::Score::Mate(moves),
    }
}

pub fn after(history: &History, mv: Move) -> Chess {
    played(history.position(), mv)
}

pub fn played(position: &Chess, mv: Move) -> Chess {
    let mut after = position.clone();
    after.play_unchecked(mv);
    after
}

/// What the rules alone say about a move.
pub fn candidate(history: &History, mv: Move) -> wit::Candidate {
    let after = after(history, mv);
    let traits = match (after.is_check(), !can_move(&after)) {
        (true, true) => wit::Traits::CHECK | wit::Traits::CHECKMATE,
        (true, false) => wit::Traits::CHECK,
        (false, true) => wit::Traits::STALEMATE,
        (false, false) => wit::Traits::empty(),
    };
    wit::Candidate {
        move_: chess_move(mv),
        traits,
        repetitions: history.occurrences(&after).try_into().unwrap_or(u8::MAX),
        prior: 0.0,
        weight: 0.0,
        eval: None,
        loss: None,
    }
}

/// What the game alone says about a turn, for a plugin with these needs.
pub fn turn(history: &History, moves: &[Move], needs: wit::Needs) -> wit::Turn {
    let hidden = if needs.contains(wit::Needs::HISTORY) {
        0
    } else {
        history.plies().saturating_sub(RECENT_PLIES)
    };
    let shown = moves.iter().filter(|_| needs.contains(wit::Needs::BOARDS));
    wit::Turn {
        board: board(history.position()),
        start: board(history.position_after(0)),
        plies: history.plies() as u32,
        history: history.moves()[hidden..]
            .iter()
            .copied()
            .map(chess_move)
            .collect(),
        boards: shown.map(|&mv| board(&after(history, mv))).collect(),
        signals: Vec::new(),
        facts: Vec::new(),
        lines: Vec::new(),
        params: Vec::new(),
        strength: 0.0,
        memory: Vec::new(),
        game_seed: 0,
        seed: 0,
    }
}
