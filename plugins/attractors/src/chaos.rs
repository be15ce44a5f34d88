use foible_sdk::prelude::*;

pub(crate) struct Chaos;

pub(crate) struct Complicate;

/// Centipawns at which the bot counts as winning.
const WINNING: f64 = 100.0;
/// Spreads far below this many centipawns are search noise.
const NOISE: f64 = 10.0;

impl Attractor for Chaos {
    fn about(&self) -> About {
        About::new(
            "chaos",
            "Leaves positions in which the opponent's best replies differ widely",
        )
        .poles("Simplifier", "Chaos agent")
        .fact("sharpness")
    }

    /// In ratios, because one forcing move's spread would swamp an ordinary mean.
    fn score(&self, turn: &Turn, candidate: &Candidate) -> f64 {
        let level = |candidate| Some((turn.fact("sharpness", candidate)? + NOISE).ln());
        let Some(own) = level(candidate) else {
            return 0.0;
        };
        let (total, count) = turn
            .candidates
            .iter()
            .filter_map(level)
            .fold((0.0, 0.0), |(sum, n), level| (sum + level, n + 1.0));
        (own - total / count).tanh()
    }
}

impl Attractor for Complicate {
    fn about(&self) -> About {
        About::new(
            "complicate",
            "As chaos, but only while at least 100 centipawns ahead",
        )
        .poles("Simplifies when winning", "Complicates when winning")
        .fact("sharpness")
        .reads("eval")
    }

    fn score(&self, turn: &Turn, candidate: &Candidate) -> f64 {
        if turn.signal("eval").is_some_and(|eval| eval >= WINNING) {
            Chaos.score(turn, candidate)
        } else {
            0.0
        }
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    fn scenes() -> [Scene; 2] {
        Scene::start()
            .fact("sharpness", &[("e4", 70.0), ("d4", 30.0), ("c4", 10.0)])
            .both_colours()
    }

    #[test]
    fn moves_are_scored_against_the_typical_spread() {
        for scene in scenes() {
            let outcome = scene.run(attractor(Chaos));
            let scores = ["e4", "d4", "c4", "a3"].map(|mv| (outcome.value(mv) * 1000.0).round());
            assert_eq!(scores, [600.0, 0.0, -600.0, 0.0]);
        }
    }

    #[test]
    fn complicate_acts_only_when_winning() {
        for scene in scenes() {
            let score = |eval| {
                scene
                    .clone()
                    .signal("eval", eval)
                    .run(attractor(Complicate))
                    .value("e4")
            };
            assert!(
                score(100.0) > 0.59
                    && score(99.0) == 0.0
                    && scene.run(attractor(Complicate)).value("e4") == 0.0
            );
        }
    }
}
