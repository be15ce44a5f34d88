use foible_sdk::prelude::*;

pub(crate) struct MinProbability;

impl Stage for MinProbability {
    fn about(&self) -> About {
        About::new(
            "min-probability",
            "Drops the moves that the source finds unlikely; if that is all, plays its likeliest",
        )
        .param(Param::number(
            "threshold",
            "The least prior that survives",
            0.02,
            0.0..=1.0,
        ))
    }

    fn weigh(&self, turn: &Turn, weights: &mut [f64]) {
        let threshold = turn.number("threshold");
        if !weights::keep(weights, |index| turn.candidates[index].prior >= threshold) {
            let priors: Vec<f64> = turn
                .candidates
                .iter()
                .map(|candidate| candidate.prior)
                .collect();
            weights::keep_only(weights, weights::top(&priors));
        }
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    #[test]
    fn equality_survives_and_the_popular_move_is_the_last_resort() {
        let scene = Scene::start().priors(&[("e4", 0.5), ("d4", 0.3), ("c4", 0.2)]);
        let survivors = |threshold: f64| {
            scene
                .clone()
                .with("threshold", threshold)
                .run_both(|| stage(MinProbability))
                .positive()
        };
        assert_eq!([survivors(0.3), survivors(0.9)], ["d2d4 e2e4", "e2e4"]);
    }
}
