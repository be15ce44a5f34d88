use std::ops::RangeInclusive;

use foible_sdk::prelude::*;

pub(crate) struct Coach;

/// Points of winning chance that the tactic must be worth, over the best move and over any other reply.
const WORTH: f64 = 15.0;
/// Beyond this many centipawns either way, the game is decided and a tactic teaches little.
const DECIDED: f64 = 600.0;
/// How many gifts it asks people about, and how many of those it checks more deeply.
const TRIED: (usize, usize) = (12, 4);

/// The share of people of the opponent's rating who would find it.
fn band(difficulty: &str) -> RangeInclusive<f64> {
    match difficulty {
        "easy" => 0.6..=1.0,
        "medium" => 0.25..=0.6,
        _ => 0.0..=0.25,
    }
}

impl Source for Coach {
    fn about(&self) -> About {
        About::new("coach", "Now and then leaves the opponent a tactic that only one move finds. It goes under `overrides`")
            .needs(Need::Eval)
            .needs(Need::Lines)
            .needs(Need::Memory)
            .needs(Need::Oracle)
            .secret()
            .param(Param::choice(
                "difficulty",
                "Of people of the opponent's rating, over 60% find an easy one, and under 25% a hard one",
                ["medium", "easy", "hard"],
            ))
            .param(Param::integer("every", "About how many moves it waits before it looks for the next", 8, 0..=100))
    }

    fn priors(&self, turn: &Turn) -> Option<Vec<f64>> {
        let waited = turn.recall_number().unwrap_or(0.0);
        turn.remember_number(waited + 1.0);
        // A fixed rhythm would tell the opponent when to look.
        if waited < turn.integer("every") as f64 * (0.5 + turn.random().uniform()) {
            return None;
        }
        let (gift, solution) = tactic(turn)?;
        turn.remember_number(0.0);
        turn.mark_tactic(gift, [solution]);
        turn.note("leaves a tactic");
        Some(
            turn.candidates
                .iter()
                .map(|candidate| f64::from(candidate.index == gift.index))
                .collect(),
        )
    }
}

/// The most natural move that gives a tactic away, with its solution.
fn tactic(turn: &Turn) -> Option<(&Candidate, Move)> {
    let best = turn
        .best_eval()
        .filter(|best| best.centipawns().abs() < DECIDED)?;
    let is_a_gain = |score: Score, over: Score| over.win_percent() - score.win_percent() >= WORTH;
    let is_a_gift =
        |candidate: &&Candidate| candidate.eval.is_some_and(|eval| is_a_gain(eval, best));
    let mut gifts: Vec<&Candidate> = turn.candidates.iter().filter(is_a_gift).collect();
    gifts.sort_by(|a, b| b.prior.total_cmp(&a.prior));
    gifts.truncate(TRIED.0);

    let wanted = band(turn.text("difficulty"));
    let fits = |gift: &Candidate, solution: Move| {
        let replies = turn.replies(&gift.after);
        replies
            .iter()
            .any(|reply| reply.mv == solution && wanted.contains(&reply.probability))
    };
    gifts.retain(|gift| {
        gift.line
            .first()
            .is_some_and(|&solution| fits(gift, solution))
    });
    gifts.truncate(TRIED.1);

    let search = Search::depth(9).lines(2).nodes(100_000);
    let checked: Vec<_> = gifts
        .into_iter()
        .map(|gift| (gift, turn.scores(&gift.after, search.clone())))
        .collect();
    checked.into_iter().find_map(|(gift, lines)| {
        let [solution, other] = lines.as_slice() else {
            return None;
        };
        let is_clear = is_a_gain(solution.score, best) && is_a_gain(solution.score, other.score);
        (is_clear && fits(gift, solution.mv)).then_some((gift, solution.mv))
    })
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    /// After Nf6, e5 is taken for the solution.
    fn scene(found_by: f64, second_best: i32) -> Scene {
        Scene::start()
            .moves("e4")
            .evals(&[("Nf6", Score::Cp(-300))], Score::Cp(0))
            .line("Nf6 e5")
            .people("Nf6", &[("e5", found_by)])
            .scores(
                "Nf6",
                &[("e5", Score::Cp(-300)), ("Nc3", Score::Cp(second_best))],
            )
            .with("every", 0)
    }

    #[test]
    fn it_leaves_only_a_tactic_of_the_chosen_difficulty_with_one_solution() {
        let gift = |scene: Scene| scene.run_both(|| source(Coach)).positive();
        assert_eq!(gift(scene(0.4, 0)), "g8f6");
        assert_eq!(gift(scene(0.9, 0)), "");
        assert_eq!(gift(scene(0.9, 0).with("difficulty", "easy")), "g8f6");
        assert_eq!(gift(scene(0.4, -250)), "");
    }

    #[test]
    fn it_waits_between_tactics() {
        let (mut memory, mut gifts) = (Vec::new(), 0);
        for seed in 0..80 {
            let outcome = scene(0.4, 0)
                .with("every", 8)
                .seed(seed)
                .memory(memory)
                .run(source(Coach));
            gifts += outcome.baits.len();
            memory = outcome.memory;
        }
        assert!((6..=14).contains(&gifts), "{gifts}");
    }
}
