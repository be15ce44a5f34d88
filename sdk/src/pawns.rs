//! Pawn structure.

use shakmaty::{Bitboard, Color, File};

/// One side's pawns, from [`Position::pawns`](crate::Position::pawns).
///
/// ```
/// # use foible_sdk::{prelude::*, testing::position};
/// let pawns = position("4k3/7p/8/P7/P7/8/5PP1/4K3 w - - 0 1").pawns(Us);
/// assert_eq!((pawns.islands(), pawns.doubled()), (2, 1));
/// assert_eq!(pawns.isolated(), Bitboard::from(Square::A4).with(Square::A5));
/// assert!(pawns.passed().contains(Square::F2) && !pawns.passed().contains(Square::G2));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Pawns {
    color: Color,
    own: Bitboard,
    enemy: Bitboard,
}

fn west(squares: Bitboard) -> Bitboard {
    (squares & !Bitboard::from_file(File::A)).shift(-1)
}

fn east(squares: Bitboard) -> Bitboard {
    (squares & !Bitboard::from_file(File::H)).shift(1)
}

fn beside(squares: Bitboard) -> Bitboard {
    west(squares) | east(squares)
}

fn step(color: Color, squares: Bitboard) -> Bitboard {
    squares.shift(color.fold_wb(8, -8))
}

/// Every square that pawns of `color` on `squares` have yet to cross.
fn ahead(color: Color, squares: Bitboard) -> Bitboard {
    [8, 16, 32]
        .into_iter()
        .fold(step(color, squares), |span, by| {
            span | span.shift(color.fold_wb(by, -by))
        })
}

impl Pawns {
    pub(crate) fn new(color: Color, own: Bitboard, enemy: Bitboard) -> Self {
        Self { color, own, enemy }
    }

    /// Where they stand.
    pub fn squares(self) -> Bitboard {
        self.own
    }

    pub(crate) fn attacks_by_direction(self) -> [Bitboard; 2] {
        let advanced = step(self.color, self.own);
        [west(advanced), east(advanced)]
    }

    /// The squares that they attack now.
    pub fn attacks(self) -> Bitboard {
        beside(step(self.color, self.own))
    }

    /// The squares that they attack now or could attack by advancing.
    pub fn attack_span(self) -> Bitboard {
        beside(ahead(self.color, self.own))
    }

    /// The whole files that they stand on.
    pub fn files(self) -> Bitboard {
        self.own | ahead(Color::White, self.own) | ahead(Color::Black, self.own)
    }

    /// Those with no enemy pawn further ahead on their own or an adjacent file.
    pub fn passed(self) -> Bitboard {
        let blocked = ahead(!self.color, self.enemy);
        self.own & !(blocked | beside(blocked))
    }

    /// Those with no friendly pawn on an adjacent file.
    pub fn isolated(self) -> Bitboard {
        self.own & !beside(self.files())
    }

    /// Those with a friendly pawn on an adjacent file, at most one rank away.
    pub fn connected(self) -> Bitboard {
        self.own & beside(self.own | self.own.shift(8) | self.own.shift(-8))
    }

    /// How many share a file with another, not counting the first on each file.
    pub fn doubled(self) -> u32 {
        (self.own & ahead(self.color, self.own)).count() as u32
    }

    /// Islands, doubled pawns and isolated pawns together.
    pub fn weaknesses(self) -> u32 {
        self.islands() + self.doubled() + self.isolated().count() as u32
    }

    /// How many runs of adjacent files they occupy.
    pub fn islands(self) -> u32 {
        let files = self.files();
        (files & !east(files)).count() as u32 / 8
    }
}
