//! What a `go` command says about the clocks.

use std::time::Duration;

use foible_bot::Clocks;
use foible_game::Pace;
use foible_rules::History;
use shakmaty::Position;

use crate::command::Go;

/// UCI sends neither the time control nor the opponent's think time, so both are worked out from
/// the clocks of earlier moves in the game.
#[derive(Default)]
pub(crate) struct ClockWatch {
    start: Option<f64>,
    /// The ply of the last `go`, and the opponent's clock then.
    previous: Option<(usize, f64)>,
}

impl ClockWatch {
    pub(crate) fn read(&mut self, go: &Go, history: &History) -> Clocks {
        let us = history.position().turn();
        let [own, opponent] = [us, !us].map(|side| go.clocks[side].map(|seconds| seconds.max(0.0)));
        let before = self.previous.filter(|(ply, _)| ply + 2 == history.plies()).map(|(_, clock)| clock);
        let spent = before.zip(opponent).map(|(before, now)| before + go.increments[!us].unwrap_or(0.0) - now);
        self.previous = opponent.map(|clock| (history.plies(), clock));
        self.start = self.start.or(own);
        Clocks {
            own,
            opponent,
            start: own.and(self.start),
            // GUIs leave out an increment of zero.
            increment: own.map(|_| go.increments[us].unwrap_or(0.0).max(0.0)),
            opponent_think_time: spent.filter(|&seconds| seconds >= 0.0),
        }
    }
}

pub(crate) fn pace(go: &Go, clocks: Clocks, lag: f64) -> Option<Pace> {
    let increment = clocks.increment.unwrap_or(0.0);
    let pace = Pace { clock: clocks.own?, increment, moves_to_go: go.moves_to_go, lag };
    (!go.infinite).then_some(pace)
}

/// What `movetime` allows, with a margin: some GUIs forfeit an overrun.
pub(crate) fn ceiling(go: &Go) -> Option<Duration> {
    go.move_time.filter(|_| !go.infinite).map(|seconds| Duration::from_secs_f64((0.9 * seconds - 0.005).max(0.0)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::command::Command;

    #[test]
    fn the_start_and_the_opponents_pace_come_from_earlier_moves() {
        let mut watch = ClockWatch::default();
        let mut read = |moves: &str, line: &str| {
            let Some(Command::Go(go)) = Command::parse(line) else { panic!("not a go") };
            watch.read(&go, &History::default().with_moves(moves).unwrap())
        };
        assert_eq!(read("", "go wtime 60000 btime 60000 binc 1000").opponent_think_time, None);
        let second = read("e4 e5", "go wtime 58000 btime 57000 binc 1000");
        assert_eq!((second.start, second.increment, second.opponent_think_time), (Some(60.0), Some(0.0), Some(4.0)));
        assert_eq!(read("e4 e5 Nf3 Nc6", "go depth 1"), Clocks::default());
    }
}
