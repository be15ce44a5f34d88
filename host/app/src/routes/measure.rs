//! Long work for the builder: a bot's rating, and a bot of a player.

use std::sync::Arc;

use axum::Json;
use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{Path, Query, State};
use foible::Seed;
use foible::chess::pgn::{Census, Reader};
use foible::lab::learn::Portfolio;
use foible::lab::measure::rate_quickly;
use foible::library::games::{GameSite, sides_of, unpacked};
use foible::platform::tasks::aside;
use foible::text::printable;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::review::MAX_UNPACKED_BYTES;
use crate::bench::bench;
use crate::error::{JsonBody, Refusal, Reply, blocking};
use crate::fitting::FitProgress;
use crate::state::AppState;

const MOST_GAMES: usize = 300;

#[derive(Deserialize)]
pub(super) struct Unrated {
    bot: Value,
}

/// It has a rating and a margin, or else the cause why positions cannot rate it.
#[derive(Default, Serialize, JsonSchema)]
pub(super) struct QuickRating {
    rating: Option<f64>,
    margin: Option<f64>,
    cause: Option<String>,
}

pub(super) async fn estimate(
    State(app): AppState,
    JsonBody(Unrated { bot }): JsonBody<Unrated>,
) -> Reply<QuickRating> {
    let host = Arc::clone(&app.host);
    let bot = blocking(move || Ok(app.host.parse_bot("", bot.to_string().as_bytes())?)).await?;
    let work = aside(async move || {
        let player = host.player(bot, Seed(0));
        let found = rate_quickly(&bench(host, &|_| ()), &player).await;
        found.map_err(Refusal::unavailable)
    });
    let tens = |number: f64| Some(10.0 * (number / 10.0).round());
    Ok(Json(match work.await.map_err(Refusal::unavailable)?? {
        Ok(estimate) => QuickRating {
            rating: tens(estimate.value),
            margin: tens(estimate.margin),
            cause: None,
        },
        Err(cause) => QuickRating {
            cause: Some(cause.to_string()),
            ..QuickRating::default()
        },
    }))
}

#[derive(Deserialize)]
pub(super) struct Subject {
    player: String,
    /// Where their games come from, if they are not the body.
    site: Option<GameSite>,
}

fn portfolio(pgn: &[u8], player: &str) -> Result<Portfolio, Refusal> {
    let games = unpacked(Box::new(pgn)).and_then(Reader::new);
    let games = games.map_err(|error| Refusal::field("pgn", error))?;
    let (mut census, mut read) = (Census::default(), 0);
    let own = games
        .at_most(MAX_UNPACKED_BYTES)
        .flatten()
        .filter_map(|game| {
            census.count(&game);
            read += 1;
            let side = *sides_of(player, &game).first()?;
            Some((Arc::new(game), side))
        });
    let games: Vec<_> = own.take(MOST_GAMES).collect();
    match games.first() {
        None if read == 0 => Err(Refusal::field("pgn", "there is no game to read")),
        None => Err(Refusal::field("player", census.no_games_by(player))),
        Some((game, side)) => Ok(Portfolio {
            name: printable(game.player(*side).unwrap_or(player)),
            games,
            rating: None,
        }),
    }
}

pub(super) async fn start_fit(
    State(app): AppState,
    Query(Subject { player, site }): Query<Subject>,
    body: Result<Bytes, BytesRejection>,
) -> Reply<FitProgress> {
    let mut pgn = body?;
    if let Some(site) = site {
        let games = site.games_of(player.trim(), MOST_GAMES).await;
        pgn = games
            .map_err(|error| Refusal::field("player", error))?
            .into();
    }
    let portfolio = blocking(move || portfolio(&pgn, &player)).await?;
    app.fitting
        .start(Arc::clone(&app.host), portfolio)
        .map(Json)
}

pub(super) async fn fit(State(app): AppState, Path(id): Path<String>) -> Reply<FitProgress> {
    app.fitting.progress(&id).map(Json)
}

#[derive(Serialize)]
pub(super) struct StoppedFit {
    id: String,
}

pub(super) async fn stop_fit(State(app): AppState, Path(id): Path<String>) -> Json<StoppedFit> {
    app.fitting.stop(&id);
    Json(StoppedFit { id })
}
