//! Packs from elsewhere. A static site has none of this, since it talks to no other server.

use std::sync::Arc;

use axum::extract::{Path, Query, State};
use axum::routing::{get, post, put};
use axum::{Json, Router};
use foible::library::packs::{PackSource, source_of};
use foible::library::store::Settings;
use foible::packs::Update;
use foible::platform::tasks::aside;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::openings::Words;
use super::packs::InstalledPack;
use crate::error::{JsonBody, Refusal, Reply};
use crate::state::{App, AppState};

const MOST_FOUND: usize = 50;

pub(super) fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/indexes", get(search).post(add).delete(remove))
        .route("/packs/{name}", put(install))
        .route("/packs/{name}/update", post(update))
}

#[derive(Serialize, JsonSchema)]
pub(super) struct IndexView {
    address: String,
    /// The first of those that match.
    packs: Vec<OfferedPack>,
    matches: usize,
    /// Why it cannot be read.
    error: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct OfferedPack {
    name: String,
    version: String,
    description: String,
    authors: Vec<String>,
    bots: Vec<String>,
    key: Option<String>,
}

async fn search(State(app): AppState, Query(Words { q }): Query<Words>) -> Reply<Vec<IndexView>> {
    let words: Vec<String> = q.split_whitespace().map(str::to_owned).collect();
    let mut views = Vec::new();
    for address in Settings::load(&app.host.home)?.indexes {
        let found = foible::packs::search(&address, &words).await;
        let error = found.as_ref().err().map(ToString::to_string);
        let found = found.unwrap_or_default();
        let matches = found.len();
        let packs = found.into_iter().take(MOST_FOUND).map(|entry| OfferedPack {
            name: entry.name,
            version: entry.version.to_string(),
            description: entry.description,
            authors: entry.authors,
            bots: entry.bots,
            key: entry.key,
        });
        views.push(IndexView {
            address,
            packs: packs.collect(),
            matches,
            error,
        });
    }
    Ok(Json(views))
}

#[derive(Deserialize, Serialize)]
struct IndexAddress {
    address: String,
}

async fn add(State(app): AppState, JsonBody(given): JsonBody<IndexAddress>) -> Reply<IndexAddress> {
    // A browser never names a path on the server.
    let Some(PackSource::Url(url)) = source_of(given.address.trim()) else {
        return Err(Refusal::field(
            "address",
            "an index's address starts with https://",
        ));
    };
    let added = foible::packs::add_index(&app.host.home, &url).await;
    let (address, _) = added.map_err(|error| Refusal::field("address", error))?;
    Ok(Json(IndexAddress { address }))
}

async fn remove(
    State(app): AppState,
    JsonBody(given): JsonBody<IndexAddress>,
) -> Reply<IndexAddress> {
    let address = foible::packs::remove_index(&app.host.home, &given.address)?;
    Ok(Json(IndexAddress { address }))
}

async fn install(State(app): AppState, Path(name): Path<String>) -> Reply<InstalledPack> {
    let work = aside(async move || {
        let installed = foible::packs::install_listed(&app.host, &name).await?;
        Ok(Json(InstalledPack::of(&app.host, &installed)))
    });
    work.await.map_err(Refusal::unavailable)?
}

/// Null if there is nothing newer.
async fn update(State(app): AppState, Path(name): Path<String>) -> Reply<Option<InstalledPack>> {
    let work = aside(async move || {
        Ok(Json(
            match foible::packs::update(&app.host, &name, false).await? {
                Update::Current(_) => None,
                Update::Installed(installed) => Some(InstalledPack::of(&app.host, &installed)),
            },
        ))
    });
    work.await.map_err(Refusal::unavailable)?
}
