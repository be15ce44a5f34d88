use foible_sdk::prelude::*;

use crate::{modifier, modify};

pub(crate) struct ThinkLimits;

impl Signal for ThinkLimits {
    fn about(&self) -> About {
        let summary = "Bounds the think time; a loose mode also keeps to 2% of the starting clock, from 6 to 45 seconds";
        modifier("think-limits", summary)
            .reads("clock")
            .reads("clock-start")
            .reads("loose-timing")
            .param(Param::number(
                "shortest",
                "Seconds that any move but an instant one takes",
                0.2,
                0.0..=10.0,
            ))
            .param(Param::number(
                "low-clock",
                "Seconds below which the clock is low",
                30.0,
                0.0..=600.0,
            ))
            .param(Param::number(
                "low-share",
                "The share of a low clock that a move may take",
                0.08,
                0.0..=1.0,
            ))
    }

    fn update(&self, turn: &Turn) {
        let low_clock = turn
            .signal("clock")
            .filter(|&clock| clock < turn.number("low-clock"));
        let ceiling = (0.02 * turn.signal("clock-start").unwrap_or(0.0)).clamp(6.0, 45.0);
        let is_loose = turn.signal("loose-timing") != Some(0.0);
        let caps = [
            low_clock.map(|clock| clock * turn.number("low-share")),
            is_loose.then_some(ceiling),
        ];
        modify(turn, |seconds| match seconds {
            0.0 if !is_loose => 0.0,
            _ => caps
                .into_iter()
                .flatten()
                .fold(seconds, f64::min)
                .max(turn.number("shortest")),
        });
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    #[test]
    fn each_bound_holds_where_it_should() {
        for (think, loose, clock, start, expected) in [
            (60.0, 1.0, 500.0, 600.0, 12.0),
            (60.0, 1.0, 100.0, 180.0, 6.0),
            (60.0, 0.0, 100.0, 180.0, 60.0),
            (60.0, 0.0, 25.0, 180.0, 2.0),
            (0.01, 1.0, 100.0, 180.0, 0.2),
            (0.0, 0.0, 100.0, 180.0, 0.0),
        ] {
            let scene = Scene::start()
                .signal("think-time", think)
                .signal("loose-timing", loose);
            assert_eq!(
                crate::seconds(
                    scene.signal("clock", clock).signal("clock-start", start),
                    ThinkLimits
                ),
                expected
            );
        }
    }
}
