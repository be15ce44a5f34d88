use foible_sdk::prelude::*;

pub(crate) struct Temperature;

impl Stage for Temperature {
    fn about(&self) -> About {
        let summary = "Below 1 favours the likeliest moves, above 1 the rarer ones; 0 always plays the top move";
        About::new("temperature", "Sharpens or flattens the distribution").param(
            Param::number("temperature", summary, 1.0, 0.0..=10.0)
                .preset("top-move", 0.0)
                .preset("focused", 0.4)
                .preset("neutral", 1.0)
                .preset("varied", 1.8)
                .preset("wild", 3.0),
        )
    }

    fn weigh(&self, turn: &Turn, weights: &mut [f64]) {
        let temperature = turn.number("temperature");
        let top = weights::top(weights);
        if temperature == 0.0 {
            weights::keep_only(weights, top)
        } else {
            weights::raise(weights, 1.0 / temperature)
        }
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::{Outcome, Scene};

    use super::*;

    fn at(temperature: f64) -> Outcome {
        Scene::start()
            .priors(&[("e4", 0.8), ("d4", 0.2)])
            .with("temperature", temperature)
            .run_both(|| stage(Temperature))
    }

    #[test]
    fn odds_are_raised_to_the_inverse_temperature() {
        assert!((at(0.5).value("d4") - 1.0 / 17.0).abs() < 1e-12);
        assert!((at(2.0).value("d4") - 1.0 / 3.0).abs() < 1e-12);
        assert_eq!(at(3.0).value("c4"), 0.0);
    }

    #[test]
    fn zero_is_a_true_argmax_and_nearly_zero_does_not_underflow() {
        assert_eq!(at(0.0).positive(), "e2e4");
        assert_eq!(at(1e-9).value("e4"), 1.0);
    }
}
