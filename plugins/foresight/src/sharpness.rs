use foible_sdk::prelude::*;

pub(crate) struct Sharpness;

const CANDIDATES: usize = 8;

impl Signal for Sharpness {
    fn about(&self) -> About {
        About::new(
            "sharpness",
            "Measures how much the opponent's best replies differ. It runs by itself for any step that reads its fact",
        )
        .needs(Need::Oracle)
        .publishes(
            "sharpness",
            "Standard deviation in centipawns of the four best replies at depth 4. Only the eight likeliest moves have it",
        )
    }

    fn update(&self, turn: &Turn) {
        let priors: Vec<f64> = turn
            .candidates
            .iter()
            .map(|candidate| candidate.prior)
            .collect();
        let likeliest = weights::ranking(&priors).into_iter().take(CANDIDATES);
        for candidate in likeliest.map(|index| &turn.candidates[index]) {
            if candidate.prior == 0.0 || candidate.mates || candidate.stalemates {
                continue;
            }
            let replies = turn.scores(&candidate.after, Search::depth(4).lines(4).nodes(20_000));
            let scores: Vec<f64> = replies
                .iter()
                .map(|reply| reply.score.centipawns().clamp(-1000.0, 1000.0))
                .collect();
            if !scores.is_empty() {
                turn.publish_fact("sharpness", candidate, standard_deviation(&scores));
            }
        }
    }
}

fn standard_deviation(values: &[f64]) -> f64 {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
    (squares / count).sqrt()
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    #[test]
    fn only_likely_moves_with_an_answer_get_the_fact() {
        let replies = [("e5", Score::Cp(0)), ("f5", Score::Cp(200))];
        let scene = Scene::start()
            .priors(&[("e4", 0.6), ("d4", 0.4)])
            .scores("e4", &replies)
            .scores("c4", &replies);
        for scene in scene.both_colours() {
            let outcome = scene.run(signal(Sharpness));
            assert_eq!(
                ["e4", "d4", "c4"].map(|mv| outcome.fact("sharpness", mv)),
                [Some(100.0), None, None]
            );
        }
    }
}
