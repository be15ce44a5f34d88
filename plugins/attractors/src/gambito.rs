use foible_sdk::prelude::*;

pub(crate) struct Gambito;

impl Attractor for Gambito {
    fn about(&self) -> About {
        About::new(
            "gambito",
            "Steers into named gambits of its own, and offers pawns where the catalogue has none",
        )
        .poles("Gambit shy", "Gambito")
        .fact("gambit")
        .param(Param::integer(
            "until",
            "The last move on which it acts",
            20,
            1..=200,
        ))
    }

    fn score(&self, turn: &Turn, candidate: &Candidate) -> f64 {
        if i64::from(turn.position.move_number()) > turn.integer("until") {
            return 0.0;
        }
        let offers_a_pawn = candidate.mv.role == Role::Pawn && candidate.exchange() < 0;
        turn.fact("gambit", candidate)
            .filter(|&nearness| nearness > 0.0)
            .unwrap_or(offers_a_pawn.into())
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    #[test]
    fn the_catalogue_comes_first_and_a_pawn_offer_is_the_fallback() {
        for scene in Scene::start()
            .moves("e4 e5")
            .fact("gambit", &[("Nf3", 0.5), ("f4", 0.0)])
            .both_colours()
        {
            let outcome = scene.run(attractor(Gambito));
            assert_eq!(
                ["Nf3", "f4", "d4", "Ba6"].map(|mv| outcome.value(mv)),
                [0.5, 1.0, 0.0, 0.0]
            );
            assert_eq!(
                scene.with("until", 1).run(attractor(Gambito)).positive(),
                ""
            );
        }
    }
}
