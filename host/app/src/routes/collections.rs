//! Games that were given for review.

use axum::Json;
use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use foible::library::games::{Collection, Collections, GamesAddress, ListedGame};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::archive::ArchivedGame;
use crate::error::{Refusal, Reply, blocking};
use crate::state::{App, AppState};

#[derive(Deserialize)]
pub(super) struct GamesOrigin {
    /// What to call the games in the body.
    name: Option<String>,
    /// In place of a body: a link, `lichess:NAME` or `chess.com:NAME`.
    from: Option<String>,
    /// One of the players of a game on Chess.com.
    player: Option<String>,
    /// How many of a user's games.
    count: Option<usize>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Collection")]
pub(super) struct CollectionView {
    id: String,
    name: String,
    /// The user whose games were asked for.
    player: Option<String>,
    count: usize,
    /// Empty in the list of collections.
    games: Vec<ListedGame>,
    /// Whether there were more games than it holds.
    is_cut: bool,
}

impl CollectionView {
    fn of(id: String, collection: &Collection) -> Self {
        Self {
            id,
            name: collection.name.clone(),
            player: collection.player.clone(),
            count: collection.games.len(),
            games: collection.games.clone(),
            is_cut: collection.is_cut,
        }
    }
}

/// With whose games they are.
async fn fetch(from: &str, origin: &GamesOrigin) -> Result<(Bytes, Option<String>), Refusal> {
    let refuse = |error| Refusal::field("from", error);
    let elsewhere = || Refusal::field("from", "that link is to neither Lichess nor Chess.com");
    let address = GamesAddress::parse(from)
        .ok_or_else(elsewhere)?
        .map_err(refuse)?;
    let player = origin
        .player
        .as_deref()
        .filter(|player| !player.trim().is_empty());
    let pgn = address.fetch(origin.count, player).await.map_err(refuse)?;
    Ok((
        pgn.into(),
        address.user().or(player).map(|name| name.trim().to_owned()),
    ))
}

pub(super) async fn add(
    State(app): AppState,
    Query(origin): Query<GamesOrigin>,
    body: Result<Bytes, BytesRejection>,
) -> Reply<CollectionView> {
    let ((pgn, player), field) = match &origin.from {
        Some(from) => (fetch(from, &origin).await?, "from"),
        None => ((body?, None), "pgn"),
    };
    blocking(move || {
        let name = origin.name.or(origin.from).unwrap_or_default();
        let mut collection =
            Collection::read(&name, &pgn).map_err(|error| Refusal::field(field, error))?;
        collection
            .game(None)
            .map_err(|error| Refusal::field(field, error))?;
        collection.player = player;
        let mut view = CollectionView::of(String::new(), &collection);
        view.id = Collections::in_home(&app.host.home).add(collection)?;
        Ok(Json(view))
    })
    .await
}

fn stored(app: &App, id: &str) -> Result<Collection, Refusal> {
    let gone = || {
        Refusal::new(
            StatusCode::NOT_FOUND,
            "these games are no longer kept; open them again",
        )
    };
    Collections::in_home(&app.host.home)
        .get(id)?
        .ok_or_else(gone)
}

/// Newest first.
pub(super) async fn list(State(app): AppState) -> Reply<Vec<CollectionView>> {
    blocking(move || {
        let view = |id: String| {
            let whole = CollectionView::of(id.clone(), &stored(&app, &id).ok()?);
            Some(CollectionView {
                games: Vec::new(),
                ..whole
            })
        };
        let ids = Collections::in_home(&app.host.home).ids().into_iter();
        Ok(Json(ids.filter_map(view).collect()))
    })
    .await
}

pub(super) async fn one(State(app): AppState, Path(id): Path<String>) -> Reply<CollectionView> {
    blocking(move || Ok(Json(CollectionView::of(id.clone(), &stored(&app, &id)?)))).await
}

pub(super) async fn pgn(
    State(app): AppState,
    Path((id, number)): Path<(String, usize)>,
) -> Reply<ArchivedGame> {
    blocking(move || {
        let collection = stored(&app, &id)?;
        let (_, pgn) = collection.game(Some(number)).map_err(Refusal::refused)?;
        Ok(Json(ArchivedGame {
            pgn: pgn.to_owned(),
        }))
    })
    .await
}
