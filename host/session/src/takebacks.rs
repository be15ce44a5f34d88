//! Taking moves back, and putting them back again.

use std::time::Duration;

use shakmaty::{Color, Position};

use crate::session::{Phase, Undone};
use crate::{Session, TurnError};

impl Session {
    /// The ply that a takeback by this side would go back to, or why it would be refused.
    pub fn check_takeback(&self, side: Color) -> Result<usize, TurnError> {
        let is_own = |&ply: &usize| self.history.position_after(ply).turn() == side;
        let last = (0..self.history.plies())
            .rfind(is_own)
            .ok_or(TurnError::NothingToUndo)?;
        let allowed = self
            .bot(!side)
            .and_then(|seat| seat.player.bot().file.game.as_ref()?.takebacks);
        match allowed.map(|allowed| allowed.0 as u32) {
            Some(allowed) if self.takebacks >= allowed => Err(TurnError::NoMoreTakebacks(allowed)),
            _ => Ok(last),
        }
    }

    pub(crate) fn take_back(&mut self, side: Color, now: Duration) -> Result<(), TurnError> {
        let last = self.check_takeback(side)?;
        let had_ended = self.outcome().is_some();
        let moves = self.history.moves()[last..].to_vec();
        self.undone.push(Undone {
            moves,
            timings: self.clock.timings.split_off(last),
        });
        // An ending that came back would be saved as a second result.
        if had_ended {
            self.undone.clear();
        }
        self.history.truncate(last);
        self.takebacks += 1;
        self.verdict = None;
        self.draw_offer = None;
        self.begin_turn(now);
        Ok(())
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty() && self.outcome().is_none()
    }

    pub(crate) fn redo(&mut self, now: Duration) -> Result<(), TurnError> {
        let can_redo = self.can_redo();
        let Undone { moves, timings } = self
            .undone
            .pop_if(|_| can_redo)
            .ok_or(TurnError::NothingToRedo)?;
        for mv in moves {
            self.history.play(mv);
        }
        self.clock.timings.extend(timings);
        self.begin_turn(now);
        Ok(())
    }

    fn begin_turn(&mut self, now: Duration) {
        self.phase = Phase::Open;
        self.clock.turn_began = now;
        self.clock.stopped_at = None;
    }
}
