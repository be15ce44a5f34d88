use foible_sdk::Chance;
use foible_sdk::prelude::*;
use foible_sdk::shakmaty::Position as _;

use crate::stalemate::Search;

pub(crate) struct Swindle;

/// A trap is worth setting if it works this often.
const WORTHWHILE: f64 = 0.03;
/// The likeliest traps are judged again, by what a person would reply.
const JUDGED_AGAIN: usize = 4;

impl Source for Swindle {
    fn about(&self) -> About {
        About::new(
            "swindle",
            "Plays for stalemate when it is lost. `draws.swindle` adds it to a bot",
        )
        .needs(Need::Eval)
        .needs(Need::Oracle)
        .param(Param::number(
            "behind",
            "How many centipawns it must be behind",
            500.0,
            0.0..=10_000.0,
        ))
    }

    fn priors(&self, turn: &Turn) -> Option<Vec<f64>> {
        let is_lost = |score: Score| score.centipawns() <= -turn.number("behind");
        let priors: Vec<f64> = turn
            .candidates
            .iter()
            .map(|candidate| candidate.prior)
            .collect();
        if !is_lost(turn.candidates[weights::top(&priors)].eval?) {
            return None;
        }

        // If the engine sees a way out, only that may be the trap: it is a forced stalemate.
        let (lost, ways_out): (Vec<&Candidate>, Vec<&Candidate>) = turn
            .candidates
            .iter()
            .partition(|candidate| candidate.eval.is_none_or(is_lost));
        let is_hopeless = ways_out.is_empty();
        let trap = best_trap(turn, if is_hopeless { lost } else { ways_out });

        let weight = |candidate: &Candidate| match trap {
            Some(trap) => f64::from(candidate.index == trap.index),
            None => candidate.prior * nudge(turn, candidate).exp(),
        };
        (trap.is_some() || is_hopeless).then(|| turn.candidates.iter().map(weight).collect())
    }
}

fn chance_of(search: &mut Search, candidate: &Candidate, replies: &[Chance]) -> f64 {
    candidate
        .after
        .to_chess(Them)
        .map_or(0.0, |after| search.chance(&after, replies))
}

/// Searching every move is the costly part, so only the first pass does it.
fn shortlist<'a>(turn: &Turn, tries: Vec<&'a Candidate>) -> Vec<&'a Candidate> {
    let is_asked = |candidate: &&Candidate| turn.has_asked_about(&candidate.after);
    if tries.iter().any(is_asked) {
        return tries.into_iter().filter(is_asked).collect();
    }
    let mut search = Search::new();
    let chances: Vec<f64> = tries
        .iter()
        .map(|candidate| chance_of(&mut search, candidate, &[]))
        .collect();
    let likeliest = weights::ranking(&chances).into_iter().take(JUDGED_AGAIN);
    likeliest
        .filter(|&place| chances[place] > 0.0)
        .map(|place| tries[place])
        .collect()
}

fn best_trap<'a>(turn: &Turn, tries: Vec<&'a Candidate>) -> Option<&'a Candidate> {
    let traps = shortlist(turn, tries);
    let replies: Vec<_> = traps.iter().map(|trap| turn.replies(&trap.after)).collect();
    if turn.is_waiting() {
        return None;
    }
    let mut search = Search::new();
    let judged = traps
        .into_iter()
        .zip(replies)
        .map(|(trap, replies)| (trap, chance_of(&mut search, trap, &replies)));
    let best = judged
        .filter(|&(_, chance)| chance >= WORTHWHILE)
        .min_by(|a, b| b.1.total_cmp(&a.1));
    best.map(|(trap, _)| trap)
}

/// With no trap in sight, prepares one as Blundermind does: it boxes itself in and offers its pieces.
fn nudge(turn: &Turn, candidate: &Candidate) -> f64 {
    let is_attacked_by = |side| candidate.after.attackers(side, candidate.mv.to).any();
    let offered = match (is_attacked_by(Them), is_attacked_by(Us)) {
        (false, _) => 0.0,
        (true, true) => 0.08,
        (true, false) => 0.25,
    };
    let offer = f64::from(value(candidate.mv.role)) * offered;
    let own_moves = candidate
        .after
        .to_chess(Us)
        .map_or(turn.candidates.len(), |again| again.legal_moves().len());
    0.05 * 24usize.saturating_sub(own_moves) as f64 + offer.min(1.3)
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    #[test]
    fn it_acts_only_when_lost_and_trusts_what_people_reply() {
        let scene =
            |eval| Scene::fen("7k/5Q2/8/8/8/1R6/r7/6K1 b - - 0 60").evals(&[], Score::Cp(eval));
        assert_eq!(scene(-900).run(source(Swindle)).positive(), "a2g2");
        assert_eq!(scene(-400).run(source(Swindle)).values, []);
        let wary = scene(-900)
            .people("Ra1+", &[("Rb1", 1.0)])
            .people("Rg2+", &[("Kf1", 0.5), ("Kh1", 0.5)]);
        assert!(wary.run(source(Swindle)).values.len() > 1);
    }
}
