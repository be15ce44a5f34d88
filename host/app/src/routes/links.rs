//! Bots in links.

use axum::Json;
use axum::extract::State;
use foible::bot::file::{BotFile, link};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::card::{Card, card};
use crate::error::{JsonBody, Refusal, Reply, blocking};
use crate::given::given_bot;
use crate::state::AppState;

#[derive(Deserialize)]
pub(super) struct Sharing {
    bot: Value,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct SharedBot {
    /// What follows a site's address.
    fragment: String,
    /// The packs that a site must hold for the link to open there.
    packs: Vec<String>,
}

pub(super) async fn share(
    State(app): AppState,
    JsonBody(Sharing { bot }): JsonBody<Sharing>,
) -> Reply<SharedBot> {
    blocking(move || {
        let bot = given_bot(&app.host, &bot)?;
        let (fragment, packs) = app.host.link_to(&bot).map_err(Refusal::refused)?;
        Ok(Json(SharedBot { fragment, packs }))
    })
    .await
}

#[derive(Deserialize)]
pub(super) struct GivenLink {
    link: String,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct OpenedLink {
    bot: BotFile,
    card: Card,
}

pub(super) async fn open(
    State(app): AppState,
    JsonBody(given): JsonBody<GivenLink>,
) -> Reply<OpenedLink> {
    blocking(move || {
        let json = link::read(&given.link).map_err(Refusal::refused)?;
        let bot = app.host.parse_bot("the link", &json)?;
        Ok(Json(OpenedLink {
            card: card(None, &bot),
            bot: bot.file.clone(),
        }))
    })
    .await
}
