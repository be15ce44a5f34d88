//! A decision as `foible move --json` prints it.

use foible_chess::{Score, san, uci};
use indexmap::IndexMap;
use serde::Serialize;
use serde_json::{Map, Value};

use crate::{
    Avoided, Bait, BaitKind, Candidate, Decision, FloorTrace, Notices, Seed, SourceTrace, Status,
    StepTrace,
};

#[derive(Serialize)]
struct DecisionJson<'a> {
    r#move: String,
    san: String,
    seed: Seed,
    source: &'a SourceTrace,
    signals: &'a IndexMap<String, f64>,
    candidates: Vec<CandidateJson>,
    floor: &'a Option<FloorTrace>,
    exempt: Option<&'a str>,
    bait: Option<BaitJson>,
    avoided: Vec<AvoidedJson>,
    steps: Vec<StepJson<'a>>,
    notices: &'a Notices,
}

#[derive(Serialize)]
struct CandidateJson {
    uci: String,
    san: String,
    prior: f64,
    probability: f64,
    eval: Option<Score>,
    loss: Option<f64>,
    past_floor: bool,
}

#[derive(Serialize)]
struct BaitJson {
    kind: BaitKind,
    replies: Vec<String>,
}

#[derive(Serialize)]
struct AvoidedJson {
    lesson: u64,
    error: String,
    correction: Option<String>,
    probability: f64,
}

#[derive(Serialize)]
struct StepJson<'a> {
    id: &'a str,
    r#use: &'a str,
    kind: &'static str,
    status: &'static str,
    gate: Option<&'a str>,
    error: Option<String>,
    strength: Option<f64>,
    with: Map<String, Value>,
    values: &'a [f64],
    probabilities: &'a [f64],
    signals: &'a IndexMap<String, f64>,
    facts: &'a IndexMap<String, Vec<Option<f64>>>,
    note: Option<&'a str>,
    logs: &'a [String],
}

fn step_json(step: &StepTrace) -> StepJson<'_> {
    let (status, gate) = match &step.status {
        Status::Ran => ("ran", None),
        Status::Gated(key) => ("gated", Some(key.as_str())),
        Status::Idle => ("idle", None),
        Status::Failed(_) => ("failed", None),
    };
    StepJson {
        id: &step.id,
        r#use: step.plugin.name(),
        kind: step.plugin.descriptor().kind_name(),
        status,
        gate,
        error: step.fault(),
        strength: step.strength,
        with: step.params(),
        values: &step.values,
        probabilities: &step.probabilities,
        signals: &step.signals,
        facts: &step.facts,
        note: step.note.as_deref(),
        logs: &step.logs,
    }
}

impl Serialize for Decision {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let candidate = |candidate: &Candidate| CandidateJson {
            uci: uci(candidate.mv).to_string(),
            san: san(&self.position, candidate.mv),
            prior: candidate.prior,
            probability: candidate.probability,
            eval: candidate.eval,
            loss: candidate.loss,
            past_floor: candidate.past_floor,
        };
        let avoided = |avoided: &Avoided| AvoidedJson {
            lesson: avoided.lesson,
            error: uci(avoided.error).to_string(),
            correction: avoided.correction.map(|mv| uci(mv).to_string()),
            probability: avoided.probability,
        };
        let bait = |bait: &Bait| BaitJson {
            kind: bait.kind,
            replies: bait.replies.iter().map(|&mv| uci(mv).to_string()).collect(),
        };
        let json = DecisionJson {
            r#move: uci(self.mv()).to_string(),
            san: san(&self.position, self.mv()),
            seed: self.seed,
            source: &self.source,
            signals: &self.signals,
            candidates: self.candidates.iter().map(candidate).collect(),
            floor: &self.floor,
            exempt: self.exemption_name(),
            bait: self.bait.as_ref().map(bait),
            avoided: self.avoided.iter().map(avoided).collect(),
            steps: self.steps.iter().map(step_json).collect(),
            notices: &self.notices,
        };
        json.serialize(serializer)
    }
}
