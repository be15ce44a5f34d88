//! Think times fitted to people's. `tools/fit-timing` makes `weights.bin` with these same features.

mod features;
pub mod network;

pub use features::{CLOCK_FEATURES, Clocks, FEATURES, Situation};
use foible_sdk::prelude::*;

use crate::{between, human_policy, mode, set_time};

pub(crate) struct HumanTime;

static WEIGHTS: [f32; network::WEIGHTS] = {
    let (bytes, mut weights, mut index) = (
        include_bytes!("weights.bin").as_chunks().0,
        [0.0; network::WEIGHTS],
        0,
    );
    while index < weights.len() {
        weights[index] = f32::from_le_bytes(bytes[index]);
        index += 1;
    }
    weights
};

const MOST_OF_THE_CLOCK: f64 = 0.15;
/// Nobody waits for a log-normal's far tail.
const MOST_DEVIATIONS: f64 = 3.0;
/// With no clock to watch, a long think is only a wait. This share of the imagined game is the most.
const UNTIMED_CEILING: f64 = 0.05;

impl Signal for HumanTime {
    fn about(&self) -> About {
        let about = mode(
            "human-time",
            "Thinks as long as people do, by a model fitted to Lichess games",
        )
        .writes(
            "expected-think-time",
            "The mean of the seconds that it draws from",
        )
        .fact("human-policy")
        .param(Param::number(
            "spread",
            "1 varies as much as people do; 0 always takes the mean",
            1.0,
            0.0..=2.0,
        ))
        .param(Param::number(
            "untimed",
            "With no clock, it paces itself as in a game of these seconds",
            120.0,
            1.0..=7200.0,
        ));
        let read = [
            "clock",
            "opponent-clock",
            "clock-start",
            "increment",
            "opponent-think-time",
            "rating",
        ];
        read.into_iter().fold(about, About::reads)
    }

    fn update(&self, turn: &Turn) {
        let policy: Vec<(Move, f64)> = turn
            .candidates
            .iter()
            .map(|candidate| candidate.mv)
            .zip(human_policy(turn))
            .collect();
        let situation = Situation {
            position: &turn.position,
            opponent_move: turn.opponent_move(),
            policy: &policy,
            rating: turn.signal("rating").unwrap_or(1500.0),
            clocks: clocks(turn),
        };
        let [log_mean, log_deviation] = network::forward(&WEIGHTS, &situation.features())
            .outputs
            .map(f64::from);
        // The games hold too few scrambles in the early middlegame for the model to know better.
        let affordable = MOST_OF_THE_CLOCK * situation.clocks.own + situation.clocks.increment;
        let mean = (log_mean.exp() * situation.clocks.unit()).min(affordable);
        let deviation = log_deviation.exp() * turn.number("spread");

        let mut random = turn.random();
        let normal = random.normal().clamp(-MOST_DEVIATIONS, MOST_DEVIATIONS);
        let drawn = mean * (deviation * normal - deviation.powi(2) / 2.0).exp();
        let most = match turn.signal("clock") {
            // People sit over an only move because they hate it. A bot that did would seem stuck.
            _ if policy.len() == 1 => between(random.uniform(), 0.3, 0.8),
            None => UNTIMED_CEILING * turn.number("untimed"),
            Some(_) => f64::MAX,
        };
        set_time(turn, drawn.min(most), false);
        turn.publish("expected-think-time", mean);
    }
}

fn clocks(turn: &Turn) -> Clocks {
    let start = turn
        .signal("clock-start")
        .or(turn.signal("clock"))
        .unwrap_or(turn.number("untimed"));
    let imagined = start * (1.0 - f64::from(turn.position.move_number()) / 80.0).max(0.5);
    let own = turn.signal("clock").unwrap_or(imagined);
    Clocks {
        own,
        opponent: turn.signal("opponent-clock").unwrap_or(own),
        start,
        increment: turn.signal("increment").unwrap_or(0.0),
        opponent_think_time: turn
            .signal("opponent-think-time")
            .filter(|_| turn.signal("clock").is_some()),
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    const MIDDLEGAME: &str = "r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R1BQ1RK1 w - - 0 18";

    fn expected(clock: f64, start: f64, priors: &[(&str, f64)]) -> f64 {
        let scene = Scene::fen(MIDDLEGAME)
            .priors(priors)
            .signal("clock", clock)
            .signal("clock-start", start);
        scene
            .run_both(|| signal(HumanTime))
            .signal("expected-think-time")
            .unwrap()
    }

    #[test]
    fn doubt_and_a_long_clock_both_lengthen_the_think() {
        let open = [
            ("cxd5", 0.2),
            ("Bg5", 0.2),
            ("Be3", 0.2),
            ("h3", 0.2),
            ("c5", 0.2),
        ];
        let usual = expected(400.0, 600.0, &open);
        assert!((5.0..30.0).contains(&usual), "{usual}");
        assert!(expected(400.0, 600.0, &[("cxd5", 1.0)]) < 0.7 * usual);
        assert!(
            expected(20.0, 600.0, &open) < 0.5 * usual
                && expected(40.0, 60.0, &open) < 0.25 * usual
        );
        assert!(expected(3600.0, 5400.0, &open) > 3.0 * usual);
    }

    #[test]
    fn an_only_move_comes_at_once() {
        let scene = Scene::fen("6k1/5ppp/8/8/8/8/Q4PPP/1r4K1 w - - 0 1").signal("clock", 1800.0);
        assert!((0..50).all(|seed| crate::seconds(scene.clone().seed(seed), HumanTime) < 0.8));
    }
}
