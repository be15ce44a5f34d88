//! What bots are made of: plugins, signals, engines, books, openings and packs.

use std::sync::Arc;

use axum::Json;
use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{Query, State};
use foible_bot::signals::HOST_SIGNALS;
use foible_bot::{describe_plugin, file};
use foible_openings::CATALOGUE;
use foible_packs::{Installed, Pack, Source};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::Shared;
use crate::error::{Answer, Failure, blocking};

const MOST_SUGGESTIONS: usize = 30;

pub(super) async fn parts(State(app): Shared) -> Answer {
    blocking(move || {
        let host = &app.host;
        let describe = |(name, plugin): (String, foible_bot::Plugin)| {
            let mut described = describe_plugin(plugin.descriptor());
            described["name"] = name.into();
            described
        };
        let (mut packs, mut books) = (Map::new(), Vec::new());
        for pack in Installed::in_home(&host.home).names().iter().filter_map(|name| host.pack(name, None).ok()) {
            let stem = |path: &str| Some(path.strip_prefix("books/")?.split('.').next()?.to_owned());
            books.extend(pack.paths_in("books").filter_map(stem).map(|stem| format!("{}/{stem}", pack.manifest.name)));
            packs.insert(pack.manifest.name.clone(), json!(pack.manifest.version));
        }
        Ok(Json(json!({
            "plugins": host.installed_plugins().into_iter().map(describe).collect::<Value>(),
            "signals": HOST_SIGNALS.iter().map(|(_, name, summary)| json!({ "name": name, "summary": summary })).collect::<Value>(),
            "engines": host.engines.registered.keys().collect::<Vec<_>>(),
            "packs": packs,
            "books": books,
            "schema": file::schema(&[]),
        })))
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
    let words = q.to_lowercase();
    let mut names: Vec<&str> = CATALOGUE.openings.iter().map(|opening| opening.name).collect();
    names.retain(|name| words.split_whitespace().all(|word| name.to_lowercase().contains(word)));
    names.sort_by_key(|name| (name.len(), *name));
    names.dedup();
    names.truncate(MOST_SUGGESTIONS);
    Json(names)
}

pub(super) async fn install(State(app): Shared, body: Result<Bytes, BytesRejection>) -> Answer {
    let body = body?;
    blocking(move || {
        let pack = Arc::new(Pack::from_archive(body.into()).map_err(Failure::refused)?);
        let contents = foible_bot::vet_apart(&pack)?;
        let is_new =
            Installed::in_home(&app.host.home).install(&pack, Source::Dropped, false).map_err(Failure::refused)?;
        let bots: Vec<&str> = contents.bots.iter().map(|bot| bot.name()).collect();
        let plugins: Vec<&str> = contents.plugins.iter().map(|plugin| plugin.name()).collect();
        Ok(Json(json!({ "name": pack.label(), "new": is_new, "key": pack.signer, "bots": bots, "plugins": plugins })))
    })
    .await
}
