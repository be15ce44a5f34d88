//! `foible plugins`

use std::path::Path;

use anyhow::{Result, anyhow};
use foible_bot::{Host, Plugin};
use foible_sandbox::wit::{Descriptor, Domain, Param};
use foible_text::nearest;
use serde_json::{Map, Value, json};

use crate::output::{DIM, Output};
use crate::view::reference;
use crate::view::table::Table;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A plugin to describe, or a .wasm file whose plugins to list
    plugin: Option<String>,
    /// Print the whole reference as Markdown
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
}

pub(crate) fn run(args: Args, out: &mut Output) -> Result<()> {
    let host = Host::discover()?;
    let wanted = args.plugin.unwrap_or_default();
    let (file, name) = wanted.rsplit_once('#').unwrap_or((&wanted, ""));
    let (plugins, name) = if file.ends_with(".wasm") {
        (host.plugins.in_file(Path::new(file))?, name)
    } else {
        (host.plugins.built_in()?.to_vec(), wanted.as_str())
    };
    let mut plugins: Vec<&Descriptor> = plugins.iter().map(Plugin::descriptor).collect();
    plugins.sort_by_key(|plugin| (plugin.kind.name(), &plugin.name));

    if args.markdown {
        plugins.retain(|plugin| name.is_empty() || plugin.name == name);
        return Ok(out.line(reference::markdown(&plugins, !file.ends_with(".wasm")))?);
    }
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
    Ok(out.result(&to_json(plugin), reference::describe(plugin))?)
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
        "needs": reference::needs(plugin),
        "reads": plugin.reads,
        "writes": writes.collect::<Value>(),
        "facts": plugin.facts,
        "params": plugin.params.iter().map(param_to_json).collect::<Value>(),
        "attributes": object(&plugin.attributes),
    })
}
