use foible_sdk::prelude::*;

pub(crate) struct TopChoice;

impl Stage for TopChoice {
    fn about(&self) -> About {
        About::new(
            "top-choice",
            "Plays the top move outright some of the time, and samples otherwise",
        )
        .param(Param::number(
            "share",
            "How often the top move is played outright",
            0.3,
            0.0..=1.0,
        ))
    }

    fn weigh(&self, turn: &Turn, weights: &mut [f64]) {
        let (share, top) = (turn.number("share"), weights::top(weights));
        weights::normalise(weights);
        weights.iter_mut().for_each(|weight| *weight *= 1.0 - share);
        weights[top] += share;
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    #[test]
    fn it_is_a_mixture_of_the_top_move_and_the_distribution() {
        let outcome = Scene::start()
            .weights(&[("e4", 6.0), ("d4", 4.0)])
            .run_both(|| stage(TopChoice));
        assert!(
            (outcome.value("e4") - 0.72).abs() < 1e-12
                && (outcome.value("d4") - 0.28).abs() < 1e-12
        );
    }
}
