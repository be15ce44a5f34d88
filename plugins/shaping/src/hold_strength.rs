use foible_sdk::prelude::*;

pub(crate) struct HoldStrength;

const BISECTIONS: usize = 24;

impl Stage for HoldStrength {
    fn about(&self) -> About {
        About::new(
            "hold-strength",
            "Tilts the weights until they lose as much as the source would, so earlier steps change only style",
        )
        .needs(Need::Eval)
        .param(Param::number("limit", "The largest tilt either way, per point of cost", 1.0, 0.0..=5.0))
    }

    fn weigh(&self, turn: &Turn, weights: &mut [f64]) {
        // Costs count from the best move; any other baseline would cancel out.
        let Some(best) = turn.best_eval() else { return };
        let costs = turn.candidates.iter().map(|candidate| Some(candidate.eval?.cost_against(best)));
        let Some(costs) = costs.collect::<Option<Vec<f64>>>() else { return };
        let target: f64 = turn.candidates.iter().map(|candidate| candidate.prior * costs[candidate.index]).sum();

        let logs: Vec<f64> = weights.iter().map(|weight| weight.ln()).collect();
        let (mut low, mut high) = (-turn.number("limit"), turn.number("limit"));
        for _ in 0..BISECTIONS {
            let tilt = f64::midpoint(low, high);
            apply(weights, &logs, &costs, tilt);
            let expected: f64 = weights.iter().zip(&costs).map(|(weight, cost)| weight * cost).sum();
            if expected > target { low = tilt } else { high = tilt }
        }
    }
}

/// Through logarithms, so that no tilt overflows or wipes out every weight.
fn apply(weights: &mut [f64], logs: &[f64], costs: &[f64], tilt: f64) {
    let exponents = || logs.iter().zip(costs).map(|(log, cost)| log - tilt * cost);
    let largest = exponents().fold(f64::MIN, f64::max);
    weights.iter_mut().zip(exponents()).for_each(|(weight, exponent)| *weight = (exponent - largest).exp());
    weights::normalise(weights);
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    fn scene() -> Scene {
        let evals = [("e4", Score::Cp(0)), ("d4", Score::Cp(0)), ("g4", Score::Cp(-200)), ("f3", Score::Cp(-900))];
        Scene::start().evals(&evals, Score::Cp(-50))
    }

    #[test]
    fn the_share_of_errors_is_restored_and_the_taste_among_equals_is_kept() {
        for styled in [0.01, 0.9] {
            let scene = scene().priors(&[("e4", 0.6), ("d4", 0.2), ("g4", 0.2)]).weights(&[
                ("e4", 0.1),
                ("d4", 0.3),
                ("g4", styled),
            ]);
            let outcome = scene.run_both(|| stage(HoldStrength));
            assert!((outcome.value("g4") - 0.2).abs() < 1e-5 && (outcome.value("d4") - 0.6).abs() < 1e-5);
        }
    }

    #[test]
    fn smaller_errors_make_up_for_those_that_the_floor_removes() {
        let outcome =
            scene().priors(&[("e4", 0.8), ("g4", 0.1), ("f3", 0.1)]).floor(300.0).run_both(|| stage(HoldStrength));
        let cost = |cp| Score::Cp(cp).cost_against(Score::Cp(0));
        assert!((outcome.value("g4") - (0.1 + 0.1 * cost(-900) / cost(-200))).abs() < 1e-5);
        assert_eq!(outcome.value("f3"), 0.0);
    }

    #[test]
    fn without_evaluations_it_does_nothing() {
        assert_eq!(Scene::start().weights(&[("e4", 3.0)]).run_both(|| stage(HoldStrength)).value("e4"), 3.0);
    }
}
