//! Games in progress.

use std::time::Duration;

use axum::Json;
use axum::extract::{Path, Query, State};
use foible::platform::time::timeout;
use serde::Deserialize;
use serde_json::Value;

use crate::error::{JsonBody, Reply, blocking};
use crate::state::AppState;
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
        let _ = timeout(LONGEST_WAIT, table.changed_from(version)).await;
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
