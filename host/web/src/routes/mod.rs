//! The routes. docs/web.md describes each.

mod analysis;
mod bots;
mod catalogue;
mod games;

use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};
use foible_rules::{History, MAX_GIVEN_PLIES};
use serde::{Deserialize, Serialize};

use crate::App;
use crate::error::Failure;

const MAX_BODY_BYTES: usize = 4 << 20;

type Shared = axum::extract::State<Arc<App>>;

pub(crate) fn router(app: Arc<App>) -> Router {
    let routes = Router::new()
        .route("/bots", get(bots::list))
        .route("/bots/{id}", get(bots::file).put(bots::save).delete(bots::delete))
        .route("/read", post(bots::read))
        .route("/write", post(bots::write))
        .route("/preview", post(bots::preview))
        .route("/catalogue", get(catalogue::parts))
        .route("/openings", get(catalogue::openings))
        .route("/packs", post(catalogue::install).layer(DefaultBodyLimit::max(foible_packs::MAX_ARCHIVE_BYTES)))
        .route("/games", post(games::start).get(games::unfinished))
        .route("/games/{id}", get(games::state).post(games::command))
        .route("/archive", get(games::archive))
        .route("/archive/{id}", get(games::archived))
        .route("/position", post(analysis::position))
        .route("/evaluation", post(analysis::evaluation))
        .route("/review", post(analysis::review));
    Router::new().nest("/api", routes).layer(DefaultBodyLimit::max(MAX_BODY_BYTES)).with_state(app)
}

/// A position, with the moves that led to it.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct Line {
    fen: Option<String>,
    moves: String,
}

impl Line {
    pub(crate) fn history(&self) -> Result<History, Failure> {
        let too_many =
            || Failure::field("moves", format!("there are too many moves; the limit is {MAX_GIVEN_PLIES} plies"));
        // Counted first, so that a huge text costs little. Each move may have its number before it.
        let words = self.moves.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
        if words.count() > 2 * MAX_GIVEN_PLIES {
            return Err(too_many());
        }
        let fen = self.fen.as_deref().map(str::trim).filter(|fen| !fen.is_empty());
        let start = fen.map(History::from_fen).transpose().map_err(|error| Failure::field("fen", error))?;
        let game = start.unwrap_or_default().with_moves(&self.moves).map_err(|error| Failure::field("moves", error))?;
        if game.plies() > MAX_GIVEN_PLIES { Err(too_many()) } else { Ok(game) }
    }
}
