use foible_sdk::prelude::*;

pub(crate) struct Trapper;

/// Replies rarer than this are not worth a search.
const RARE: f64 = 0.03;
const MOST_REPLIES: usize = 6;
const DEPTH: u8 = 5;
/// Points of winning chance that a reply must lose to count at all, and to count in full.
const ERROR: (f64, f64) = (10.0, 25.0);
/// The chances of an error that score -1 and 1. Between them, each doubling counts alike, so that
/// it finds the best try in a quiet position as well as in a sharp one.
const SCALE: (f64, f64) = (0.01, 0.6);
/// A move after which this share of people go wrong is announced as a trap.
const TRAP: f64 = 0.3;

impl Attractor for Trapper {
    fn about(&self) -> About {
        About::new("trapper", "Likes sound moves after which a person of the opponent's rating probably goes wrong")
            .poles("Makes it easy", "Sets traps")
            .needs(Need::Eval)
            .needs(Need::Oracle)
            .reads("budget")
            .publishes("trap", "The chance that the opponent's reply is a serious error. Only the moves that it looks at have it")
            .param(Param::integer("moves", "How many of the likeliest moves within the budget it looks at", 12, 1..=32))
    }

    fn score(&self, turn: &Turn, candidate: &Candidate) -> f64 {
        let Some(eval) = candidate.eval.filter(|_| is_looked_at(turn, candidate)) else {
            return -1.0;
        };
        let mut replies = turn.replies(&candidate.after);
        replies.truncate(MOST_REPLIES);
        replies.retain(|reply| reply.probability >= RARE);
        if replies.is_empty() {
            return -1.0;
        }
        let search = Search::depth(DEPTH).only(replies.iter().map(|reply| reply.mv));
        let lines = turn.scores(&candidate.after, search);

        // Against the best reply of either search, so that what the deeper one sees is no error.
        let expected = lines
            .iter()
            .map(|line| line.score.win_percent())
            .fold(100.0, f64::min);
        let expected = expected.min(eval.win_percent());
        let gravity = |mv: Move| {
            let line = lines.iter().find(|line| line.mv == mv);
            let lost = line.map_or(0.0, |line| line.score.win_percent() - expected);
            ((lost - ERROR.0) / (ERROR.1 - ERROR.0)).clamp(0.0, 1.0)
        };
        let chance: f64 = replies
            .iter()
            .map(|reply| reply.probability * gravity(reply.mv))
            .sum();

        turn.publish_fact("trap", candidate, chance);
        if chance >= TRAP {
            turn.mark_trap(
                candidate,
                replies
                    .iter()
                    .map(|reply| reply.mv)
                    .filter(|&mv| gravity(mv) >= 0.5),
            );
        }
        let place = (chance / SCALE.0).ln() / (SCALE.1 / SCALE.0).ln();
        2.0 * place.clamp(0.0, 1.0) - 1.0
    }
}

fn is_looked_at(turn: &Turn, candidate: &Candidate) -> bool {
    let budget = turn.signal("budget").unwrap_or(0.0);
    let is_sound =
        |other: &&Candidate| other.weight > 0.0 && other.loss.is_some_and(|loss| loss <= budget);
    let is_likelier =
        |other: &&Candidate| (other.weight, candidate.index) > (candidate.weight, other.index);
    let place = turn
        .candidates
        .iter()
        .filter(is_sound)
        .filter(is_likelier)
        .count();
    is_sound(&candidate) && (place as i64) < turn.integer("moves")
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    #[test]
    fn a_likely_error_counts_and_an_unsound_trap_does_not() {
        let tempted = [("e5", 0.5), ("f6", 0.5)];
        let scores = [("e5", Score::Cp(0)), ("f6", Score::Cp(600))];
        let mut scene = Scene::start()
            .priors(&[("e4", 0.5), ("c4", 0.3), ("g4", 0.2)])
            .evals(&[("g4", Score::Cp(-200))], Score::Cp(0))
            .signal("budget", 100.0)
            .people("e4", &[("e5", 0.99), ("f6", 0.01)]);
        for mv in ["e4", "c4", "g4"] {
            scene = scene.scores(mv, &scores);
        }
        let outcome = scene
            .people("c4", &tempted)
            .people("g4", &tempted)
            .run_both(|| attractor(Trapper));
        assert_eq!(outcome.positive(), "c2c4");
        assert_eq!(
            ["e4", "c4", "g4"].map(|mv| outcome.fact("trap", mv)),
            [Some(0.0), Some(0.5), None]
        );
        let [(trap, replies)] = outcome.baits.as_slice() else {
            panic!("{:?}", outcome.baits)
        };
        assert_eq!(format!("{trap} {}", replies[0]), "c2c4 f7f6");
    }
}
