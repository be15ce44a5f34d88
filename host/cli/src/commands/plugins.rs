//! `foible plugins`

use std::path::Path;

use anyhow::{Result, anyhow};
use foible_bot::{Host, Plugin};
use foible_sandbox::wit::{Descriptor, Domain, Needs, Param};
use foible_text::{nearest, or_list};
use serde_json::{Map, Value, json};

use crate::output::{BOLD, DIM, Output};
use crate::view::table::Table;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A plugin to describe, or a .wasm file whose plugins to list
    plugin: Option<String>,
}

pub(crate) fn run(args: Args, out: &mut Output) -> Result<()> {
    let host = Host::discover()?;
    let reference = args.plugin.unwrap_or_default();
    let (file, name) = reference.rsplit_once('#').unwrap_or((&reference, ""));
    let (plugins, name) = if file.ends_with(".wasm") {
        (host.plugins.in_file(Path::new(file))?, name)
    } else {
        (host.plugins.built_in()?.to_vec(), reference.as_str())
    };
    let mut plugins: Vec<&Descriptor> = plugins.iter().map(Plugin::descriptor).collect();
    plugins.sort_by_key(|plugin| (plugin.kind.name(), &plugin.name));

    if name.is_empty() {
        let mut table = Table::default();
        table.styled_row(DIM, ["plugin", "kind", "what it does"]);
        plugins.iter().for_each(|plugin| table.row([&plugin.name, plugin.kind.name(), &plugin.summary]));
        return Ok(out.result(&plugins.into_iter().map(to_json).collect(), table)?);
    }
    let plugin = plugins.iter().find(|plugin| plugin.name == name).ok_or_else(|| {
        let hint = nearest(name, plugins.iter().map(|plugin| plugin.name.as_str()));
        anyhow!("no plugin \"{name}\"{}", hint.map_or(String::new(), |known| format!("; did you mean \"{known}\"?")))
    })?;
    Ok(out.result(&to_json(plugin), describe(plugin))?)
}

fn needs(plugin: &Descriptor) -> Vec<&'static str> {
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

/// A parameter's default, and the values that it takes.
fn domain(param: &Param) -> (String, String) {
    match &param.domain {
        Domain::Number(range) => {
            let presets: String = range.presets.iter().map(|(name, value)| format!(", \"{name}\" ({value})")).collect();
            (range.default.to_string(), format!("{} to {}{presets}", range.min, range.max))
        }
        Domain::Integer(range) => (range.default.to_string(), format!("{} to {}, whole", range.min, range.max)),
        Domain::Flag(default) => (default.to_string(), "true or false".to_owned()),
        Domain::Choice(choice) => {
            (format!("\"{}\"", choice.default), or_list(choice.options.iter().map(String::as_str)))
        }
        Domain::Text(default) => (format!("\"{default}\""), "text".to_owned()),
    }
}

fn describe(plugin: &Descriptor) -> String {
    let mut table = Table::default();
    if plugin.takes_strength() {
        let (low, high) = plugin.poles.clone().unwrap_or(("less".into(), "more".into()));
        table.row(["  strength", "", &format!("-5 ({low}) to 5 ({high})")]);
    }
    for param in &plugin.params {
        let (default, values) = domain(param);
        table.row(["  with", &param.name, &param.summary]);
        table.styled_row(DIM, ["", "", &format!("{values}; default {default}")]);
    }
    plugin.writes.iter().for_each(|signal| table.row(["  writes", &signal.name, &signal.summary]));
    plugin.reads.iter().chain(&plugin.facts).for_each(|name| table.row(["  reads", name]));
    needs(plugin).into_iter().for_each(|need| table.row(["  needs", need]));
    format!("{BOLD}{}{BOLD:#} ({}): {}\n\n{table}", plugin.name, plugin.kind.name(), plugin.summary)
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

fn to_json(plugin: &Descriptor) -> Value {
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
        "needs": needs(plugin),
        "reads": plugin.reads,
        "writes": writes.collect::<Value>(),
        "facts": plugin.facts,
        "params": plugin.params.iter().map(param_to_json).collect::<Value>(),
        "attributes": object(&plugin.attributes),
    })
}
