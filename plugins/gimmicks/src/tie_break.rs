use foible_sdk::Random;
use foible_sdk::prelude::*;

pub(crate) struct TieBreak;

impl Stage for TieBreak {
    fn about(&self) -> About {
        About::new(
            "tie-break",
            "Picks one of the top moves by the game's seed, so that a position gets the same answer all game",
        )
        .param(Param::number(
            "within",
            "A move ties with the top one if it has this share of its weight",
            0.5,
            0.0..=1.0,
        ))
    }

    fn weigh(&self, turn: &Turn, weights: &mut [f64]) {
        let least = turn.number("within") * weights[weights::top(weights)];
        let seed = turn.game_random().bits();
        // By the position after the move, so the way to it and the other candidates do not matter.
        let lot = |candidate: &&Candidate| {
            let (roles, colors) = candidate.after.board().clone().into_bitboards();
            roles
                .into_iter()
                .chain(colors)
                .fold(seed, |mixed, squares| Random::new(mixed ^ squares.0).bits())
        };
        let tied = turn
            .candidates
            .iter()
            .filter(|candidate| candidate.weight > 0.0 && candidate.weight >= least);
        if let Some(winner) = tied.max_by_key(lot) {
            weights::keep_only(weights, winner.index);
        }
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    #[test]
    fn the_choice_depends_on_the_seed_and_the_position_alone() {
        for side in 0..2 {
            let pick = |moves: &str, seed| {
                let scene = Scene::start()
                    .moves(moves)
                    .weights(&[("e4", 1.0), ("d4", 0.6), ("c4", 0.4)])
                    .seed(seed);
                scene.both_colours()[side].run(stage(TieBreak)).positive()
            };
            assert!((0..20).all(|seed| pick("", seed) == pick("Nf3 Nf6 Ng1 Ng8", seed)));
            let picks: std::collections::BTreeSet<String> =
                (0..20).map(|seed| pick("", seed)).collect();
            assert_eq!(Vec::from_iter(picks), ["d2d4", "e2e4"]);
        }
    }
}
