use foible_sdk::prelude::*;

pub(crate) struct MateGuard;

impl Stage for MateGuard {
    fn about(&self) -> About {
        About::new(
            "mate-guard",
            "Plays a short mate when there is one, and does not walk into one",
        )
        .needs(Need::Eval)
        .attribute("foible:every-move", "true")
        .param(Param::integer(
            "attack",
            "It never misses a mate in up to this many moves; 0 is off",
            1,
            0..=20,
        ))
        .param(Param::integer(
            "defend",
            "It never allows a mate in up to this many moves if it can help it; 0 is off",
            1,
            0..=20,
        ))
    }

    fn weigh(&self, turn: &Turn, weights: &mut [f64]) {
        let mate_in = |candidate: &Candidate| match candidate.eval {
            _ if candidate.mates => Some(1),
            Some(Score::Mate(moves)) => Some(i64::from(moves)),
            _ => None,
        };
        let fastest = turn
            .candidates
            .iter()
            .filter_map(mate_in)
            .filter(|moves| (1..=turn.integer("attack")).contains(moves))
            .min();
        let fatal = -turn.integer("defend")..0;
        turn.restrict(weights, |candidate| match fastest {
            Some(_) => mate_in(candidate) == fastest,
            None => !mate_in(candidate).is_some_and(|moves| fatal.contains(&moves)),
        });
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    #[test]
    fn a_mate_is_played_even_if_it_had_no_weight() {
        let scene = Scene::fen("6k1/5ppp/8/8/8/8/r4PPP/6K1 b - - 0 1").priors(&[("h6", 1.0)]);
        assert_eq!(scene.run_both(|| stage(MateGuard)).positive(), "a2a1");
        assert_eq!(
            scene
                .with("attack", 0)
                .run_both(|| stage(MateGuard))
                .positive(),
            "h7h6"
        );
    }

    #[test]
    fn it_avoids_mate_as_far_as_it_looks_and_when_it_can() {
        let scene = Scene::start().priors(&[("g4", 0.5), ("f3", 0.3), ("e4", 0.2)]);
        let evaluated = scene.clone().evals(
            &[("g4", Score::Mate(-1)), ("f3", Score::Mate(-2))],
            Score::Cp(0),
        );
        assert_eq!(
            evaluated.run_both(|| stage(MateGuard)).positive(),
            "e2e4 f2f3"
        );
        assert_eq!(
            evaluated
                .with("defend", 2)
                .run_both(|| stage(MateGuard))
                .positive(),
            "e2e4"
        );
        assert_eq!(
            scene
                .evals(&[], Score::Mate(-1))
                .run_both(|| stage(MateGuard))
                .positive(),
            "e2e4 f2f3 g2g4"
        );
    }
}
