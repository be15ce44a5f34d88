use foible_sdk::prelude::*;

pub(crate) struct Theory;

impl Stage for Theory {
    fn about(&self) -> About {
        About::new(
            "theory",
            "Stays within the catalogue of named openings whenever a remaining move does",
        )
        .fact("named-opening")
    }

    fn weigh(&self, turn: &Turn, weights: &mut [f64]) {
        weights::keep(weights, |index| {
            turn.fact("named-opening", &turn.candidates[index]) == Some(1.0)
        });
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    #[test]
    fn it_keeps_to_named_moves_and_otherwise_changes_nothing() {
        let scene = Scene::start().priors(&[("e4", 0.5), ("a3", 0.5)]);
        assert_eq!(
            scene
                .clone()
                .fact("named-opening", &[("e4", 1.0), ("a3", 0.0)])
                .run_both(|| stage(Theory))
                .positive(),
            "e2e4"
        );
        assert_eq!(scene.run_both(|| stage(Theory)).positive(), "a2a3 e2e4");
    }
}
