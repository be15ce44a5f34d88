use foible_sdk::prelude::*;

pub(crate) struct NoiseGate;

impl Stage for NoiseGate {
    fn about(&self) -> About {
        About::new(
            "noise-gate",
            "Silences the moves below a share of the weight, unless that is all of them",
        )
        .param(Param::number(
            "threshold",
            "The least share that survives",
            0.02,
            0.0..=1.0,
        ))
    }

    fn weigh(&self, turn: &Turn, weights: &mut [f64]) {
        weights::normalise(weights);
        let threshold = turn.number("threshold");
        // Normalising may nudge a share that equals the threshold just under it.
        let loud: Vec<bool> = weights
            .iter()
            .map(|&share| share >= threshold * (1.0 - 1e-12))
            .collect();
        weights::keep(weights, |index| loud[index]);
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    #[test]
    fn equality_survives_and_a_gate_that_would_silence_everything_is_skipped() {
        let scene = Scene::start().weights(&[("e4", 6.0), ("d4", 3.0), ("c4", 1.0)]);
        let share = |threshold: f64| {
            scene
                .clone()
                .with("threshold", threshold)
                .run_both(|| stage(NoiseGate))
                .value("d4")
        };
        assert!((share(0.3) - 1.0 / 3.0).abs() < 1e-12 && (share(0.7) - 0.3).abs() < 1e-12);
    }
}
