//! The routes. docs/web.md describes each.

mod analysis;
mod archive;
mod bots;
mod catalogue;
mod games;
mod links;
mod measure;

use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};
use foible::bot::pack::MAX_ARCHIVE_BYTES;
use foible::library::games::GameSummary;
use schemars::generate::SchemaSettings;

use crate::error::Refusal;
use crate::fitting::FitProgress;
use crate::portrait;
use crate::state::App;
use crate::tables::{GameView, Unfinished};

const MAX_BODY_BYTES: usize = 4 << 20;

impl App {
    /// Everything under `/api`.
    pub fn router(self: &Arc<Self>) -> Router {
        router(Arc::clone(self))
    }
}

fn router(app: Arc<App>) -> Router {
    let routes = Router::new()
        .route("/bots", get(bots::list))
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
        .route(
            "/portraits/{*id}",
            get(portrait::serve).with_state(Arc::clone(&app.host)),
        )
        .route("/openings", get(catalogue::openings))
        .route(
            "/packs",
            post(catalogue::install).layer(DefaultBodyLimit::max(MAX_ARCHIVE_BYTES)),
        )
        .route("/games", post(games::start).get(games::unfinished))
        .route("/games/{id}", get(games::state).post(games::command))
        .route(
            "/archive",
            get(archive::list)
                .post(archive::import)
                .layer(DefaultBodyLimit::max(analysis::MAX_UNPACKED_BYTES)),
        )
        .route("/archive/{id}", get(archive::pgn))
        .route("/position", post(analysis::position))
        .route("/evaluation", post(analysis::evaluation))
        .route("/review", post(analysis::review));
    Router::new()
        .nest("/api", routes)
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .with_state(app)
}

/// A JSON Schema whose definitions are all that the routes give. The app's types are generated from it.
pub fn answers_schema() -> serde_json::Value {
    let mut generator = SchemaSettings::draft07().for_serialize().into_generator();
    generator.subschema_for::<(analysis::Viewed, analysis::Evaluated, analysis::Reviewed)>();
    generator.subschema_for::<(
        bots::Cards,
        bots::BotWithText,
        bots::ReadFile,
        bots::WrittenFile,
    )>();
    generator.subschema_for::<(
        bots::Preview,
        bots::SavedBot,
        catalogue::Parts,
        catalogue::Scripting,
        catalogue::InstalledPack,
    )>();
    generator.subschema_for::<(GameView, Unfinished, GameSummary, archive::ArchivedGame)>();
    generator.subschema_for::<(archive::ImportedGames, links::SharedBot, links::OpenedLink)>();
    generator.subschema_for::<(measure::QuickRating, FitProgress)>();
    generator.into_root_schema_for::<Refusal>().to_value()
}
