//! What a plugin declares, as JSON.

use foible_sandbox::wit::{Descriptor, Domain, Needs, Param};
use serde_json::{Map, Value, json};

pub fn needs_of(plugin: &Descriptor) -> Vec<&'static str> {
    let all = [
        (Needs::CANDIDATES, "candidates"),
        (Needs::BOARDS, "boards"),
        (Needs::EVAL, "eval"),
        (Needs::LINES, "lines"),
        (Needs::HISTORY, "history"),
        (Needs::MEMORY, "memory"),
    ];
    all.into_iter().filter(|(need, _)| plugin.needs.contains(*need)).map(|(_, name)| name).collect()
}

fn object<V: Clone + Into<Value>>(pairs: &[(String, V)]) -> Map<String, Value> {
    pairs.iter().map(|(key, value)| (key.clone(), value.clone().into())).collect()
}

fn param_to_json(param: &Param) -> Value {
    let mut json = match &param.domain {
        Domain::Number(range) => {
            json!({ "type": "number", "default": range.default, "min": range.min, "max": range.max, "presets": object(&range.presets) })
        }
        Domain::Integer(range) => {
            json!({ "type": "integer", "default": range.default, "min": range.min, "max": range.max })
        }
        Domain::Flag(default) => json!({ "type": "flag", "default": default }),
        Domain::Choice(choice) => json!({ "type": "choice", "default": choice.default, "options": choice.options }),
        Domain::Text(default) => json!({ "type": "text", "default": default }),
    };
    (json["name"], json["summary"]) = (json!(param.name), json!(param.summary));
    json["attributes"] = object(&param.attributes).into();
    json
}

/// The form that `foible plugins --json` prints.
pub fn describe_plugin(plugin: &Descriptor) -> Value {
    let writes = plugin.writes.iter();
    let writes = writes.map(
        |signal| json!({ "name": signal.name, "summary": signal.summary, "attributes": object(&signal.attributes) }),
    );
    json!({
        "name": plugin.name,
        "kind": plugin.kind.name(),
        "summary": plugin.summary,
        "takes_strength": plugin.takes_strength(),
        "poles": plugin.poles,
        "needs": needs_of(plugin),
        "reads": plugin.reads,
        "writes": writes.collect::<Value>(),
        "facts": plugin.facts,
        "params": plugin.params.iter().map(param_to_json).collect::<Value>(),
        "attributes": object(&plugin.attributes),
    })
}
