//! Games in progress.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use foible::platform::time::timeout;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::{JsonBody, Refusal, Reply, blocking};
use crate::state::{App, AppState};
use crate::tables::{GameCommand, LiveGame, Order, Unfinished, no_such_game};
use crate::visitor::{Visitor, Whose, not_for_guests};

/// Well within what a proxy lets a request stay silent.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

pub(super) async fn start(
    State(app): AppState,
    visitor: Visitor,
    JsonBody(order): JsonBody<Order>,
) -> Reply<Value> {
    if visitor.guest.is_some() && !order.is_for_guests() {
        return Err(not_for_guests());
    }
    Ok(Json(app.tables.start(order, visitor.guest).await?.state()))
}

#[derive(Deserialize)]
pub(super) struct GameKind {
    /// Lists the latest games between bots instead.
    #[serde(default)]
    watched: bool,
}

pub(super) async fn unfinished(
    State(app): AppState,
    visitor: Visitor,
    Query(whose): Query<Whose>,
    Query(GameKind { watched }): Query<GameKind>,
) -> Reply<Vec<Unfinished>> {
    blocking(move || {
        Ok(Json(
            app.tables.listed(visitor.subject(whose).as_ref(), watched),
        ))
    })
    .await
}

/// To a guest, another's game does not exist.
async fn visible(app: &App, visitor: &Visitor, id: &str) -> Result<Arc<LiveGame>, Refusal> {
    let table = Some(app.tables.find(id).await?);
    let table = table.filter(|table| visitor.may_see(table.guest.as_ref()));
    table.ok_or_else(no_such_game)
}

#[derive(Deserialize)]
pub(super) struct Known {
    /// Wait until the game has changed from this version.
    after: Option<u64>,
}

pub(super) async fn state(
    State(app): AppState,
    visitor: Visitor,
    Path(id): Path<String>,
    Query(known): Query<Known>,
) -> Reply<Value> {
    let table = visible(&app, &visitor, &id).await?;
    if let Some(version) = known.after {
        table.note_a_look();
        // With no change, the same state is the answer.
        let _ = timeout(LONGEST_WAIT, table.changed_from(version)).await;
    }
    let mut state = table.state();
    state["read_only"] = (table.guest != visitor.guest).into();
    Ok(Json(state))
}

pub(super) async fn command(
    State(app): AppState,
    visitor: Visitor,
    Path(id): Path<String>,
    JsonBody(command): JsonBody<GameCommand>,
) -> Reply<Value> {
    let table = visible(&app, &visitor, &id).await?;
    if table.guest != visitor.guest {
        return Err(Refusal::new(
            StatusCode::FORBIDDEN,
            "this is a guest's game",
        ));
    }
    table.send(command).await?;
    app.tables.bring_back(&id);
    Ok(Json(table.state()))
}

#[derive(Serialize)]
pub(super) struct PutAway {
    id: String,
}

pub(super) async fn put_away(
    State(app): AppState,
    visitor: Visitor,
    Path(id): Path<String>,
) -> Reply<PutAway> {
    app.tables.put_away(&id, &visitor).await?;
    Ok(Json(PutAway { id }))
}
