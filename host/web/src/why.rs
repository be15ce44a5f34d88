//! A decision cut down to what a chart can show.

use foible_bot::{Decision, Status, StepTrace};
use foible_rules::{san, uci};
use serde_json::{Value, json};

const SHOWN_MOVES: usize = 8;

/// The moves that matter, in the order of their priors, so that they keep their places as a slider moves.
fn main_moves(decision: &Decision) -> Vec<usize> {
    let moves = &decision.candidates;
    let weight =
        |index: usize| if index == decision.chosen { 2.0 } else { moves[index].prior.max(moves[index].probability) };
    let mut order: Vec<usize> = (0..moves.len()).filter(|&index| weight(index) > 0.001).collect();
    order.sort_by(|&a, &b| weight(b).total_cmp(&weight(a)));
    order.truncate(SHOWN_MOVES);
    order.sort_by(|&a, &b| moves[b].prior.total_cmp(&moves[a].prior));
    order
}

pub(crate) fn why(decision: &Decision) -> Value {
    let (shown, spelt) = (main_moves(decision), |mv| san(&decision.position, mv));
    let shares = |all: &[f64]| -> Vec<f64> {
        shown.iter().filter_map(|&index| Some((all.get(index)? * 1e4).round() / 1e4)).collect()
    };
    let candidate = |&index: &usize| {
        let candidate = &decision.candidates[index];
        json!({ "san": spelt(candidate.mv), "uci": uci(candidate.mv).to_string(), "eval": candidate.eval })
    };
    let step = |step: &StepTrace| {
        let gate = if let Status::Gated(key) = &step.status { Some(key) } else { None };
        json!({
            "id": step.id,
            "gate": gate,
            "error": step.fault(),
            "note": step.note,
            "writes": step.signals.keys().collect::<Vec<_>>(),
            "shares": shares(&step.probabilities),
        })
    };
    let avoided = decision.avoided.iter().map(|avoided| spelt(avoided.error));
    let column =
        |part: fn(&foible_bot::Candidate) -> f64| shares(&decision.candidates.iter().map(part).collect::<Vec<_>>());
    json!({
        "san": spelt(decision.mv()),
        "source": decision.source,
        "exempt": decision.exemption,
        "signals": decision.signals,
        "candidates": shown.iter().map(candidate).collect::<Value>(),
        "prior": column(|candidate| candidate.prior),
        "floor": decision.floor.as_ref().map(|floor| shares(&floor.probabilities)),
        "steps": decision.steps.iter().filter(|step| step.status != Status::Idle).map(step).collect::<Value>(),
        "final": column(|candidate| candidate.probability),
        "avoided": avoided.collect::<Value>(),
        "notices": decision.notices.iter().map(ToString::to_string).collect::<Value>(),
    })
}
