//! The JSON Schema of bot files, with each plugin's own parameters.

use serde_json::{Map, Value, json};

use crate::bot::Span;
use crate::contract::wit::{Descriptor, Domain, Param};
use crate::file::{BotFile, FORMAT, STEP_LISTS};
use crate::gate::GateState;
use crate::recommend::RECOMMENDED;
use crate::voice::EVENTS;
use crate::{Plugin, bot};

/// What `foible check` accepts, as far as a schema can say without following `extends`.
pub fn schema(plugins: &[Plugin]) -> Value {
    let mut schema = schemars::schema_for!(BotFile).to_value();
    for (pointer, span) in [
        ("/properties/rating", bot::RATING),
        ("/properties/offset", crate::offset::OFFSET),
        ("/properties/budget", bot::BUDGET),
        ("/properties/floor", bot::FLOOR),
        ("/$defs/Step/properties/strength", bot::STRENGTH),
        ("/$defs/Source/properties/rating", bot::RATING),
        ("/$defs/Source/properties/weight", bot::WEIGHT),
        ("/$defs/Source/properties/skill", bot::SKILL),
        ("/$defs/Search/properties/depth", bot::DEPTH),
        ("/$defs/Search/properties/eval-depth", bot::DEPTH),
        ("/$defs/Search/properties/nodes", bot::NODES),
        ("/$defs/Search/properties/time", bot::SECONDS),
    ] {
        if let Some(property) = schema.pointer_mut(pointer) {
            *property = json!({ "description": property["description"], "anyOf": amount(span) });
        }
    }
    for limit in ["budget", "floor"] {
        if let Some(forms) = schema["properties"][limit]["anyOf"].as_array_mut() {
            forms.push(json!({ "const": RECOMMENDED, "description": "What suits the rating" }));
        }
    }
    schema["properties"]["format"]["enum"] = (1..=FORMAT).collect();
    allow_partial_files(&mut schema);

    let step = &mut schema["$defs"]["Step"];
    step["allOf"] = plugins
        .iter()
        .map(|plugin| settings_of(plugin.descriptor()))
        .collect();
    step["properties"]["when"]["properties"] = gates();
    let events = EVENTS.map(|(name, meaning)| json!({ "const": name, "description": meaning }));
    schema["$defs"]["Voice"]["properties"]["lines"]["propertyNames"] = json!({ "anyOf": events });
    for list in STEP_LISTS {
        let fitting = plugins
            .iter()
            .map(Plugin::descriptor)
            .filter(|plugin| plugin.rack() == list);
        let mut names: Vec<Value> = fitting
            .map(|plugin| json!({ "const": plugin.name, "description": plugin.summary }))
            .collect();
        names.push(json!({ "type": "string", "pattern": "\\.wasm(#.+)?$|\\.rhai$|^[a-z][a-z0-9-]*/[a-z][a-z0-9-]*$" }));
        schema["properties"][list]["items"]["properties"] = json!({ "use": { "anyOf": names } });
    }
    schema
}

/// A file that extends another may leave out anything but `format`, and remove with `null`.
fn allow_partial_files(schema: &mut Value) {
    for definition in ["Step", "Source", "Curve"] {
        schema["$defs"][definition]["required"] = json!([]);
    }
    for pointer in [
        "/properties/signals",
        "/properties/pipeline",
        "/properties/overrides",
        "/properties/scripts",
        "/$defs/Voice/properties/lines",
        "/$defs/Voice/properties/with",
        "/$defs/Source/properties/with",
        "/$defs/Step/properties/with",
        "/$defs/Step/properties/when",
    ] {
        if let Some(property) = schema.pointer_mut(pointer) {
            property["type"] = json!([property["type"], "null"]);
            if let Some(members) = property.get_mut("additionalProperties") {
                *members = json!({ "anyOf": [members, { "type": "null" }] });
            }
        }
    }
    schema["$defs"]["Step"]["properties"]["bypass"]["type"] = json!(["boolean", "null"]);
    let steps = json!({ "items": { "required": ["use"] } });
    schema["required"] = json!(["format"]);
    schema["if"] = json!({ "required": ["extends"] });
    schema["else"] = json!({
        "required": ["name", "rating"],
        "properties": { "source": { "required": ["use"] }, "signals": steps, "pipeline": steps, "overrides": steps },
    });
}

fn amount(span: Span) -> Vec<Value> {
    let number = json!({ "type": if span.whole { "integer" } else { "number" }, "minimum": span.min, "maximum": span.max });
    vec![
        number,
        json!({ "$ref": "#/$defs/Curve" }),
        json!({ "type": "null" }),
    ]
}

fn gates() -> Value {
    let gate = |key: &str| {
        let states =
            json!({ "enum": GateState::of(key).map(|(name, _)| name).collect::<Vec<_>>() });
        let list = json!({ "type": "array", "items": states });
        (
            key.to_owned(),
            json!({ "anyOf": [states, list, { "$ref": "#/$defs/Bounds" }, { "type": "null" }] }),
        )
    };
    Value::Object(GateState::KEYS.into_iter().map(gate).collect())
}

fn settings_of(plugin: &Descriptor) -> Value {
    let params: Map<String, Value> = plugin
        .params
        .iter()
        .map(|param| (param.name.clone(), parameter(param)))
        .collect();
    let mut properties = json!({ "with": { "properties": params, "additionalProperties": false } });
    if !plugin.takes_strength() {
        properties["strength"] = json!({ "type": "null" });
    }
    json!({
        "if": { "properties": { "use": { "const": plugin.name } }, "required": ["use"] },
        "then": { "properties": properties },
    })
}

fn parameter(param: &Param) -> Value {
    let or_null = |form: Value| vec![form, json!({ "type": "null" })];
    let (forms, default) = match &param.domain {
        Domain::Number(range) => {
            let presets = range
                .presets
                .iter()
                .map(|(name, value)| json!({ "const": name, "description": value.to_string() }));
            (
                amount(range.into()).into_iter().chain(presets).collect(),
                json!(range.default),
            )
        }
        Domain::Integer(range) => (amount(range.into()), json!(range.default)),
        Domain::Flag(default) => (or_null(json!({ "type": "boolean" })), json!(default)),
        Domain::Choice(choice) => (
            or_null(json!({ "enum": choice.options })),
            json!(choice.default),
        ),
        Domain::Text(default) => (or_null(json!({ "type": "string" })), json!(default)),
    };
    json!({ "description": param.summary, "default": default, "anyOf": forms })
}
