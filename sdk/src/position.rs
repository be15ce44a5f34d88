//! A position seen from the bot's side, with attack maps.

use std::cell::OnceCell;
use std::num::NonZeroU32;
use std::ops::Not;

use shakmaty::{
    Bitboard, Board, CastlingMode, Chess, Color, File, FromSetup, Rank, Role, Setup, Square,
    attacks,
};

use crate::trail::Trail;
use crate::{Move, Pawns};

/// The bot or its opponent, whichever colour each plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The bot.
    Us,
    /// Its opponent.
    Them,
}

impl Not for Side {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Us => Self::Them,
            Self::Them => Self::Us,
        }
    }
}

/// A piece's worth in pawns: 1, 3, 3, 5 and 9, and 0 for the king.
pub const fn value(role: Role) -> i32 {
    match role {
        Role::Pawn => 1,
        Role::Knight | Role::Bishop => 3,
        Role::Rook => 5,
        Role::Queen => 9,
        Role::King => 0,
    }
}

/// A position in which [`Side::Us`] is the bot, whoever is to move.
///
/// Code written with sides and relative ranks works for both colours. Attacks are geometric: a
/// pinned piece attacks, a defended friend counts as attacked, and a ray ends at the first piece.
///
/// ```
/// # use foible_sdk::{prelude::*, testing::position};
/// let black = position("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1");
/// assert_eq!(black.king(Us), Square::E8);
/// assert_eq!(black.rank(Us, Square::E7), 2);
/// assert_eq!(black.attackers(Us, Square::F6).count(), 3);
/// ```
#[derive(Clone, Debug)]
pub struct Position {
    pub(crate) board: Board,
    pub(crate) us: Color,
    pub(crate) turn: Color,
    pub(crate) castling_rooks: Bitboard,
    pub(crate) en_passant: Option<Square>,
    pub(crate) halfmoves: u32,
    pub(crate) fullmoves: u32,
    pub(crate) trail: Trail,
    pub(crate) attack_maps: [OnceCell<AttackMap>; 2],
}

/// Every square's number of attackers in binary: plane n holds bit n of all 64 counts.
#[derive(Clone, Debug, Default)]
pub(crate) struct AttackMap([Bitboard; 5]);

impl AttackMap {
    fn add(&mut self, mut carry: Bitboard) {
        for plane in &mut self.0 {
            (*plane, carry) = (*plane ^ carry, *plane & carry);
            if carry.is_empty() {
                break;
            }
        }
    }
}

impl Position {
    /// Views a shakmaty position from the side of `us`.
    pub fn from_chess(chess: &Chess, us: Color) -> Self {
        use shakmaty::Position as _;
        Self {
            board: chess.board().clone(),
            us,
            turn: chess.turn(),
            castling_rooks: chess.castles().castling_rights(),
            en_passant: chess.legal_ep_square(),
            halfmoves: chess.halfmoves(),
            fullmoves: chess.fullmoves().get(),
            trail: Trail::UNKNOWN,
            attack_maps: Default::default(),
        }
    }

    /// The position after a legal move of the side to move.
    pub fn after(&self, mv: Move) -> Self {
        let (mover, mut board) = (self.turn, self.board.clone());
        let on_home_rank = |file| Square::from_coords(file, mv.from.rank());
        board.discard_piece_at(mv.from);
        if mv.en_passant {
            board.discard_piece_at(on_home_rank(mv.to.file()));
        } else if mv.castles {
            // In Chess960 the rook may start anywhere, even where the king ends.
            let rooks = self.castling_rooks & mover.backrank();
            let (rook, beside) = match mv.to.file() {
                File::G => (rooks.last(), File::F),
                _ => (rooks.first(), File::D),
            };
            rook.into_iter()
                .for_each(|rook| board.discard_piece_at(rook));
            board.set_piece_at(on_home_rank(beside), mover.rook());
        }
        board.set_piece_at(mv.to, mv.promotion.unwrap_or(mv.role).of(mover));
        let forfeited = if mv.role == Role::King {
            mover.backrank().into()
        } else {
            Bitboard::from(mv.from)
        };
        let double_push = mv.role == Role::Pawn && mv.from.distance(mv.to) == 2;
        Self {
            board,
            us: self.us,
            turn: !mover,
            castling_rooks: (self.castling_rooks & !forfeited).without(mv.to),
            en_passant: mv.from.offset(mover.fold_wb(8, -8)).filter(|_| double_push),
            halfmoves: if mv.role == Role::Pawn || mv.capture.is_some() {
                0
            } else {
                self.halfmoves + 1
            },
            fullmoves: self.fullmoves + u32::from(mover.is_black()),
            trail: self.trail.then(mv),
            attack_maps: Default::default(),
        }
    }

    /// The pieces, for whatever shakmaty can do with them.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The colour that `side` plays.
    pub fn color(&self, side: Side) -> Color {
        if side == Side::Us { self.us } else { !self.us }
    }

    /// Whose move it is.
    pub fn to_move(&self) -> Side {
        if self.turn == self.us {
            Side::Us
        } else {
            Side::Them
        }
    }

    /// The move number, from 1.
    pub fn move_number(&self) -> u32 {
        self.fullmoves
    }

    /// Plies since the last capture or pawn move.
    pub fn halfmoves(&self) -> u32 {
        self.halfmoves
    }

    /// Every occupied square.
    pub fn occupied(&self) -> Bitboard {
        self.board.occupied()
    }

    /// All of a side's pieces, pawns and king included.
    pub fn men(&self, side: Side) -> Bitboard {
        self.board.by_color(self.color(side))
    }

    /// A side's pieces of one kind.
    pub fn pieces(&self, side: Side, role: Role) -> Bitboard {
        self.men(side) & self.board.by_role(role)
    }

    /// A side's knights and bishops.
    pub fn minors(&self, side: Side) -> Bitboard {
        self.men(side) & (self.board.knights() | self.board.bishops())
    }

    /// A side's knights, bishops, rooks and queens.
    pub fn officers(&self, side: Side) -> Bitboard {
        self.men(side) & !self.board.pawns() & !self.board.kings()
    }

    /// A side's pawn structure.
    pub fn pawns(&self, side: Side) -> Pawns {
        Pawns::new(
            self.color(side),
            self.pieces(side, Role::Pawn),
            self.pieces(!side, Role::Pawn),
        )
    }

    /// Where a side's king stands.
    pub fn king(&self, side: Side) -> Square {
        self.board
            .king_of(self.color(side))
            .expect("the host sends only legal positions")
    }

    /// The block of up to nine squares centred on a side's king.
    pub fn king_zone(&self, side: Side) -> Bitboard {
        let king = self.king(side);
        attacks::king_attacks(king).with(king)
    }

    /// A side's rooks that may still castle.
    pub fn castling_rooks(&self, side: Side) -> Bitboard {
        self.castling_rooks & self.men(side)
    }

    /// The total [`value`] of a side's pieces.
    pub fn material(&self, side: Side) -> i32 {
        Role::ALL
            .into_iter()
            .map(|role| value(role) * self.pieces(side, role).count() as i32)
            .sum()
    }

    /// A square's rank from 1 to 8, counted from a side's own back rank.
    pub fn rank(&self, side: Side, square: Square) -> u32 {
        self.color(side).relative_rank(square.rank()).to_u32() + 1
    }

    /// The squares on the given ranks, counted as in [`rank`](Self::rank). Ranks off the board are empty.
    pub fn ranks(&self, side: Side, ranks: std::ops::RangeInclusive<u32>) -> Bitboard {
        ((*ranks.start()).max(1)..=(*ranks.end()).min(8))
            .map(|rank| Bitboard::from_rank(self.color(side).relative_rank(Rank::new(rank - 1))))
            .fold(Bitboard::EMPTY, |all, rank| all | rank)
    }

    /// The squares attacked by whatever stands on `square`.
    pub fn attacks_from(&self, square: Square) -> Bitboard {
        self.board.attacks_from(square)
    }

    /// A side's pieces that attack `square`.
    pub fn attackers(&self, side: Side, square: Square) -> Bitboard {
        self.board
            .attacks_to(square, self.color(side), self.occupied())
    }

    /// Every square that a side attacks.
    pub fn attacked(&self, side: Side) -> Bitboard {
        self.attack_map(side)
            .0
            .iter()
            .fold(Bitboard::EMPTY, |all, &plane| all | plane)
    }

    /// A side's attacks on `squares`, counting each attacker of each square.
    pub fn attack_count(&self, side: Side, squares: Bitboard) -> u32 {
        self.attack_map(side)
            .0
            .iter()
            .enumerate()
            .map(|(bit, &plane)| ((plane & squares).count() as u32) << bit)
            .sum()
    }

    fn attack_map(&self, side: Side) -> &AttackMap {
        self.attack_maps[side as usize].get_or_init(|| {
            let mut map = AttackMap::default();
            for half in self.pawns(side).attacks_by_direction() {
                map.add(half);
            }
            for square in self.men(side) & !self.board.pawns() {
                map.add(self.attacks_from(square));
            }
            map
        })
    }

    /// A side's pieces, other than the king, that are attacked and undefended.
    pub fn hanging(&self, side: Side) -> Bitboard {
        self.men(side) & !self.board.kings() & self.attacked(!side) & !self.attacked(side)
    }

    /// The empty squares in a side's own half that it does not attack.
    pub fn weak_squares(&self, side: Side) -> Bitboard {
        self.ranks(side, 1..=4) & !self.occupied() & !self.attacked(side)
    }

    /// A side's pawns one or two ranks ahead of its king, within one file of it.
    pub fn pawn_shield(&self, side: Side) -> Bitboard {
        let (rank, zone) = (self.rank(side, self.king(side)), self.king_zone(side));
        self.pieces(side, Role::Pawn)
            & (zone | zone.shift(self.color(side).fold_wb(8, -8)))
            & self.ranks(side, rank + 1..=8)
    }

    /// Whether a side's king is attacked.
    pub fn in_check(&self, side: Side) -> bool {
        self.attackers(!side, self.king(side)).any()
    }

    /// The position with `side` to move, for generating legal moves and playing them.
    ///
    /// If it is not that side's turn, the other side passes; that gives `None` when it is in check.
    pub fn to_chess(&self, side: Side) -> Option<Chess> {
        let setup = Setup {
            board: self.board.clone(),
            turn: self.color(side),
            castling_rights: self.castling_rooks,
            ep_square: self.en_passant.filter(|_| side == self.to_move()),
            halfmoves: self.halfmoves,
            fullmoves: NonZeroU32::new(self.fullmoves).unwrap_or(NonZeroU32::MIN),
            ..Setup::empty()
        };
        let mode = CastlingMode::detect(&setup);
        Chess::from_setup(setup, mode).ok()
    }

    /// The legal moves of the side to move.
    pub fn legal_moves(&self) -> Vec<Move> {
        let moves = self
            .to_chess(self.to_move())
            .map(|chess| shakmaty::Position::legal_moves(&chess));
        moves.into_iter().flatten().map(Move::from).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::Side::{Them, Us};
    use super::*;
    use crate::testing::position;

    const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

    #[test]
    fn attack_maps_agree_with_counting_each_square() {
        for fen in [
            KIWIPETE,
            "7k/8/2N1N3/1N1Q1N2/2R1R3/1NBQBN2/2N1N3/K7 b - - 0 1",
        ] {
            let position = position(fen);
            for (side, square) in [Us, Them]
                .into_iter()
                .flat_map(|side| Square::ALL.map(|square| (side, square)))
            {
                let attackers = position.attackers(side, square);
                assert_eq!(
                    position.attack_count(side, square.into()),
                    attackers.count() as u32,
                    "{fen} {square}"
                );
                assert_eq!(position.attacked(side).contains(square), attackers.any());
            }
        }
    }

    #[test]
    fn playing_a_move_agrees_with_shakmaty() {
        use shakmaty::EnPassantMode::Legal;
        use shakmaty::Position as _;
        let mut random = crate::Random::new(1);
        let chess960 = "1r3kr1/pppppppp/8/8/8/8/PPPPPPPP/1R3KR1 w GBgb - 0 1";
        for fen in [KIWIPETE, chess960].repeat(40) {
            let mut chess = position(fen).to_chess(Us).unwrap();
            while !chess.is_game_over() && chess.fullmoves().get() < 30 {
                let (before, legal) = (
                    Position::from_chess(&chess, chess.turn()),
                    chess.legal_moves(),
                );
                for &mv in &legal {
                    let ours = before.after(mv.into()).to_chess(Them).unwrap();
                    assert_eq!(
                        ours.to_setup(Legal),
                        chess.clone().play(mv).unwrap().to_setup(Legal),
                        "{mv}"
                    );
                }
                chess.play_unchecked(legal[random.bits() as usize % legal.len()]);
            }
        }
    }

    #[test]
    fn ranks_count_from_each_sides_own_end() {
        let position = position(KIWIPETE);
        assert_eq!(
            position.ranks(Them, 0..=1),
            Bitboard::from_rank(Rank::Eighth)
        );
        assert_eq!(
            position.ranks(Us, 8..=10),
            Bitboard::from_rank(Rank::Eighth)
        );
    }

    #[test]
    fn a_side_in_check_cannot_pass() {
        let position = position("4k3/8/8/8/8/8/4r3/4K3 w - - 0 1");
        assert!(position.to_chess(Us).is_some());
        assert!(position.to_chess(Them).is_none());
    }
}
