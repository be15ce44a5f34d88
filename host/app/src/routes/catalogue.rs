//! What bots are made of: plugins, signals, engines, books, openings and packs.

use axum::Json;
use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{Query, State};
use foible::bot::Plugin;
use foible::bot::contract::PluginJson;
use foible::bot::pack::Pack;
use foible::bot::signals::HOST_SIGNALS;
use foible::bot::voice::EVENTS;
use foible::chess::openings::CATALOGUE;
use foible::library::author::script_templates;
use foible::library::packs::{Installed, PackSource};
use foible::sandbox::ScriptWord;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::{Refusal, Reply, blocking};
use crate::state::AppState;

const MOST_SUGGESTIONS: usize = 30;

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

#[derive(Serialize, JsonSchema)]
pub(super) struct InstalledPack {
    name: String,
    new: bool,
    key: Option<String>,
    bots: Vec<String>,
    plugins: Vec<String>,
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

#[derive(Deserialize)]
pub(super) struct Words {
    #[serde(default)]
    q: String,
}

/// The shortest names that hold the words.
pub(super) async fn openings(Query(Words { q }): Query<Words>) -> Json<Vec<&'static str>> {
    let mut names: Vec<&str> = CATALOGUE
        .with_words(&q)
        .iter()
        .map(|opening| opening.name)
        .collect();
    names.sort_by_key(|name| (name.len(), *name));
    names.dedup();
    names.truncate(MOST_SUGGESTIONS);
    Json(names)
}

pub(super) async fn install(
    State(app): AppState,
    body: Result<Bytes, BytesRejection>,
) -> Reply<InstalledPack> {
    let body = body?;
    blocking(move || {
        let pack = Pack::from_archive(body.into()).map_err(Refusal::refused)?;
        let installed = foible::packs::install_fetched(&app.host, pack, PackSource::Dropped, false)
            .map_err(|error| match error {
                foible::Error::Bot(error) => error.into(),
                other => Refusal::refused(other),
            })?;
        Ok(Json(InstalledPack {
            name: installed.pack.label(),
            new: installed.is_new == Some(true),
            key: installed.pack.signer.clone(),
            bots: installed
                .contents
                .bots
                .iter()
                .map(|bot| bot.name().to_owned())
                .collect(),
            plugins: installed
                .contents
                .plugins
                .iter()
                .map(|plugin| plugin.name().to_owned())
                .collect(),
        }))
    })
    .await
}
