//! Asks metrics for their measurements outside a bot.

use std::sync::Arc;

use foible_rules::History;
use foible_sandbox::Instance;
use foible_sandbox::wit::{self, Domain, Needs, Value};
use shakmaty::Move;

use crate::{Plugin, wire};

fn default_value(domain: &Domain) -> Value {
    match domain {
        Domain::Number(range) => Value::Number(range.default),
        Domain::Integer(range) => Value::Integer(range.default),
        Domain::Flag(flag) => Value::Flag(*flag),
        Domain::Choice(wit::Choice { default, .. }) | Domain::Text(default) => Value::Text(default.clone()),
    }
}

/// Each metric's measurement of the position, for the side to move; none if it fails. `mv` is any
/// legal move, since a metric must be given a candidate.
pub fn measure_metrics<'a>(metrics: impl Iterator<Item = &'a Plugin>, history: &History, mv: Move) -> Vec<Option<f64>> {
    let candidates = [wit::Candidate { prior: 1.0, weight: 1.0, ..wire::candidate(history, mv) }];
    let mut instance: Option<Instance> = None;
    let measure = |plugin: &Plugin| {
        let declared = plugin.descriptor();
        let turn = wit::Turn {
            signals: vec![None; declared.reads.len()],
            facts: vec![vec![None]; declared.facts.len()],
            lines: Vec::from_iter(declared.needs.contains(Needs::LINES).then(Vec::new)),
            params: declared.params.iter().map(|param| default_value(&param.domain)).collect(),
            ..wire::turn(history, &[mv], declared.needs)
        };
        instance.take_if(|instance| !instance.is_of(&plugin.component));
        let instance = instance.get_or_insert_with(|| Instance::new(Arc::clone(&plugin.component)));
        *instance.run(plugin.index, &turn, &candidates).result.ok()?.signals.first()?
    };
    metrics.map(measure).collect()
}
