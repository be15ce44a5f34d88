//! Maia-1's input planes and policy layout. Everything is seen from the side to move.

use foible_chess::{History, is_chess960_castling};
use shakmaty::{Bitboard, Board, CastlingSide, Chess, Color, Move, Position, Role, Square};

use crate::kernels::layers::PLANES;
use crate::kernels::{Kernels, Plane};
use crate::{Prediction, unpack, weights};

const HISTORY_SLOTS: usize = 8;
const PLANES_PER_SLOT: usize = 13;

/// One of the nine networks, ready to run.
pub struct Maia1(Box<Kernels>);

impl Maia1 {
    /// Reads an lc0 weights file, or says why it is not a Maia-1 network.
    pub fn from_file(bytes: &[u8]) -> Result<Self, String> {
        let layers = unpack::layers(&weights::decode(bytes)?)?;
        Ok(Self(Box::new(Kernels::new(layers))))
    }

    /// One forward pass, with the softmax taken over `moves`, which must be legal.
    pub fn predict(&self, history: &History, moves: &[Move]) -> Result<Prediction, String> {
        let us = history.position().turn();
        let places: Vec<usize> = moves.iter().map(|&mv| policy_index(mv, us)).collect();
        let prediction = Prediction::try_from(self.0.logits(&planes(history), &places))?;
        Ok(prediction.with_chess960_castling(moves))
    }
}

pub(super) fn oriented(square: Square, us: Color) -> Square {
    us.fold_wb(square, square.flip_vertical())
}

fn planes(history: &History) -> [Plane; PLANES] {
    let position = history.position();
    let us = position.turn();
    let mut planes = [Plane::default(); PLANES];
    let mut fill = |plane: usize, squares: Bitboard, value: f32| {
        planes[plane] = Plane {
            squares: us.fold_wb(squares, squares.flip_vertical()),
            value,
        };
    };

    let filler = (history.plies() < HISTORY_SLOTS)
        .then(|| before_the_start(history))
        .flatten();
    for slot in 0..HISTORY_SLOTS {
        let ply = history.plies().checked_sub(slot);
        let Some(board) = ply
            .map(|ply| history.position_after(ply).board())
            .or(filler.as_ref())
        else {
            break;
        };
        let pieces = [us, !us]
            .into_iter()
            .flat_map(|color| Role::ALL.map(|role| role.of(color)));
        for (offset, piece) in pieces.enumerate() {
            fill(slot * PLANES_PER_SLOT + offset, board.by_piece(piece), 1.0);
        }
        if ply.is_some_and(|ply| is_repeated(history, ply)) {
            fill(slot * PLANES_PER_SLOT + 12, Bitboard::FULL, 1.0);
        }
    }

    // The network would take a right of Chess960 for a king on e1 and a rook in the corner.
    let castles = |color, side| {
        let pieces = position
            .board()
            .king_of(color)
            .zip(position.castles().rook(color, side));
        f32::from(
            pieces.is_some_and(|(king, rook)| !is_chess960_castling(Move::Castle { king, rook })),
        )
    };
    let constants = [
        castles(us, CastlingSide::QueenSide),
        castles(us, CastlingSide::KingSide),
        castles(!us, CastlingSide::QueenSide),
        castles(!us, CastlingSide::KingSide),
        f32::from(us.is_black()),
        // Unscaled: the division by 99 used in training is already in the weights.
        position.halfmoves() as f32,
        0.0,
        1.0,
    ];
    for (offset, value) in constants.into_iter().enumerate() {
        fill(
            HISTORY_SLOTS * PLANES_PER_SLOT + offset,
            Bitboard::FULL,
            value,
        );
    }
    planes
}

/// What lc0 shows for the plies before the first known position: nothing for the standard start,
/// and otherwise that position, with a double push undone if its FEN reveals one.
fn before_the_start(history: &History) -> Option<Board> {
    let (first, standard) = (history.position_after(0), Chess::default());
    if same_arrangement(first, &standard) {
        return None;
    }
    let mut board = first.board().clone();
    if let Some(crossed) = history.written_en_passant() {
        let pusher = !first.turn();
        let forward = pusher.fold_wb(8, -8);
        board.discard_piece_at(crossed.offset(forward)?);
        board.set_piece_at(crossed.offset(-forward)?, pusher.pawn());
    }
    Some(board)
}

fn same_arrangement(a: &Chess, b: &Chess) -> bool {
    a.turn() == b.turn()
        && a.board() == b.board()
        && a.castles().castling_rights() == b.castles().castling_rights()
}

/// Repetition as lc0 counts it, where even a pinned pawn's en passant makes a position differ.
fn is_repeated(history: &History, ply: usize) -> bool {
    let en_passant = |ply: usize| match ply {
        0 => history.written_en_passant(),
        _ => history.position_after(ply).pseudo_legal_ep_square(),
    };
    let position = history.position_after(ply);
    (0..ply)
        .rev()
        .take(position.halfmoves() as usize)
        .any(|earlier| {
            same_arrangement(history.position_after(earlier), position)
                && en_passant(earlier) == en_passant(ply)
        })
}

/// Castling is the king moving onto its rook, as shakmaty also has it.
fn policy_index(mv: Move, us: Color) -> usize {
    const DIRECTIONS: [(i32, i32); 8] = [
        (0, 1),
        (1, 1),
        (1, 0),
        (1, -1),
        (0, -1),
        (-1, -1),
        (-1, 0),
        (-1, 1),
    ];
    const JUMPS: [(i32, i32); 8] = [
        (1, 2),
        (2, 1),
        (2, -1),
        (1, -2),
        (-1, -2),
        (-2, -1),
        (-2, 1),
        (-1, 2),
    ];

    let (from, to) = (
        oriented(mv.from().unwrap_or(mv.to()), us),
        oriented(mv.to(), us),
    );
    let (files, ranks) = (to.file() - from.file(), to.rank() - from.rank());
    let place = |table: [(i32, i32); 8], step| table.iter().position(|&known| known == step);
    // Promotion to a knight has no plane of its own: it uses the plain pawn step.
    let promotion = [Role::Rook, Role::Bishop, Role::Queen]
        .iter()
        .position(|&role| Some(role) == mv.promotion());
    let plane = match (promotion, place(JUMPS, (files, ranks))) {
        (Some(piece), _) => 64 + 3 * (files + 1) as usize + piece,
        (None, Some(jump)) => 56 + jump,
        (None, None) => {
            7 * place(DIRECTIONS, (files.signum(), ranks.signum())).unwrap_or(0)
                + from.distance(to) as usize
                - 1
        }
    };
    64 * plane + from.to_usize()
}
