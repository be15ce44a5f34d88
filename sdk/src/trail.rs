//! How a position was reached from the turn's own, so that a question about it keeps the game's past.

use crate::Move;

/// It is copied with every position, so it is short. Further away, a position has no past.
const LONGEST: usize = 6;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Trail(Option<[Option<Move>; LONGEST]>);

impl Trail {
    pub(crate) const UNKNOWN: Self = Self(None);
    pub(crate) const HERE: Self = Self(Some([None; LONGEST]));

    pub(crate) fn then(self, mv: Move) -> Self {
        Self(self.0.and_then(|mut moves| {
            *moves.iter_mut().find(|slot| slot.is_none())? = Some(mv);
            Some(moves)
        }))
    }

    pub(crate) fn moves(self) -> Option<impl Iterator<Item = Move>> {
        Some(self.0?.into_iter().flatten())
    }
}
