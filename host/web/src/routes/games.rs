//! Games in progress, and those that are over.

use std::time::Duration;

use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use foible::library::games::{Archive, GameSummary};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::app::AppState;
use crate::error::{JsonBody, Refusal, Reply, blocking};
use crate::tables::{GameCommand, Order, Unfinished};

/// Well within what a proxy lets a request stay silent.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

pub(super) async fn start(State(app): AppState, JsonBody(order): JsonBody<Order>) -> Reply<Value> {
    Ok(Json(app.tables.start(order).await?.state()))
}

pub(super) async fn unfinished(State(app): AppState) -> Reply<Vec<Unfinished>> {
    blocking(move || Ok(Json(app.tables.unfinished()))).await
}

#[derive(Deserialize)]
pub(super) struct Known {
    /// Wait until the game has changed from this version.
    after: Option<u64>,
}

pub(super) async fn state(
    State(app): AppState,
    Path(id): Path<String>,
    Query(known): Query<Known>,
) -> Reply<Value> {
    let table = app.tables.find(&id).await?;
    if let Some(version) = known.after {
        // With no change, the same state is the answer.
        let _ = tokio::time::timeout(LONGEST_WAIT, table.changed_from(version)).await;
    }
    Ok(Json(table.state()))
}

pub(super) async fn command(
    State(app): AppState,
    Path(id): Path<String>,
    JsonBody(command): JsonBody<GameCommand>,
) -> Reply<Value> {
    let table = app.tables.find(&id).await?;
    table.send(command).await?;
    Ok(Json(table.state()))
}

/// Newest first. One damaged file does not hide the others.
pub(super) async fn archive(State(app): AppState) -> Reply<Vec<GameSummary>> {
    blocking(move || {
        let games = Archive::in_home(&app.host.home).games().into_iter().rev();
        Ok(Json(
            games
                .filter_map(|saved| Some(saved.summary(&saved.read().ok()?)))
                .collect(),
        ))
    })
    .await
}

#[derive(Serialize, JsonSchema)]
pub(super) struct ArchivedGame {
    pgn: String,
}

pub(super) async fn archived(State(app): AppState, Path(id): Path<String>) -> Reply<ArchivedGame> {
    let saved = Archive::in_home(&app.host.home).find(&id);
    let record = saved
        .ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, "there is no such saved game"))?
        .read()?;
    Ok(Json(ArchivedGame {
        pgn: record.to_string(),
    }))
}
