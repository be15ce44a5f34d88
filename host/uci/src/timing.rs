//! What a `go` command says about the clocks.

use std::time::Duration;

use foible::chess::{Bonus, History, TimeControl};
use foible::session::Report;
use shakmaty::Position;

use crate::command::GoCommand;

/// Some GUIs send a clock below zero.
fn duration(seconds: f64) -> Duration {
    Duration::from_secs_f64(seconds.max(0.0))
}

/// UCI sends neither the time control nor the opponent's think time, so both are worked out from
/// the clocks of earlier moves in the game.
#[derive(Default)]
pub(crate) struct ClockWatch {
    start: Option<Duration>,
    /// The ply of the last `go`, and the opponent's clock then.
    previous: Option<(usize, Duration)>,
}

impl ClockWatch {
    pub(crate) fn read(&mut self, go: &GoCommand, history: &History) -> Report {
        let us = history.position().turn();
        let clocks = go.clocks.map(|clock| clock.map(duration));
        // GUIs leave out an increment of zero.
        let increments = go
            .increments
            .map(|increment| duration(increment.unwrap_or(0.0)));

        let before = self.previous.filter(|(ply, _)| ply + 2 == history.plies());
        let taken = before
            .zip(clocks[!us])
            .and_then(|((_, before), now)| (before + increments[!us]).checked_sub(now));
        self.previous = clocks[!us].map(|clock| (history.plies(), clock));
        self.start = self.start.or(clocks[us]);
        let control = clocks[us].and(self.start).map(|start| TimeControl {
            start,
            per_move: increments[us],
            bonus: Bonus::Fischer,
        });
        Report {
            history: history.clone(),
            control,
            clocks,
            taken,
        }
    }
}

/// What `movetime` allows, with a margin: some GUIs forfeit an overrun.
pub(crate) fn ceiling(go: &GoCommand) -> Option<Duration> {
    go.move_time
        .filter(|_| !go.infinite)
        .map(|seconds| duration(0.9 * seconds - 0.005))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::UciCommand;

    #[test]
    fn the_control_and_the_opponents_think_time_come_from_earlier_clocks() {
        let mut watch = ClockWatch::default();
        let mut read = |moves: &str, line: &str| {
            let Some(UciCommand::Go(go)) = UciCommand::parse(line) else {
                panic!("{line}")
            };
            let report = watch.read(&go, &History::default().with_moves(moves).unwrap());
            (
                report.control.map(TimeControl::to_tag),
                report.taken.map(|taken| taken.as_millis()),
            )
        };
        assert_eq!(
            read("", "go wtime 60000 btime 60000 winc 1000 binc 1000"),
            (Some("60+1".into()), None)
        );
        assert_eq!(
            read("e4 e5", "go wtime 50000 btime 57500 winc 1000 binc 1000"),
            (Some("60+1".into()), Some(3500))
        );
        assert_eq!(
            read("e4 e5", "go wtime -5 btime 50000"),
            (Some("60+0".into()), None)
        );
        assert_eq!(read("e4 e5 Nf3 Nc6", "go"), (None, None));
    }
}
