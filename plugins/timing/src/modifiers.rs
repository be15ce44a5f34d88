//! What makes a mode's pace uneven.

use foible_sdk::prelude::*;

use crate::{between, entropy, human_policy, modifier, modify};

pub(crate) struct Blink;

impl Signal for Blink {
    fn about(&self) -> About {
        modifier(
            "blink",
            "Plays a forced or obvious move in 0.2 to 0.5 seconds",
        )
        .fact("human-policy")
        .param(Param::number(
            "entropy",
            "A move is obvious below this many bits of doubt",
            0.5,
            0.0..=4.0,
        ))
    }

    fn update(&self, turn: &Turn) {
        if entropy(human_policy(turn).into_iter()) < turn.number("entropy") {
            modify(turn, |seconds| {
                seconds.min(between(turn.random().uniform(), 0.2, 0.5))
            });
        }
    }
}

pub(crate) struct ClockMirror;

impl Signal for ClockMirror {
    fn about(&self) -> About {
        modifier(
            "clock-mirror",
            "Speeds up when the opponent is well behind on the clock",
        )
        .reads("clock")
        .reads("opponent-clock")
        .param(Param::number(
            "below",
            "The share of the bot's clock that theirs must be under",
            0.6,
            0.0..=1.0,
        ))
        .param(Param::number(
            "factor",
            "What the think time is multiplied by",
            0.5,
            0.0..=1.0,
        ))
    }

    fn update(&self, turn: &Turn) {
        let clocks = turn.signal("clock").zip(turn.signal("opponent-clock"));
        if clocks.is_some_and(|(own, opponent)| opponent < turn.number("below") * own) {
            modify(turn, |seconds| seconds * turn.number("factor"));
        }
    }
}

pub(crate) struct Reconsider;

impl Signal for Reconsider {
    fn about(&self) -> About {
        modifier(
            "reconsider",
            "Now and then takes 1.5 to 2.5 times as long, as if changing its mind",
        )
        .param(Param::number("chance", "How often", 0.15, 0.0..=1.0))
    }

    fn update(&self, turn: &Turn) {
        let mut random = turn.random();
        if random.chance(turn.number("chance")) {
            modify(turn, |seconds| {
                seconds * between(random.uniform(), 1.5, 2.5)
            });
        }
    }
}

pub(crate) struct Jitter;

impl Signal for Jitter {
    fn about(&self) -> About {
        modifier("jitter", "Varies each think time a little").param(Param::number(
            "spread",
            "The largest share added or taken off",
            0.2,
            0.0..=1.0,
        ))
    }

    fn update(&self, turn: &Turn) {
        modify(turn, |seconds| {
            seconds * (1.0 + turn.number("spread") * between(turn.random().uniform(), -1.0, 1.0))
        });
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;
    use crate::seconds;

    fn thinking() -> Scene {
        Scene::start().signal("think-time", 10.0)
    }

    #[test]
    fn only_an_obvious_move_gets_a_blink() {
        assert!((0.2..0.5).contains(&seconds(
            thinking().priors(&[("e4", 0.95), ("d4", 0.05)]),
            Blink
        )));
        assert_eq!(
            thinking()
                .priors(&[("e4", 0.8), ("d4", 0.2)])
                .run(signal(Blink))
                .signal("think-time"),
            None
        );
    }

    #[test]
    fn it_presses_an_opponent_who_is_short_of_time() {
        let against = |clock| {
            thinking()
                .signal("clock", 100.0)
                .signal("opponent-clock", clock)
                .run(signal(ClockMirror))
        };
        assert_eq!(
            [59.0, 60.0].map(|clock| against(clock).signal("think-time")),
            [Some(5.0), None]
        );
    }

    #[test]
    fn pauses_and_jitter_keep_to_their_rates_and_ranges() {
        let outcomes = (0..1000).map(|seed| thinking().seed(seed).run(signal(Reconsider)));
        let pauses: Vec<f64> = outcomes
            .filter_map(|outcome| outcome.signal("think-time"))
            .collect();
        assert!(
            (120..180).contains(&pauses.len())
                && pauses.iter().all(|pause| (15.0..25.0).contains(pause))
        );
        let mut times: Vec<f64> = (0..200)
            .map(|seed| seconds(thinking().seed(seed), Jitter))
            .collect();
        times.sort_by(f64::total_cmp);
        assert!((8.0..8.2).contains(&times[0]) && (11.8..12.0).contains(&times[199]));
    }
}
