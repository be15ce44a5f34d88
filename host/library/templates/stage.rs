use foible_sdk::prelude::*;

struct MyStage;

impl Stage for MyStage {
    fn about(&self) -> About {
        let factor = Param::number(
            "factor",
            "What a retreat's weight is multiplied by",
            0.1,
            0.01..=1.0,
        );
        About::new("NAME", "Seldom moves backward").param(factor)
    }

    /// Weights need not sum to 1, but at least one must stay above 0.
    fn weigh(&self, turn: &Turn, weights: &mut [f64]) {
        let rank = |square| turn.position.rank(Us, square);
        for candidate in &turn.candidates {
            if rank(candidate.mv.to) < rank(candidate.mv.from) {
                weights[candidate.index] *= turn.number("factor");
            }
        }
    }
}

export!(stage(MyStage));

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    #[test]
    fn a_retreat_loses_weight() {
        let outcome = Scene::start()
            .moves("Nf3 d5")
            .with("factor", 0.5)
            .run_both(|| stage(MyStage));
        assert_eq!(outcome.value("Ng1") / outcome.value("Ne5"), 0.5);
    }
}
