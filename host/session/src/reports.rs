//! Follows a server or a GUI, whose word on the board and the clocks is final.

use std::time::Duration;

use foible_chess::History;

use crate::clock::{Timing, whole_milliseconds};
use crate::session::Phase;
use crate::{Report, Session};

/// How many plies both games begin with. None if they start from different positions.
fn shared_plies(a: &History, b: &History) -> Option<usize> {
    let most = a.plies().min(b.plies());
    (0..=most)
        .rev()
        .find(|&plies| a.fingerprint_after(plies) == b.fingerprint_after(plies))
}

impl Session {
    pub(crate) fn take_report(&mut self, report: Report, now: Duration) {
        let Report {
            history,
            control,
            clocks,
            taken,
        } = report;
        let shared = shared_plies(&self.history, &history);
        let goes_on = shared == Some(self.history.plies());
        let new_plies = history.plies() - shared.unwrap_or(0);

        if !goes_on || new_plies > 0 {
            self.phase = Phase::Open;
            self.draw_offer = None;
            self.clock.turn_began = now;
        }
        // Anything but the opponent's reply starts another game, as far as a result goes.
        if !goes_on || new_plies > 1 || new_plies == 1 && self.bot(self.turn()).is_some() {
            self.standing.moves_needed = None;
            self.standing.has_counted = false;
        }

        self.history = history;
        self.conditions.control = control;
        self.clock.reported = Some(clocks);
        self.clock.timings.truncate(shared.unwrap_or(0));
        self.clock
            .timings
            .resize(self.history.plies(), Timing::default());
        let clock = clocks[!self.turn()];
        if let Some((last, taken)) = self.clock.timings.last_mut().zip(taken) {
            *last = Timing {
                taken: Some(whole_milliseconds(taken)),
                clock,
            };
        }
    }
}
