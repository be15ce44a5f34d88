use foible_sdk::prelude::*;

struct MyMetric;

impl Metric for MyMetric {
    fn about(&self) -> About {
        About::new("NAME", "Own pieces in the opponent's half")
    }

    /// The change in the measurement that counts as large.
    fn scale(&self) -> f64 {
        1.0
    }

    fn measure(&self, position: &Position) -> f64 {
        (position.men(Us) & position.ranks(Us, 5..=8)).count() as f64
    }
}

export!(metric(MyMetric));

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    #[test]
    fn only_crossing_the_middle_scores() {
        let outcome = Scene::start().moves("d4 a6").run_both(|| metric(MyMetric));
        assert_eq!(outcome.positive(), "c1g5 c1h6 d4d5");
    }
}
