use foible_sdk::prelude::*;

pub(crate) struct PassedPawns;

impl Metric for PassedPawns {
    fn about(&self) -> About {
        About::new("passed-pawns", "Own pawns that no enemy pawn can stop")
    }

    fn scale(&self) -> f64 {
        1.0
    }

    fn measure(&self, position: &Position) -> f64 {
        position.pawns(Us).passed().count() as f64
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    #[test]
    fn taking_or_passing_the_last_guard_makes_a_passer() {
        for scene in Scene::fen("4k3/8/8/3p4/4P3/8/8/4K3 w - - 0 1").both_colours() {
            let outcome = scene.run(metric(PassedPawns));
            assert_eq!(outcome.positive(), "e4d5 e4e5");
            assert_eq!(outcome.signal("passed-pawns"), Some(0.0));
        }
    }
}
