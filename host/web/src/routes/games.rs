//! Games in progress, and those that are over.

use std::time::Duration;

use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use foible_game::Archive;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Shared;
use crate::error::{Answer, Failure, Sent, blocking};
use crate::tables::{Command, Order};

/// Well within what a proxy lets a request stay silent.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

pub(super) async fn start(State(app): Shared, Sent(order): Sent<Order>) -> Answer {
    Ok(Json(app.tables.start(order).await?.state()))
}

pub(super) async fn unfinished(State(app): Shared) -> Answer {
    blocking(move || Ok(Json(app.tables.unfinished().into()))).await
}

#[derive(Deserialize)]
pub(super) struct Known {
    /// Wait until the game has changed from this version.
    after: Option<u64>,
}

pub(super) async fn state(State(app): Shared, Path(id): Path<String>, Query(known): Query<Known>) -> Answer {
    let table = app.tables.find(&id).await?;
    if let Some(version) = known.after {
        // With no change, the same state is the answer.
        let _ = tokio::time::timeout(LONGEST_WAIT, table.changed_from(version)).await;
    }
    Ok(Json(table.state()))
}

pub(super) async fn command(State(app): Shared, Path(id): Path<String>, Sent(command): Sent<Command>) -> Answer {
    let table = app.tables.find(&id).await?;
    table.send(command).await?;
    Ok(Json(table.state()))
}

/// Newest first. One damaged file does not hide the others.
pub(super) async fn archive(State(app): Shared) -> Answer {
    blocking(move || {
        let games = Archive::in_home(&app.host.home).games().into_iter().rev();
        Ok(Json(games.filter_map(|saved| Some(saved.summary(&saved.read().ok()?))).collect::<Value>()))
    })
    .await
}

pub(super) async fn archived(State(app): Shared, Path(id): Path<String>) -> Answer {
    let saved = Archive::in_home(&app.host.home).find(&id);
    let record = saved.ok_or_else(|| Failure::new(StatusCode::NOT_FOUND, "there is no such saved game"))?.read()?;
    Ok(Json(json!({ "pgn": record.to_string() })))
}
