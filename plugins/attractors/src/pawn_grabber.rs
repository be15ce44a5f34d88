use foible_sdk::prelude::*;

pub(crate) struct PawnGrabber;

impl Attractor for PawnGrabber {
    fn about(&self) -> About {
        About::new("pawn-grabber", "Takes pawns, and goes after loose ones")
            .poles("Leaves pawns alone", "Pawn grabber")
    }

    fn score(&self, turn: &Turn, candidate: &Candidate) -> f64 {
        if candidate.mv.capture == Some(Role::Pawn) {
            return if candidate.exchange() > 0 { 1.0 } else { 0.5 };
        }
        let loose_pawns = |position: &Position| {
            (position.hanging(Them) & position.board().pawns()).count() as f64
        };
        0.5 * turn.change(candidate, loose_pawns).tanh()
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    #[test]
    fn a_free_pawn_beats_a_defended_one_which_beats_a_threat() {
        for scene in Scene::fen("4k3/p7/6p1/3pP2p/8/8/8/1R2K2R w - d6 0 1").both_colours() {
            let outcome = scene.run(attractor(PawnGrabber));
            assert_eq!(
                ["exd6", "Rxh5", "Ra1", "Kf2"].map(|mv| outcome.value(mv)),
                [1.0, 0.5, 0.5 * 1f64.tanh(), 0.0]
            );
        }
    }
}
