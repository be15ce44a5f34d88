//! The routes. docs/web.md describes each.

mod analysis;
mod archive;
mod bots;
mod catalogue;
mod collections;
mod games;
#[cfg(not(target_family = "wasm"))]
mod indexes;
mod links;
mod measure;
mod openings;
mod packs;
mod people;
mod review;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod schema;

use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::middleware::from_fn;
use axum::routing::{delete, get, post};
use foible::bot::pack::MAX_ARCHIVE_BYTES;

use crate::portrait;
use crate::state::App;
use crate::visitor::owner_only;

const MAX_BODY_BYTES: usize = 4 << 20;

impl App {
    /// Everything under `/api`.
    pub fn router(self: &Arc<Self>) -> Router {
        let routes = for_everybody(self).merge(for_the_owner().route_layer(from_fn(owner_only)));
        Router::new()
            .nest("/api", routes)
            .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
            .with_state(Arc::clone(self))
    }
}

/// Each of these keeps a guest to what is their own.
fn for_everybody(app: &App) -> Router<Arc<App>> {
    Router::new()
        .route("/me", get(people::me).put(people::name))
        .route("/moods", get(people::moods))
        .route("/bots", get(bots::list))
        .route(
            "/portraits/{*id}",
            get(portrait::serve).with_state(Arc::clone(&app.host)),
        )
        .route("/games", post(games::start).get(games::unfinished))
        .route(
            "/games/{id}",
            get(games::state)
                .post(games::command)
                .delete(games::put_away),
        )
        .route("/archive", get(archive::list))
        .route("/archive/{id}", get(archive::pgn))
        .route("/position", post(analysis::position))
        .route("/evaluation", post(analysis::evaluation))
        .route("/review", post(review::review))
        .route("/attempt", post(review::attempt))
}

fn for_the_owner() -> Router<Arc<App>> {
    let [for_games, for_a_pack] =
        [review::MAX_UNPACKED_BYTES, MAX_ARCHIVE_BYTES].map(DefaultBodyLimit::max);
    let routes = Router::new()
        .route("/guests", get(people::list))
        .route(
            "/bots/{id}",
            get(bots::file).put(bots::save).delete(bots::delete),
        )
        .route("/read", post(bots::read))
        .route("/write", post(bots::write))
        .route("/preview", post(bots::preview))
        .route("/share", post(links::share))
        .route("/shared", post(links::open))
        .route("/estimate", post(measure::estimate))
        .route("/fits", post(measure::start_fit))
        .route("/fits/{id}", get(measure::fit).delete(measure::stop_fit))
        .route("/catalogue", get(catalogue::parts))
        .route("/scripting", get(catalogue::scripting))
        .route("/openings", get(openings::names))
        .route("/line", post(openings::line))
        .route(
            "/packs",
            get(packs::list).post(packs::install).layer(for_a_pack),
        )
        .route("/packs/{name}", delete(packs::remove))
        .route("/export", post(packs::export))
        .route("/archive", post(archive::import).layer(for_games))
        .route(
            "/collections",
            get(collections::list)
                .post(collections::add)
                .layer(for_games),
        )
        .route("/collections/{id}", get(collections::one))
        .route("/collections/{id}/{number}", get(collections::pgn));
    #[cfg(not(target_family = "wasm"))]
    let routes = routes.merge(indexes::routes());
    routes
}
