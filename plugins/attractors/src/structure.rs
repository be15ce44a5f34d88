use foible_sdk::prelude::*;

pub(crate) struct Structure;

impl Attractor for Structure {
    fn about(&self) -> About {
        About::new(
            "structure",
            "Keeps its pawns connected, undoubled and in few islands",
        )
        .poles("Loose", "Rigid")
    }

    fn score(&self, turn: &Turn, candidate: &Candidate) -> f64 {
        // Most weaknesses come from a recapture, which is too late to choose.
        (flaws(&turn.position) - flaws(&candidate.settled())).tanh()
    }
}

/// Only captures change the classic weaknesses, so unconnected pawns count too, by half.
fn flaws(position: &Position) -> f64 {
    let pawns = position.pawns(Us);
    f64::from(pawns.weaknesses()) + (pawns.squares() & !pawns.connected()).count() as f64 / 2.0
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    #[test]
    fn quiet_pawn_moves_and_captures_both_matter() {
        for scene in Scene::start().both_colours() {
            let outcome = scene.run(attractor(Structure));
            assert_eq!(
                ["e3", "e4", "Nf3"].map(|mv| outcome.value(mv)),
                [0.0, -0.5, 0.0].map(f64::tanh)
            );
        }
        for scene in Scene::fen("4k3/8/8/8/8/6n1/5PPP/4K3 w - - 0 1").both_colours() {
            let outcome = scene.run(attractor(Structure));
            assert_eq!(outcome.value("hxg3"), (-1f64).tanh());
        }
    }

    #[test]
    fn a_move_answers_for_the_exchange_that_it_invites() {
        let scene = Scene::fen("4k3/8/8/8/1b6/8/PPP5/1N3K2 w - - 0 1");
        let outcome = scene.run_both(|| attractor(Structure));
        assert!(outcome.value("Na3") < -0.9 && outcome.value("Nd2") == 0.0);
    }
}
