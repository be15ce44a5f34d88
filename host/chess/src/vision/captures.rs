//! What either side could legally take, whoever's turn it is.

use shakmaty::{Bitboard, Board, Chess, Color, Position, Role, Square};

/// In pawns, with the king above all.
pub(crate) fn value(role: Role) -> i32 {
    [1, 3, 3, 5, 9, 100][role as usize - 1]
}

/// A board, seen with one side about to capture.
#[derive(Clone)]
pub(crate) struct Scene {
    pub board: Board,
    pub side: Color,
    /// Where `side` may capture en passant.
    en_passant: Option<Square>,
    /// A check that `side` has just given. It will have been answered before `side` can capture.
    answered: Bitboard,
}

pub(crate) struct Capture {
    pub from: Square,
    /// The victim's value, and that of a promotion.
    gain: i32,
    lands: Square,
    /// With the other side about to capture.
    after: Scene,
}

impl Scene {
    pub(crate) fn of(position: &Chess, side: Color) -> Self {
        let is_to_move = position.turn() == side;
        Self {
            board: position.board().clone(),
            side,
            en_passant: position.legal_ep_square().filter(|_| is_to_move),
            answered: if is_to_move {
                Bitboard::EMPTY
            } else {
                position.checkers()
            },
        }
    }

    /// The same board for the other side, as it would defend against this one.
    pub(crate) fn defence(&self) -> Self {
        Self {
            side: !self.side,
            en_passant: None,
            ..self.clone()
        }
    }

    pub(crate) fn without(&self, square: Square) -> Self {
        let mut scene = self.clone();
        scene.board.discard_piece_at(square);
        scene
    }

    pub(crate) fn worth(&self, square: Square) -> i32 {
        self.board.role_at(square).map_or(0, value)
    }

    fn attackers(&self, square: Square) -> Bitboard {
        self.board
            .attacks_to(square, self.side, self.board.occupied())
    }

    /// None if it leaves the capturer's own king in check.
    fn capture(&self, from: Square, victim: Square, lands: Square) -> Option<Capture> {
        let (role, mut after) = (self.board.role_at(from)?, self.defence());
        let promotes = role == Role::Pawn && lands.rank() == (!self.side).backrank();
        let becomes = if promotes { Role::Queen } else { role };
        after.board.discard_piece_at(from);
        after.board.discard_piece_at(victim);
        after.board.set_piece_at(lands, becomes.of(self.side));
        after.answered.discard(from);

        let king = after.board.king_of(self.side)?;
        let is_king_safe = after.attackers(king).is_subset(if role == Role::King {
            Bitboard::EMPTY
        } else {
            after.answered
        });
        is_king_safe.then(|| Capture {
            from,
            gain: self.worth(victim) + value(becomes) - value(role),
            lands,
            after,
        })
    }

    /// The legal captures of whatever stands on a square, or would stand there; the cheapest piece first.
    pub(crate) fn captures(&self, victim: Square) -> Vec<Capture> {
        let direct = self
            .attackers(victim)
            .into_iter()
            .map(|from| (from, victim));
        let passed = self
            .en_passant
            .filter(|square| square.offset(self.side.fold_wb(-8, 8)) == Some(victim));
        let in_passing = passed.into_iter().flat_map(|lands| {
            (self.attackers(lands) & self.board.pawns())
                .into_iter()
                .map(move |from| (from, lands))
        });
        let mut captures: Vec<Capture> = direct
            .chain(in_passing)
            .filter_map(|(from, lands)| self.capture(from, victim, lands))
            .collect();
        captures.sort_by_key(|capture| (self.board.role_at(capture.from), capture.from));
        captures
    }

    /// The most that `side` wins by starting to capture on a square. It is never negative.
    pub(crate) fn exchange(&self, victim: Square) -> i32 {
        self.captures(victim)
            .iter()
            .map(Capture::net)
            .max()
            .unwrap_or(0)
            .max(0)
    }

    /// Whether the piece on `attacker` really threatens the one on `target`: it gives check, or can
    /// take it, and that one is worth more or cannot be avenged.
    pub(crate) fn threatens(&self, attacker: Square, target: Square) -> bool {
        match self
            .board
            .piece_at(target)
            .filter(|piece| piece.color != self.side)
        {
            None => false,
            Some(piece) if piece.role == Role::King => self.attackers(target).contains(attacker),
            Some(_) => self
                .captures(target)
                .iter()
                .filter(|capture| capture.from == attacker)
                .any(|capture| {
                    self.worth(target) > self.worth(attacker) || capture.recaptures().is_empty()
                }),
        }
    }
}

impl Capture {
    pub(crate) fn recaptures(&self) -> Vec<Self> {
        self.after.captures(self.lands)
    }

    /// Once each side has gone on taking with its cheapest piece, for as long as that pays.
    fn net(&self) -> i32 {
        self.gain - self.recaptures().first().map_or(0, Self::net).max(0)
    }
}
