//! Saved games.

use axum::Json;
use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use foible::Reader;
use foible::library::games::{Archive, GameSummary, is_against_a_bot, unpacked};
use schemars::JsonSchema;
use serde::Serialize;

use super::review::MAX_UNPACKED_BYTES;
use crate::error::{Refusal, Reply, blocking};
use crate::state::AppState;
use crate::visitor::{Visitor, Whose, home_of};

/// Newest first. One damaged file does not hide the others.
pub(super) async fn list(
    State(app): AppState,
    visitor: Visitor,
    Query(whose): Query<Whose>,
) -> Reply<Vec<GameSummary>> {
    blocking(move || {
        let is_guest = visitor.guest.is_some();
        let home = home_of(visitor.subject(whose).as_ref(), &app.host.home);
        let games = Archive::in_home(&home).games().into_iter().rev();
        let summaries = games.filter_map(|saved| Some(saved.summary(&saved.read().ok()?)));
        let mut summaries: Vec<_> = summaries.collect();
        if is_guest {
            summaries.iter_mut().for_each(|game| game.path.clear());
        }
        Ok(Json(summaries))
    })
    .await
}

#[derive(Serialize, JsonSchema)]
pub(super) struct ArchivedGame {
    pub pgn: String,
}

/// The id "all" gives every game that the list has, oldest first.
pub(super) async fn pgn(
    State(app): AppState,
    visitor: Visitor,
    Path(id): Path<String>,
    Query(whose): Query<Whose>,
) -> Reply<ArchivedGame> {
    blocking(move || {
        let archive = Archive::in_home(&home_of(visitor.subject(whose).as_ref(), &app.host.home));
        let missing = || Refusal::new(StatusCode::NOT_FOUND, "there is no such saved game");
        let pgn = match id.as_str() {
            "all" => archive.texts().join("\n"),
            _ => archive.find(&id).ok_or_else(missing)?.read()?.to_string(),
        };
        Ok(Json(ArchivedGame { pgn }))
    })
    .await
}

#[derive(Serialize, JsonSchema)]
pub(super) struct ImportedGames {
    added: usize,
    /// Those that were there already.
    known: usize,
}

/// It takes all of a file's games or none.
pub(super) async fn import(
    State(app): AppState,
    body: Result<Bytes, BytesRejection>,
) -> Reply<ImportedGames> {
    let body = body?;
    blocking(move || {
        let games = unpacked(Box::new(&body[..])).and_then(Reader::new);
        let games = games.map_err(Refusal::refused)?.at_most(MAX_UNPACKED_BYTES);
        let games: Vec<_> = games.collect::<Result<_, _>>().map_err(Refusal::refused)?;
        if games.is_empty() {
            return Err(Refusal::refused("there is no game in this file"));
        } else if let Some(other) = games.iter().find(|game| !is_against_a_bot(game)) {
            return Err(Refusal::refused(format!(
                "game {} is not a person's against a Foible bot; Review takes any game",
                other.number
            )));
        }
        let added = Archive::in_home(&app.host.home).import(&games)?;
        Ok(Json(ImportedGames {
            added,
            known: games.len() - added,
        }))
    })
    .await
}
