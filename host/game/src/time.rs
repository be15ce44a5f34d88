//! How much of its clock a bot may spend on one move.

use std::time::Duration;

/// Seconds kept back for the move to reach the other side.
const LAG: f64 = 0.05;
/// Without a time control's own count, the game is assumed to last this many more moves.
const MOVES_LEFT: f64 = 20.0;

/// All in seconds. A clock at or below zero, which some GUIs send, leaves no time at all.
pub fn time_for_move(clock: f64, increment: f64, moves_to_go: Option<f64>) -> Duration {
    let usable = (clock - LAG).max(0.0);
    let moves_left = moves_to_go.filter(|&moves| moves >= 1.0).unwrap_or(MOVES_LEFT);
    // The increment arrives only after the move, so it cannot stretch a nearly empty clock.
    let seconds = (usable / moves_left + 0.75 * increment.max(0.0)).min(usable / 2.0);
    Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_never_takes_more_than_half_the_clock() {
        assert_eq!(time_for_move(-0.03, 0.1, None), Duration::ZERO);
        assert_eq!(time_for_move(1.05, 30.0, None).as_millis(), 500);
        assert_eq!(time_for_move(10.05, 0.0, Some(1.0)).as_millis(), 5000);
        assert_eq!(time_for_move(20.05, 0.0, Some(0.0)).as_millis(), 1000);
    }
}
