//! How much of its clock a bot may spend on one move.

use std::time::Duration;

/// For a move to reach a program on the same machine.
pub const LOCAL_LAG: Duration = Duration::from_millis(50);
/// Without a time control's own count, the game is assumed to last this many more moves.
const MOVES_LEFT: f64 = 20.0;
/// Pauses leave this many seconds on the clock, and the lag of this many moves.
const RESERVE: (f64, f64) = (3.0, 100.0);
/// The share of the rest that one pause may take: with a full clock, and with a low one.
const SHARES: (f64, f64) = (0.25, 0.08);
const LOW_CLOCK: f64 = 30.0;

/// All in seconds. A clock at or below zero, which some GUIs send, leaves no time at all.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    pub clock: f64,
    pub increment: f64,
    pub moves_to_go: Option<f64>,
    /// What every move costs, however quick.
    pub lag: f64,
}

impl Pace {
    /// How long the searches may take.
    pub(crate) fn search_time(self) -> Duration {
        self.part_of(
            self.clock - self.lag,
            1.0 / self.moves_to_go().unwrap_or(MOVES_LEFT),
        )
    }

    /// The longest pause after which the bot can still play out a long game.
    pub(crate) fn longest_pause(self) -> Duration {
        // An increment pays for the lag.
        let reserve = RESERVE.0 + RESERVE.1 * (self.lag - self.increment).max(0.0);
        let share = if self.clock < LOW_CLOCK {
            SHARES.1
        } else {
            SHARES.0
        };
        self.part_of(
            self.clock - reserve,
            share.min(2.0 / self.moves_to_go().unwrap_or(1.0)),
        )
    }

    fn moves_to_go(self) -> Option<f64> {
        self.moves_to_go.filter(|&moves| moves >= 1.0)
    }

    fn part_of(self, usable: f64, share: f64) -> Duration {
        // The increment arrives only after the move, so it cannot stretch a nearly empty clock.
        let seconds = (usable * share + 0.75 * self.increment.max(0.0)).min(usable / 2.0);
        Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pace(clock: f64, increment: f64, moves_to_go: Option<f64>) -> Pace {
        Pace {
            clock,
            increment,
            moves_to_go,
            lag: LOCAL_LAG.as_secs_f64(),
        }
    }

    #[test]
    fn a_search_never_takes_more_than_half_the_clock() {
        assert_eq!(pace(-0.03, 0.1, None).search_time(), Duration::ZERO);
        assert_eq!(pace(1.05, 30.0, None).search_time().as_millis(), 500);
        assert_eq!(pace(10.05, 0.0, Some(1.0)).search_time().as_millis(), 5000);
        assert_eq!(pace(20.05, 0.0, Some(0.0)).search_time().as_millis(), 1000);
    }

    #[test]
    fn a_bot_that_always_pauses_its_longest_lasts_200_moves_on_one_minute() {
        let left = (0..200).fold(60.0, |clock, _| {
            clock
                - pace(clock, 0.0, None)
                    .longest_pause()
                    .as_secs_f64()
                    .max(LOCAL_LAG.as_secs_f64())
        });
        assert!((0.0..3.0).contains(&left), "{left}");
    }
}
