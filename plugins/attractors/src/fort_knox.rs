use foible_sdk::prelude::*;

pub(crate) struct FortKnox;

impl Attractor for FortKnox {
    fn about(&self) -> About {
        About::new("fort-knox", "Adds defenders to its own pieces")
            .poles("Glass cannon", "Fort Knox")
    }

    fn score(&self, turn: &Turn, candidate: &Candidate) -> f64 {
        (turn.change(candidate, |position| {
            position.attack_count(Us, position.men(Us)).into()
        }) / 3.0)
            .tanh()
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    #[test]
    fn castling_is_scored_with_the_rook_on_its_new_square() {
        for scene in Scene::fen("4k3/8/8/8/8/8/6PP/4K2R w K - 0 1").both_colours() {
            let outcome = scene.run(attractor(FortKnox));
            // Two defences become four: the king guards both pawns and the rook, and the rook the king.
            assert_eq!(outcome.value("O-O"), (2f64 / 3.0).tanh());
            assert_eq!(outcome.value("Kd2"), (-1f64 / 3.0).tanh());
        }
    }
}
