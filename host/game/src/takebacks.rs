//! Taking moves back, and putting them back again.

use shakmaty::{Color, Move, Position};

use crate::game::Timing;
use crate::{Game, TurnError};

/// What one takeback removed.
pub(crate) struct Undone {
    moves: Vec<Move>,
    timings: Vec<Timing>,
}

impl Game {
    /// The ply of the move that [`undo`](Self::undo) would go back to.
    ///
    /// # Errors
    ///
    /// When that side has not moved yet, or the bot allows no more takebacks.
    pub fn check_undo(&self, side: Color) -> Result<usize, TurnError> {
        let last = (0..self.history.plies()).rev().find(|&ply| self.history.position_after(ply).turn() == side);
        let last = last.ok_or(TurnError::NothingToUndo)?;
        let allowed = self.bot(!side).and_then(|bot| bot.player().bot().file.game.as_ref()?.takebacks);
        let used_up = allowed.map(|allowed| allowed.0 as u32).filter(|&allowed| self.takebacks >= allowed);
        used_up.map_or(Ok(last), |allowed| Err(TurnError::NoMoreTakebacks(allowed)))
    }

    /// Takes back a side's last move and any reply to it, with the time that they took.
    ///
    /// # Errors
    ///
    /// As [`check_undo`](Self::check_undo).
    pub fn undo(&mut self, side: Color) -> Result<(), TurnError> {
        let (last, had_ended) = (self.check_undo(side)?, self.outcome().is_some());
        let moves = self.history.moves()[last..].to_vec();
        let timings = self.timings.split_off(self.timings.len().saturating_sub(moves.len()));
        // An ending that came back would be saved as a second result.
        self.undone.extend((!had_ended).then_some(Undone { moves, timings }));
        self.undone.retain(|_| !had_ended);
        self.history.truncate(last);
        (self.verdict, self.draw_offer, self.turn_began) = (None, None, self.table.time.now());
        self.takebacks += 1;
        Ok(())
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty() && self.outcome().is_none()
    }

    /// Restores what the last takeback removed, clocks included.
    ///
    /// # Errors
    ///
    /// When there has been a move or an ending since.
    pub fn redo(&mut self) -> Result<(), TurnError> {
        let can_redo = self.can_redo();
        let Undone { moves, timings } = self.undone.pop_if(|_| can_redo).ok_or(TurnError::NothingToRedo)?;
        moves.into_iter().for_each(|mv| self.history.play(mv));
        self.timings.extend(timings);
        self.turn_began = self.table.time.now();
        Ok(())
    }
}
