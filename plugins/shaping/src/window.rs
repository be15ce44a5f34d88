use foible_sdk::prelude::*;

pub(crate) struct QualityWindow;

pub(crate) struct Luck;

/// Points by which each step of Luck slides the window.
const POINTS_PER_STEP: f64 = 4.0;
const NARROWEST: f64 = 5.0;

fn whole_moves(default: bool) -> Param {
    Param::flag(
        "whole-moves",
        "A move that the window only touches keeps all its weight, not just the part inside",
        default,
    )
}

impl Stage for QualityWindow {
    fn about(&self) -> About {
        About::new(
            "quality-window",
            "Lays the moves along 0 to 100, rarest first and each as wide as its share, and keeps a band",
        )
        .param(Param::number("low", "Raise it to cut the rare tail", 0.0, 0.0..=100.0))
        .param(Param::number("high", "Lower it to cut the popular moves", 100.0, 0.0..=100.0))
        .param(Param::number("shift", "Taken off `high`; give it a curve for time pressure", 0.0, 0.0..=100.0))
        .param(whole_moves(true))
    }

    fn weigh(&self, turn: &Turn, weights: &mut [f64]) {
        keep_band(
            weights,
            turn.number("low"),
            turn.number("high") - turn.number("shift"),
            turn.flag("whole-moves"),
        );
    }
}

impl Stage for Luck {
    fn about(&self) -> About {
        About::new(
            "luck",
            "Slides the quality window 4 points a step: a bad day loses the obvious moves, a good day the rare ones",
        )
        .poles("Good day", "Bad day")
        // With whole moves, even the worst day spares any move likelier than 20%.
        .param(whole_moves(false))
    }

    fn weigh(&self, turn: &Turn, weights: &mut [f64]) {
        let shift = -POINTS_PER_STEP * turn.strength;
        keep_band(weights, shift, 100.0 + shift, turn.flag("whole-moves"));
    }
}

fn keep_band(weights: &mut [f64], low: f64, high: f64, whole_moves: bool) {
    let low = low.clamp(0.0, 100.0 - NARROWEST) / 100.0;
    let high = (high / 100.0).clamp((low + NARROWEST / 100.0).min(1.0), 1.0);
    weights::normalise(weights);
    let mut start = 0.0;
    for index in weights::ranking(weights).into_iter().rev() {
        let (width, end) = (weights[index], start + weights[index]);
        let inside = (end.min(high) - start.max(low)).max(0.0);
        // Rounding must not let a move in that only abuts the window.
        weights[index] = if !whole_moves {
            inside
        } else if inside > width * 1e-9 {
            width
        } else {
            0.0
        };
        start = end;
    }
    weights::normalise(weights);
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    /// Along the line: c4 from 0 to 10, d4 to 40, e4 to 100.
    fn scene() -> Scene {
        Scene::start().priors(&[("e4", 0.6), ("d4", 0.3), ("c4", 0.1)])
    }

    #[test]
    fn the_window_keeps_the_moves_that_it_overlaps() {
        for (low, high, kept) in [
            (0.0, 100.0, "c2c4 d2d4 e2e4"),
            (10.0, 100.0, "d2d4 e2e4"),
            (0.0, 40.0, "c2c4 d2d4"),
            (20.0, 0.0, "d2d4"),
            (100.0, 100.0, "e2e4"),
        ] {
            assert_eq!(
                scene()
                    .with("low", low)
                    .with("high", high)
                    .run_both(|| stage(QualityWindow))
                    .positive(),
                kept
            );
        }
    }

    #[test]
    fn positive_luck_is_a_bad_day() {
        let (bad, good) = (
            scene().run_both(|| stage(Luck)),
            scene().strength(-5.0).run_both(|| stage(Luck)),
        );
        assert!((bad.value("e4") - 0.5).abs() < 1e-12 && (bad.value("c4") - 0.125).abs() < 1e-12);
        assert!((good.value("e4") - 0.75).abs() < 1e-12 && good.value("c4") == 0.0);
        assert!(
            (scene()
                .with("whole-moves", true)
                .run_both(|| stage(Luck))
                .value("e4")
                - 0.6)
                .abs()
                < 1e-12
        );
    }
}
