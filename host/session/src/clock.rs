//! What a game's clocks are made of.

use std::time::Duration;

use shakmaty::ByColor;

/// Of one move, in whole milliseconds so that a PGN holds it exactly. A given move has neither.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Timing {
    pub taken: Option<Duration>,
    /// What the move left on the mover's clock.
    pub clock: Option<Duration>,
}

pub(crate) fn whole_milliseconds(time: Duration) -> Duration {
    Duration::from_millis(time.as_millis() as u64)
}

pub(crate) struct GameClock {
    /// One for each ply.
    pub timings: Vec<Timing>,
    pub turn_began: Duration,
    /// When the game ended, if the board does not show it.
    pub stopped_at: Option<Duration>,
    /// The word of a server or a GUI, which replaces the session's own sums.
    pub reported: Option<ByColor<Option<Duration>>>,
}

impl GameClock {
    pub(crate) fn new(given_plies: usize, now: Duration) -> Self {
        Self {
            timings: vec![Timing::default(); given_plies],
            turn_began: now,
            stopped_at: None,
            reported: None,
        }
    }

    /// Whether at least this many of the last moves were played here, and not given.
    pub(crate) fn has_timed(&self, plies: usize) -> bool {
        self.timings
            .iter()
            .rev()
            .nth(plies - 1)
            .is_some_and(|timing| timing.taken.is_some())
    }

    pub(crate) fn time_taken(&self, now: Duration) -> Duration {
        self.stopped_at
            .unwrap_or(now)
            .saturating_sub(self.turn_began)
    }
}
