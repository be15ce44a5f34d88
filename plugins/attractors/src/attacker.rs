use foible_sdk::prelude::*;

pub(crate) struct Attacker;

impl Attractor for Attacker {
    fn about(&self) -> About {
        About::new(
            "attacker",
            "Adds attacks on enemy pieces, and carries them out",
        )
        .poles("Peacemaker", "Attacker")
    }

    fn score(&self, turn: &Turn, candidate: &Candidate) -> f64 {
        // Counted over the survivors both times, so that taking a piece never looks like losing a target.
        let targets = candidate.after.men(Them);
        let added = turn.change(candidate, |position| {
            position.attack_count(Us, targets).into()
        });
        ((added + 0.5 * f64::from(candidate.mv.capture.is_some())) / 1.5).tanh()
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    #[test]
    fn a_fork_beats_a_capture_which_beats_a_retreat() {
        for scene in Scene::fen("r3k3/8/1p6/3N4/8/2p5/8/4K3 w - - 0 1").both_colours() {
            let outcome = scene.run(attractor(Attacker));
            assert_eq!(outcome.value("Kf1"), 0.0);
            assert_eq!(outcome.value("Nf4"), (-2.0 / 1.5f64).tanh());
            assert_eq!(outcome.value("Nxb6"), (0.5 / 1.5f64).tanh());
        }
        for scene in Scene::fen("r3k3/8/8/3N4/8/8/8/4K3 w - - 0 1").both_colours() {
            assert_eq!(
                scene.run(attractor(Attacker)).value("Nc7+"),
                (2.0 / 1.5f64).tanh()
            );
        }
    }
}
