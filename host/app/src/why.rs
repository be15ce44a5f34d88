//! A decision cut down to what a chart can show.

use foible::bot::{Candidate, Decision, SourceTrace, Status, StepTrace};
use foible::chess::{Score, san, uci};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Serialize;

const SHOWN_MOVES: usize = 8;

/// Each list of shares has one number for each of the `candidates`.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Why {
    san: String,
    source: SourceTrace,
    /// "book", "premove", or the id of an override.
    exempt: Option<String>,
    signals: IndexMap<String, f64>,
    candidates: Vec<WhyMove>,
    prior: Vec<f64>,
    floor: Option<Vec<f64>>,
    steps: Vec<WhyStep>,
    r#final: Vec<f64>,
    avoided: Vec<String>,
    notices: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
struct WhyMove {
    san: String,
    uci: String,
    eval: Option<Score>,
}

#[derive(Serialize, JsonSchema)]
struct WhyStep {
    id: String,
    gate: Option<String>,
    error: Option<String>,
    note: Option<String>,
    writes: Vec<String>,
    shares: Vec<f64>,
}

/// The moves that matter, in the order of their priors, so that they keep their places as a slider moves.
fn main_moves(decision: &Decision) -> Vec<usize> {
    let moves = &decision.candidates;
    let weight = |index: usize| {
        if index == decision.chosen {
            2.0
        } else {
            moves[index].prior.max(moves[index].probability)
        }
    };
    let mut order: Vec<usize> = (0..moves.len())
        .filter(|&index| weight(index) > 0.001)
        .collect();
    order.sort_by(|&a, &b| weight(b).total_cmp(&weight(a)));
    order.truncate(SHOWN_MOVES);
    order.sort_by(|&a, &b| moves[b].prior.total_cmp(&moves[a].prior));
    order
}

pub(crate) fn why(decision: &Decision) -> Why {
    let (shown, spelt) = (main_moves(decision), |mv| san(&decision.position, mv));
    let shares = |all: &[f64]| -> Vec<f64> {
        shown
            .iter()
            .filter_map(|&index| Some((all.get(index)? * 1e4).round() / 1e4))
            .collect()
    };
    let candidate = |&index: &usize| {
        let candidate = &decision.candidates[index];
        WhyMove {
            san: spelt(candidate.mv),
            uci: uci(candidate.mv).to_string(),
            eval: candidate.eval,
        }
    };
    let step = |step: &StepTrace| WhyStep {
        id: step.id.clone(),
        gate: if let Status::Gated(key) = &step.status {
            Some(key.clone())
        } else {
            None
        },
        error: step.fault(),
        note: step.note.clone(),
        writes: step.signals.keys().cloned().collect(),
        shares: shares(&step.probabilities),
    };
    let column = |part: fn(&Candidate) -> f64| {
        shares(&decision.candidates.iter().map(part).collect::<Vec<_>>())
    };
    Why {
        san: spelt(decision.mv()),
        source: decision.source.clone(),
        exempt: decision.exemption_name().map(str::to_owned),
        signals: decision.signals.clone(),
        candidates: shown.iter().map(candidate).collect(),
        prior: column(|candidate| candidate.prior),
        floor: decision
            .floor
            .as_ref()
            .map(|floor| shares(&floor.probabilities)),
        steps: decision
            .steps
            .iter()
            .filter(|step| step.status != Status::Idle)
            .map(step)
            .collect(),
        r#final: column(|candidate| candidate.probability),
        avoided: decision
            .avoided
            .iter()
            .map(|avoided| spelt(avoided.error))
            .collect(),
        notices: decision.notices.iter().map(ToString::to_string).collect(),
    }
}
