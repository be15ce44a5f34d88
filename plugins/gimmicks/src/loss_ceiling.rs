use foible_sdk::prelude::*;

pub(crate) struct LossCeiling;

/// The ceiling at which a uniform choice loses as many centipawns a move as that rating is reckoned to.
const CEILINGS: [(f64, f64); 8] = [
    (400.0, 1050.0),
    (800.0, 520.0),
    (1200.0, 350.0),
    (1600.0, 230.0),
    (2000.0, 150.0),
    (2400.0, 90.0),
    (2800.0, 50.0),
    (3600.0, 0.0),
];

impl Stage for LossCeiling {
    fn about(&self) -> About {
        About::new(
            "loss-ceiling",
            "Makes equal all remaining moves within the rating's ceiling of the best of them, and drops the rest",
        )
        .needs(Need::Eval)
        .attribute("foible:every-move", "true")
        .reads("rating")
        .writes("loss-ceiling", "The ceiling in centipawns: 1050 at 400, 350 at 1200, 150 at 2000, 0 at 3600")
        .param(Param::number("scale", "Multiplies the rating's ceiling", 1.0, 0.0..=10.0))
    }

    fn weigh(&self, turn: &Turn, weights: &mut [f64]) {
        let ceiling = turn.number("scale") * crate::by_rating(turn, &CEILINGS);
        turn.publish("loss-ceiling", ceiling);
        let remaining = |candidate: &Candidate| {
            candidate
                .eval
                .filter(|_| candidate.weight > 0.0)
                .map(Score::centipawns)
        };
        let Some(best) = turn
            .candidates
            .iter()
            .filter_map(remaining)
            .reduce(f64::max)
        else {
            return;
        };
        for candidate in &turn.candidates {
            weights[candidate.index] = remaining(candidate)
                .is_some_and(|eval| best - eval <= ceiling)
                .into();
        }
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    fn scene() -> Scene {
        let evals = [
            ("e4", Score::Cp(50)),
            ("d4", Score::Cp(0)),
            ("g4", Score::Cp(-300)),
            ("f3", Score::Cp(-1000)),
        ];
        Scene::start().evals(&evals, Score::Mate(-3))
    }

    #[test]
    fn the_ceiling_falls_from_400_to_nothing_at_3600() {
        for (rating, kept) in [
            (200.0, "d2d4 e2e4 f2f3 g2g4"),
            (1200.0, "d2d4 e2e4 g2g4"),
            (1201.0, "d2d4 e2e4"),
            (2800.0, "d2d4 e2e4"),
            (3600.0, "e2e4"),
        ] {
            assert_eq!(
                scene()
                    .signal("rating", rating)
                    .run_both(|| stage(LossCeiling))
                    .positive(),
                kept
            );
        }
    }

    #[test]
    fn it_chooses_within_what_a_mode_has_left() {
        let outcome = scene()
            .weights(&[("g4", 0.1), ("f3", 9.0)])
            .signal("rating", 2000.0)
            .run_both(|| stage(LossCeiling));
        assert_eq!(outcome.positive(), "g2g4");
    }
}
