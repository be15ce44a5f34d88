use foible_sdk::prelude::*;

pub(crate) struct RiskSeeking;

impl Stage for RiskSeeking {
    fn about(&self) -> About {
        About::new(
            "risk-seeking",
            "Favours sharp moves and sacrifices, sound or not; drive it by psyche for real overconfidence",
        )
        .fact("sharpness")
        .param(Param::number(
            "appetite",
            "The riskiest move's weight is multiplied by e to this power",
            2.0,
            -10.0..=10.0,
        ))
    }

    fn weigh(&self, turn: &Turn, weights: &mut [f64]) {
        weights::normalise(weights);
        for candidate in &turn.candidates {
            let offered = f64::from((-candidate.exchange()).max(0));
            let sharpness = turn.fact("sharpness", candidate).unwrap_or(0.0);
            weights[candidate.index] *=
                (turn.number("appetite") * (offered / 2.0 + sharpness / 200.0).tanh()).exp();
        }
        weights::normalise(weights);
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    #[test]
    fn a_sacrifice_and_a_sharp_move_gain_on_a_quiet_one() {
        let scene = Scene::start()
            .moves("e4 e5 Bc4 Nc6")
            .fact("sharpness", &[("Qh5", 100.0)]);
        let outcome = scene.run_both(|| stage(RiskSeeking));
        let boost = |mv| (outcome.value(mv) / outcome.value("d3")).ln() / 2.0;
        assert!(
            (boost("Bxf7+") - 1f64.tanh()).abs() < 1e-12
                && (boost("Qh5") - 0.5f64.tanh()).abs() < 1e-12
        );
    }
}
