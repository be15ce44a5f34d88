//! Blundermind's four ways to set a think time.

use foible_sdk::prelude::*;

use crate::{between, mode, set_time};

pub(crate) struct InstantTime;

impl Signal for InstantTime {
    fn about(&self) -> About {
        mode("instant-time", "Moves as soon as it has chosen")
    }

    fn update(&self, turn: &Turn) {
        set_time(turn, 0.0, false);
    }
}

pub(crate) struct FixedTime;

impl Signal for FixedTime {
    fn about(&self) -> About {
        mode("fixed-time", "Takes the same time over every move").param(Param::number(
            "seconds",
            "How long each move takes",
            2.0,
            0.0..=300.0,
        ))
    }

    fn update(&self, turn: &Turn) {
        set_time(turn, turn.number("seconds"), false);
    }
}

pub(crate) struct ComplexityTime;

impl Signal for ComplexityTime {
    fn about(&self) -> About {
        mode(
            "complexity-time",
            "Thinks longer the more the engine wavers",
        )
        .reads("complexity")
        .reads("entropy")
        .param(Param::number(
            "base",
            "Seconds, before the factor",
            3.0,
            0.1..=60.0,
        ))
        .param(Param::number(
            "min",
            "The factor in the simplest position",
            0.4,
            0.0..=1.0,
        ))
        .param(Param::number(
            "max",
            "The factor in the most complex",
            2.5,
            1.0..=6.0,
        ))
    }

    fn update(&self, turn: &Turn) {
        let complexity = turn
            .signal("complexity")
            .unwrap_or((turn.signal("entropy").unwrap_or(2.0) / 4.0).min(1.0));
        set_time(
            turn,
            turn.number("base") * between(complexity, turn.number("min"), turn.number("max")),
            true,
        );
    }
}

pub(crate) struct MirrorTime;

const REMEMBERED_MOVES: usize = 6;

impl Signal for MirrorTime {
    fn about(&self) -> About {
        mode(
            "mirror-time",
            "Takes as long as the opponent did over their last six moves",
        )
        .needs(Need::Memory)
        .reads("opponent-think-time")
        .reads("entropy")
        .param(Param::number(
            "offset",
            "Percent slower than the opponent",
            0.0,
            -100.0..=100.0,
        ))
    }

    fn update(&self, turn: &Turn) {
        let earlier = turn
            .memory
            .as_chunks()
            .0
            .iter()
            .copied()
            .map(f64::from_le_bytes);
        let recent: Vec<f64> = turn
            .signal("opponent-think-time")
            .into_iter()
            .chain(earlier)
            .take(REMEMBERED_MOVES)
            .collect();
        let seconds = match recent.len() {
            0 => 7.5 * (1.0 + 0.35 * turn.signal("entropy").unwrap_or(0.0)).min(2.5),
            count => {
                recent.iter().sum::<f64>() / count as f64 * (1.0 + turn.number("offset") / 100.0)
            }
        };
        set_time(turn, seconds, true);
        turn.remember(
            recent
                .into_iter()
                .flat_map(f64::to_le_bytes)
                .collect::<Vec<u8>>(),
        );
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;
    use crate::seconds;

    #[test]
    fn instant_and_fixed_are_exact() {
        assert_eq!(
            [
                seconds(Scene::start(), InstantTime),
                seconds(Scene::start(), FixedTime)
            ],
            [0.0, 2.0]
        );
        assert_eq!(
            Scene::start().run(signal(FixedTime)).signal("loose-timing"),
            Some(0.0)
        );
    }

    #[test]
    fn complexity_spans_the_factors_and_entropy_stands_in_for_it() {
        let at = |name, value| {
            seconds(
                Scene::start().with("min", 0.5).signal(name, value),
                ComplexityTime,
            )
        };
        assert_eq!(
            [
                at("complexity", 0.0),
                at("complexity", 1.0),
                at("entropy", 2.0)
            ],
            [1.5, 7.5, 4.5]
        );
    }

    #[test]
    fn the_mirror_forgets_the_seventh_move_back() {
        assert_eq!(
            seconds(Scene::start().signal("entropy", 9.0), MirrorTime),
            18.75
        );
        let mut memory = Vec::new();
        let times = [60.0, 0.0, 0.0, 6.0, 0.0, 6.0, 0.0].map(|taken| {
            let scene = Scene::start()
                .with("offset", -50.0)
                .signal("opponent-think-time", taken);
            let outcome = scene.memory(memory.clone()).run(signal(MirrorTime));
            memory.clone_from(&outcome.memory);
            outcome.signal("think-time").unwrap()
        });
        assert_eq!([times[0], times[5], times[6]], [30.0, 6.0, 1.0]);
    }
}
