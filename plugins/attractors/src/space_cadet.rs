use foible_sdk::prelude::*;

pub(crate) struct SpaceCadet;

impl Attractor for SpaceCadet {
    fn about(&self) -> About {
        About::new("space-cadet", "Covers the empty squares in its own half")
            .poles("Space waster", "Space cadet")
    }

    fn score(&self, turn: &Turn, candidate: &Candidate) -> f64 {
        // A piece that is traded off covers nothing.
        let weak = |position: &Position| position.weak_squares(Us).count() as f64;
        ((weak(&turn.position) - weak(&candidate.settled())) / 2.0).tanh()
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    #[test]
    fn only_its_own_half_counts() {
        for scene in Scene::fen("4k3/8/8/8/8/8/P7/7K w - - 0 1").both_colours() {
            let outcome = scene.run(attractor(SpaceCadet));
            // From a4 the pawn covers only the other half; the king covers five more squares from g2.
            assert_eq!(
                ["a3", "a4", "Kg2"].map(|mv| outcome.value(mv)),
                [0.0, -0.5, 2.5].map(f64::tanh)
            );
        }
    }

    #[test]
    fn a_trade_costs_the_squares_that_the_piece_covered() {
        let score = |fen| {
            Scene::fen(fen)
                .run_both(|| attractor(SpaceCadet))
                .value("Rd4")
        };
        assert!(
            score("r3k3/8/8/8/8/8/8/3R3K w - - 0 1") > 0.0
                && score("3rk3/8/8/8/8/8/8/3R3K w - - 0 1") < -0.9
        );
    }
}
