//! What bots are made of: plugins, signals, engines, books and scripts.

use axum::Json;
use axum::extract::State;
use foible::bot::Plugin;
use foible::bot::contract::PluginJson;
use foible::bot::signals::HOST_SIGNALS;
use foible::bot::voice::EVENTS;
use foible::library::author::script_templates;
use foible::library::packs::Installed;
use foible::sandbox::ScriptWord;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use crate::error::{Refusal, Reply, blocking};
use crate::state::AppState;

#[derive(Serialize, JsonSchema)]
pub(super) struct Parts {
    plugins: Vec<PluginJson>,
    signals: Vec<NamedSignal>,
    engines: Vec<String>,
    /// The newest version of each.
    packs: IndexMap<String, String>,
    books: Vec<String>,
    /// Of a bot file.
    schema: Value,
}

#[derive(Serialize, JsonSchema)]
struct NamedSignal {
    name: &'static str,
    summary: &'static str,
}

pub(super) async fn parts(State(app): AppState) -> Reply<Parts> {
    blocking(move || {
        let host = &app.host;
        let describe = |(name, plugin): (String, Plugin)| {
            let mut described = PluginJson::from(plugin.descriptor());
            described.name = name;
            described
        };
        let (mut packs, mut books) = (IndexMap::new(), Vec::new());
        for pack in Installed::in_home(&host.home)
            .names()
            .iter()
            .filter_map(|name| host.pack(name, None).ok())
        {
            let stem =
                |path: &str| Some(path.strip_prefix("books/")?.split('.').next()?.to_owned());
            books.extend(
                pack.paths_in("books")
                    .filter_map(stem)
                    .map(|stem| format!("{}/{stem}", pack.manifest.name)),
            );
            packs.insert(
                pack.manifest.name.clone(),
                pack.manifest.version.to_string(),
            );
        }
        Ok(Json(Parts {
            plugins: host.installed_plugins().into_iter().map(describe).collect(),
            signals: HOST_SIGNALS
                .iter()
                .map(|&(_, name, summary)| NamedSignal { name, summary })
                .collect(),
            engines: host.engines.registered.keys().cloned().collect(),
            packs,
            books,
            schema: foible::bot::schema(&[]),
        }))
    })
    .await
}

/// What the script editor offers.
#[derive(Serialize, JsonSchema)]
pub(super) struct Scripting {
    words: Vec<ScriptWord>,
    events: Vec<&'static str>,
    /// A script of each kind, in which NAME stands for its name.
    templates: IndexMap<&'static str, &'static str>,
}

/// It is not among the other parts, because the interpreter takes seconds to compile at first.
pub(super) async fn scripting(State(app): AppState) -> Reply<Scripting> {
    blocking(move || {
        Ok(Json(Scripting {
            words: app
                .host
                .plugins
                .vocabulary()
                .map_err(Refusal::unavailable)?,
            events: EVENTS.map(|(name, _)| name).into(),
            templates: script_templates()
                .iter()
                .map(|kind| (kind.name, kind.script))
                .collect(),
        }))
    })
    .await
}
