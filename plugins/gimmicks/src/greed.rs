use foible_sdk::prelude::*;

pub(crate) struct Greed;

/// The logarithm of the boost that a pawn's capture gets at each rating.
const APPETITE: [(f64, f64); 4] = [(400.0, 2.0), (1200.0, 0.8), (2000.0, 0.3), (2800.0, 0.0)];
/// What a check is worth, in pawns.
const CHECK: f64 = 0.25;

impl Stage for Greed {
    fn about(&self) -> About {
        About::new(
            "greed",
            "Reaches for captures and checks among the moves still allowed, the more so the lower the rating",
        )
        .reads("rating")
        .param(Param::number("scale", "Multiplies the rating's appetite", 1.0, 0.0..=5.0))
    }

    fn weigh(&self, turn: &Turn, weights: &mut [f64]) {
        let appetite = turn.number("scale") * crate::by_rating(turn, &APPETITE);
        weights::normalise(weights);
        for candidate in &turn.candidates {
            let loot = f64::from(candidate.gain()) + CHECK * f64::from(candidate.checks);
            weights[candidate.index] *= (appetite * loot.sqrt()).exp();
        }
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    #[test]
    fn a_beginner_grabs_a_club_player_is_nudged_and_a_forbidden_move_stays_out() {
        let scene =
            Scene::start()
                .moves("e4 d5")
                .weights(&[("exd5", 1.0), ("Nc3", 1.0), ("Bb5+", 1.0)]);
        for (rating, boost) in [(300.0, 2.0), (2000.0, 0.3), (3600.0, 0.0)] {
            let outcome = scene
                .clone()
                .signal("rating", rating)
                .run_both(|| stage(Greed));
            let log_odds = |mv| (outcome.value(mv) / outcome.value("Nc3")).ln();
            assert!(
                (log_odds("exd5") - boost).abs() < 1e-12
                    && (log_odds("Bb5+") - boost / 2.0).abs() < 1e-12
            );
        }
        assert_eq!(
            scene
                .weights(&[("Nc3", 1.0)])
                .run_both(|| stage(Greed))
                .positive(),
            "b1c3"
        );
    }
}
