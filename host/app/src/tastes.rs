//! What a script makes of each move, for its editor.

use foible::bot::{Decision, Plugin, Status, StepTrace};
use foible::chess::{san, uci};
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Serialize, JsonSchema)]
pub(crate) struct MoveTaste {
    san: String,
    uci: String,
    /// A score; or for a stage or a source, by how much it raises the move's probability.
    liking: f64,
    /// The move's probability before the script's step, and after it.
    before: f64,
    after: f64,
}

/// What the first step that uses a script did.
#[derive(Serialize, JsonSchema)]
pub(crate) struct ScriptTrial {
    tastes: Vec<MoveTaste>,
    signals: indexmap::IndexMap<String, f64>,
    logs: Vec<String>,
    /// Why it failed.
    error: Option<String>,
}

fn tastes(decision: &Decision, index: usize) -> Vec<MoveTaste> {
    let step = &decision.steps[index];
    let priors: Vec<f64> = decision
        .candidates
        .iter()
        .map(|candidate| candidate.prior)
        .collect();
    let is_source = step.plugin.descriptor().is_source();
    let earlier = decision.steps[..index]
        .iter()
        .rev()
        .map(|step| &step.probabilities);
    let earlier = earlier.chain(decision.floor.iter().map(|floor| &floor.probabilities));
    let before = earlier
        .filter(|_| !is_source)
        .find(|shares| !shares.is_empty())
        .unwrap_or(&priors);
    let after = if step.probabilities.is_empty() {
        &priors
    } else {
        &step.probabilities
    };
    let taste = |(place, value): (usize, &f64)| {
        let mv = decision.candidates[place].mv;
        let liking = if step.plugin.descriptor().kind.is_style() {
            *value
        } else {
            after[place] - before[place]
        };
        MoveTaste {
            san: san(&decision.position, mv),
            uci: uci(mv).to_string(),
            liking,
            before: before[place],
            after: after[place],
        }
    };
    step.values.iter().enumerate().map(taste).collect()
}

/// None if no step that uses it ran.
pub(crate) fn trial_of(script: &Plugin, decision: &Decision) -> Option<ScriptTrial> {
    let has_run = |step: &StepTrace| matches!(step.status, Status::Ran | Status::Failed(_));
    let is_its =
        |step: &StepTrace| std::sync::Arc::ptr_eq(&step.plugin.component, &script.component);
    let index = decision
        .steps
        .iter()
        .position(|step| is_its(step) && has_run(step))?;
    let step = &decision.steps[index];
    Some(ScriptTrial {
        tastes: tastes(decision, index),
        signals: step.signals.clone(),
        logs: step.logs.clone(),
        error: step.fault(),
    })
}
