//! One request to the explorer.

use std::time::Duration;

use foible_core::{Database, Query};
use serde::Deserialize;
use shakmaty::fen::Epd;
use shakmaty::{Chess, EnPassantMode};

use crate::explorer::ExplorerError;
use crate::http;
use crate::http::redirect::Policy;
use crate::http::{Client, StatusCode, Url, is_local};

const TIMEOUT: Duration = Duration::from_secs(3);
const MAX_REPLY_BYTES: usize = 1 << 20;
/// The lowest rating of each of Lichess's bands.
const BANDS: [u32; 9] = [0, 1000, 1200, 1400, 1600, 1800, 2000, 2200, 2500];

pub(crate) fn url(query: &Query, mut site: Url, position: &Chess) -> Option<Url> {
    // Without the counters, so that a transposition shares its cache entry.
    let fen = format!("{} 0 1", Epd::from_position(position, EnPassantMode::Legal));
    site.query_pairs_mut().extend_pairs([
        ("fen", fen.as_str()),
        ("moves", "15"),
        ("topGames", "0"),
    ]);
    let (path, since) = match query.database {
        Database::Masters => ("masters", "2010"),
        Database::Community { rating } => {
            let band = BANDS
                .into_iter()
                .rfind(|&band| f64::from(band) <= rating)
                .unwrap_or(0)
                .to_string();
            let filters = [
                ("variant", "standard"),
                ("speeds", "blitz,rapid,classical"),
                ("ratings", &band),
            ];
            site.query_pairs_mut()
                .extend_pairs(filters)
                .append_pair("recentGames", "0");
            ("lichess", "2010-01")
        }
    };
    site.query_pairs_mut()
        .extend_pairs(query.modern.then_some(("since", since)));
    site.path_segments_mut().ok()?.pop_if_empty().push(path);
    Some(site)
}

#[derive(Deserialize)]
struct ExplorerReply {
    moves: Vec<MoveCounts>,
}

#[derive(Deserialize)]
struct MoveCounts {
    uci: String,
    white: u64,
    draws: u64,
    black: u64,
}

pub(crate) fn client(site: &Url) -> Result<Client, String> {
    let builder = http::client().redirect(Policy::none()).timeout(TIMEOUT);
    let builder = if is_local(site) {
        builder.no_proxy()
    } else {
        builder
    };
    builder.build().map_err(http::cause)
}

/// Each move in UCI, with its number of games.
pub(crate) async fn send(
    client: &Client,
    url: Url,
    token: &str,
) -> Result<Vec<(String, u64)>, ExplorerError> {
    let response = match client.get(url).bearer_auth(token).send().await {
        Err(error) if error.is_timeout() => return Err(ExplorerError::Slow),
        response => response.map_err(|error| ExplorerError::Down(http::cause(error)))?,
    };
    match response.status() {
        StatusCode::UNAUTHORIZED => return Err(ExplorerError::Refused),
        StatusCode::TOO_MANY_REQUESTS => return Err(ExplorerError::RateLimited),
        status if !status.is_success() => {
            return Err(ExplorerError::Down(format!("it answered {status}")));
        }
        _ => {}
    }
    let body = http::body(response, MAX_REPLY_BYTES, drop)
        .await
        .map_err(ExplorerError::Down)?;
    let reply: ExplorerReply = serde_json::from_slice(&body)
        .map_err(|_| ExplorerError::Down("its answer cannot be read".to_owned()))?;
    let games = |tally: MoveCounts| {
        (
            tally.uci,
            tally
                .white
                .saturating_add(tally.draws)
                .saturating_add(tally.black),
        )
    };
    Ok(reply.moves.into_iter().map(games).collect())
}
