use foible_sdk::prelude::*;

pub(crate) struct Dilute;

impl Stage for Dilute {
    fn about(&self) -> About {
        About::new(
            "dilute",
            "Plays any legal move at random some of the time; at 1, starts afresh with all moves equal",
        )
        .param(Param::number("share", "How often the move is random", 1.0, 0.0..=1.0))
    }

    fn weigh(&self, turn: &Turn, weights: &mut [f64]) {
        let share = turn.number("share");
        let allowed = turn
            .candidates
            .iter()
            .filter(|candidate| !candidate.past_floor);
        let each = share / allowed.clone().count() as f64;
        weights::normalise(weights);
        weights.iter_mut().for_each(|weight| *weight *= 1.0 - share);
        allowed.for_each(|candidate| weights[candidate.index] += each);
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    #[test]
    fn the_random_share_is_spread_over_every_move() {
        let outcome = Scene::start()
            .priors(&[("e4", 1.0)])
            .with("share", 0.2)
            .run_both(|| stage(Dilute));
        assert!((outcome.value("e4") - 0.81).abs() < 1e-12 && outcome.value("a3") == 0.01);
    }
}
