//! Asks metrics for their measurements outside a bot.

use foible_chess::History;
use shakmaty::Move;

use crate::Plugin;
use crate::contract::wit::{Domain, Needs, Value};
use crate::contract::{Instances, wire, wit};

fn default_value(domain: &Domain) -> Value {
    match domain {
        Domain::Number(range) => Value::Number(range.default),
        Domain::Integer(range) => Value::Integer(range.default),
        Domain::Flag(flag) => Value::Flag(*flag),
        Domain::Choice(wit::Choice { default, .. }) | Domain::Text(default) => {
            Value::Text(default.clone())
        }
    }
}

/// Each metric's measurement of the position, for the side to move; none if it fails. `mv` is any
/// legal move, since a metric must be given a candidate.
pub async fn measure_metrics(metrics: &[Plugin], history: &History, mv: Move) -> Vec<Option<f64>> {
    let candidates = [wit::Candidate {
        prior: 1.0,
        weight: 1.0,
        ..wire::candidate(history, mv)
    }];
    let mut instances = Instances::default();
    let mut measurements = Vec::new();
    for plugin in metrics {
        let declared = plugin.descriptor();
        let turn = wit::Turn {
            signals: vec![None; declared.reads.len()],
            facts: vec![vec![None]; declared.facts.len()],
            lines: Vec::from_iter(declared.needs.contains(Needs::LINES).then(Vec::new)),
            params: declared
                .params
                .iter()
                .map(|param| default_value(&param.domain))
                .collect(),
            ..wire::turn(history, &[mv], declared.needs)
        };
        let output = instances.run(plugin, &turn, &candidates).await.result.ok();
        measurements.push(output.and_then(|output| *output.signals.first()?));
    }
    measurements
}
