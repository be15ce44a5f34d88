use foible_sdk::prelude::*;

pub(crate) struct EngineRank;

impl Stage for EngineRank {
    fn about(&self) -> About {
        About::new(
            "rank",
            "Ranks the remaining moves by evaluation and keeps a run of them; ranks past the end mean the last",
        )
        .needs(Need::Eval)
        .attribute("foible:every-move", "true")
        .param(Param::integer("from", "The first rank to keep; 1 is the best move", 1, 1..=256))
        .param(Param::integer("count", "How many ranks to keep", 1, 1..=256))
        .param(Param::number("decay", "Each rank's weight relative to the one before", 1.0, 0.0..=1.0))
    }

    fn weigh(&self, turn: &Turn, weights: &mut [f64]) {
        let remaining = turn
            .candidates
            .iter()
            .filter(|candidate| candidate.weight > 0.0);
        let mut ranking: Vec<(usize, f64)> = remaining
            .filter_map(|candidate| Some((candidate.index, candidate.eval?.centipawns())))
            .collect();
        if ranking.is_empty() {
            return;
        }
        ranking.sort_by(|a, b| b.1.total_cmp(&a.1));
        let first = (turn.integer("from") as usize).min(ranking.len()) - 1;
        weights.fill(0.0);
        for (step, (index, _)) in ranking[first..]
            .iter()
            .take(turn.integer("count") as usize)
            .enumerate()
        {
            weights[*index] = turn.number("decay").powi(step as i32);
        }
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    #[test]
    fn second_best_top_three_geometric_and_worst() {
        let evals = [
            ("e4", Score::Cp(50)),
            ("d4", Score::Cp(40)),
            ("c4", Score::Cp(30)),
            ("g4", Score::Mate(-2)),
        ];
        let scene = Scene::start().evals(&evals, Score::Cp(0));
        let ranked = |from: i64, count: i64| {
            scene
                .clone()
                .with("from", from)
                .with("count", count)
                .with("decay", 0.5)
                .run_both(|| stage(EngineRank))
        };
        assert_eq!(
            [
                ranked(2, 1).positive(),
                ranked(1, 3).positive(),
                ranked(256, 1).positive()
            ],
            ["d2d4", "c2c4 d2d4 e2e4", "g2g4"]
        );
        assert_eq!(ranked(1, 3).value("c4"), 0.25);
    }
}
