use foible_sdk::prelude::*;

pub(crate) struct Trade;

impl Attractor for Trade {
    fn about(&self) -> About {
        About::new("trade", "Captures, or else threatens to").poles("Trade avoider", "Trade seeker")
    }

    fn score(&self, _turn: &Turn, candidate: &Candidate) -> f64 {
        if candidate.mv.capture.is_some() {
            return 1.0;
        }
        // Most threats come to nothing, so they count for far less than a capture.
        let targets = candidate.after.attacks_from(candidate.mv.to) & candidate.after.men(Them);
        (targets.count() as f64 / 2.0).tanh() / 4.0
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    #[test]
    fn en_passant_is_a_capture_and_a_promoted_piece_threatens_as_itself() {
        for scene in Scene::fen("7r/P7/5k2/2Pp4/8/8/8/4K3 w - d6 0 1").both_colours() {
            let outcome = scene.run(attractor(Trade));
            assert_eq!(
                ["cxd6", "a8=Q", "a8=R", "a8=N"].map(|mv| outcome.value(mv)),
                [1.0, 1f64.tanh() / 4.0, 0.5f64.tanh() / 4.0, 0.0]
            );
        }
    }
}
