use foible_sdk::prelude::*;

pub(crate) struct HoldStrength;

impl Stage for HoldStrength {
    fn about(&self) -> About {
        About::new(
            "hold-strength",
            "Tilts the weights, by at most a factor of two, to lose as much as at the start, so earlier steps change only style",
        )
        .needs(Need::Eval)
        .param(Param::number("limit", "The largest tilt either way, per point of cost", 1.0, 0.0..=5.0))
    }

    fn weigh(&self, turn: &Turn, weights: &mut [f64]) {
        // Costs count from the best move; any other baseline would cancel out.
        let Some(best) = turn.best_eval() else { return };
        let costs = turn
            .candidates
            .iter()
            .map(|candidate| Some(candidate.eval?.cost_against(best)));
        let Some(costs) = costs.collect::<Option<Vec<f64>>>() else {
            return;
        };
        // What the floor has removed is not to be made up for with other errors.
        let allowed = |candidate: &Candidate| {
            if candidate.past_floor {
                0.0
            } else {
                candidate.prior
            }
        };
        let mut start: Vec<f64> = turn.candidates.iter().map(allowed).collect();
        weights::normalise(&mut start);
        let target = start
            .iter()
            .zip(&costs)
            .map(|(share, cost)| share * cost)
            .sum();
        weights::hold(weights, &costs, target, turn.number("limit"));
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    fn scene() -> Scene {
        let evals = [
            ("e4", Score::Cp(0)),
            ("d4", Score::Cp(0)),
            ("g4", Score::Cp(-200)),
            ("f3", Score::Cp(-900)),
        ];
        Scene::start().evals(&evals, Score::Cp(-50))
    }

    #[test]
    fn the_share_of_errors_is_restored_and_the_taste_among_equals_is_kept() {
        for styled in [0.05, 0.2] {
            let scene = scene()
                .priors(&[("e4", 0.6), ("d4", 0.2), ("g4", 0.2)])
                .weights(&[("e4", 0.1), ("d4", 0.3), ("g4", styled)]);
            let outcome = scene.run_both(|| stage(HoldStrength));
            assert!(
                (outcome.value("g4") - 0.2).abs() < 1e-5
                    && (outcome.value("d4") - 0.6).abs() < 1e-5
            );
        }
    }

    #[test]
    fn a_move_that_style_has_all_but_removed_is_only_doubled() {
        let scene = scene()
            .priors(&[("e4", 0.5), ("g4", 0.5)])
            .weights(&[("e4", 0.99), ("g4", 0.01)]);
        assert!((scene.run_both(|| stage(HoldStrength)).value("g4") - 0.02).abs() < 1e-9);
    }

    #[test]
    fn smaller_errors_do_not_make_up_for_those_that_the_floor_removes() {
        let outcome = scene()
            .priors(&[("e4", 0.8), ("g4", 0.1), ("f3", 0.1)])
            .floor(300.0)
            .run_both(|| stage(HoldStrength));
        assert!((outcome.value("g4") - 1.0 / 9.0).abs() < 1e-9);
        assert_eq!(outcome.value("f3"), 0.0);
    }

    #[test]
    fn without_evaluations_it_does_nothing() {
        assert_eq!(
            Scene::start()
                .weights(&[("e4", 3.0)])
                .run_both(|| stage(HoldStrength))
                .value("e4"),
            3.0
        );
    }
}
