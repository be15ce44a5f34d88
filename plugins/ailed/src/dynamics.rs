use foible_sdk::prelude::*;

pub(crate) struct Dynamics;

impl Stage for Dynamics {
    fn about(&self) -> About {
        About::new("dynamics", "Raises each weight to a power").param(Param::number(
            "power",
            "Below 1 flattens the distribution, above 1 sharpens it",
            1.0,
            0.0..=20.0,
        ))
    }

    fn weigh(&self, turn: &Turn, weights: &mut [f64]) {
        let power = turn.number("power");
        if (power - 1.0).abs() > 1e-6 {
            weights::raise(weights, power);
        }
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    #[test]
    fn odds_are_raised_to_the_power_and_silence_stays_silent() {
        let at = |power: f64| {
            Scene::start()
                .priors(&[("e4", 0.75), ("d4", 0.25)])
                .with("power", power)
                .run_both(|| stage(Dynamics))
        };
        assert!((at(2.0).value("e4") - 0.9).abs() < 1e-12);
        assert_eq!([at(0.0).value("d4"), at(0.0).value("c4")], [0.5, 0.0]);
    }
}
