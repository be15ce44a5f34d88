//! The Lichess opening explorer, cached on disk and within its rate limit.

mod quota;
mod request;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use foible_chess::parse_uci;
use foible_core::Query;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use shakmaty::{Chess, Move};

use crate::explorer::quota::Quota;
use crate::http::{Client, Url, is_secure};
use crate::store::{Home, lichess_token, write_json};
use crate::time::Timekeeper;

const SITE: &str = "https://explorer.lichess.org";
const CACHE_FORMAT: u32 = 1;
/// How long the explorer is left alone after a failure.
const REST: Duration = Duration::from_secs(60);

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ExplorerError {
    #[error("the Lichess explorer needs a token, which `foible setup lichess-token` stores")]
    NoToken,
    #[error(
        "the Lichess explorer refused the token (401), which `foible setup lichess-token` replaces"
    )]
    Refused,
    #[error("the Lichess explorer's rate limit is reached, so it rests for a minute")]
    RateLimited,
    #[error("the Lichess explorer is too slow")]
    Slow,
    #[error("the Lichess explorer is unavailable ({0})")]
    Down(String),
    #[error("FOIBLE_EXPLORER_URL must be an https address, or one on this machine")]
    BadAddress,
}

#[derive(Serialize, Deserialize)]
struct Cached {
    format: u32,
    /// In UCI, each with its number of games.
    moves: Vec<(String, u64)>,
}

/// Its clones share one connection, and make one request at a time.
#[derive(Clone)]
pub struct Explorer(Arc<ExplorerState>);

struct ExplorerState {
    site: String,
    token: Option<String>,
    folder: PathBuf,
    time: Timekeeper,
    client: OnceLock<Result<Client, String>>,
    turn: tokio::sync::Mutex<()>,
    /// The last failure, and the time until which it stands.
    failure: Mutex<Option<(ExplorerError, Duration)>>,
}

impl Explorer {
    pub fn new(site: String, token: Option<String>, home: &Home, time: Timekeeper) -> Self {
        let (client, turn, failure) = Default::default();
        Self(Arc::new(ExplorerState {
            site,
            token,
            folder: home.explorer_cache(),
            time,
            client,
            turn,
            failure,
        }))
    }

    /// Lichess's own, or the one at `FOIBLE_EXPLORER_URL`, with the user's token.
    pub fn discover(home: &Home) -> Self {
        let site = std::env::var("FOIBLE_EXPLORER_URL")
            .ok()
            .filter(|site| !site.is_empty());
        Self::new(
            site.unwrap_or(SITE.to_owned()),
            lichess_token(home),
            home,
            Timekeeper::real(),
        )
    }

    /// The moves with their numbers of games, if the explorer has been asked about this position.
    pub fn cached(&self, query: &Query, position: &Chess) -> Option<Vec<(Move, f64)>> {
        let url = self.0.url(query, position).ok()?;
        Some(legal(position, &self.0.read_cache(&url)?))
    }

    /// As [`cached`](Self::cached), but asks if need be. An answer that takes longer than
    /// `patience` still reaches the cache.
    /// Fails when there is no answer in time. After a failure, it fails at once for a minute.
    pub async fn moves(
        &self,
        query: &Query,
        position: &Chess,
        patience: Duration,
    ) -> Result<Vec<(Move, f64)>, ExplorerError> {
        let url = self.0.url(query, position)?;
        if let Some(moves) = self.0.read_cache(&url) {
            return Ok(legal(position, &moves));
        }
        self.0.usable_token()?;
        let shared = Arc::clone(&self.0);
        let fetching = tokio::spawn(async move { shared.fetch(url).await });
        let answer = tokio::time::timeout(patience, fetching)
            .await
            .ok()
            .and_then(Result::ok);
        Ok(legal(position, &answer.ok_or(ExplorerError::Slow)??))
    }
}

fn legal(position: &Chess, moves: &[(String, u64)]) -> Vec<(Move, f64)> {
    moves
        .iter()
        .filter_map(|(text, games)| Some((parse_uci(position, text)?, *games as f64)))
        .collect()
}

impl ExplorerState {
    fn url(&self, query: &Query, position: &Chess) -> Result<Url, ExplorerError> {
        // The token travels with every request.
        let site = self.site.parse().ok().filter(is_secure);
        site.and_then(|site| request::url(query, site, position))
            .ok_or(ExplorerError::BadAddress)
    }

    fn cache_path(&self, url: &Url) -> PathBuf {
        let request = format!("{}?{}", url.path(), url.query().unwrap_or_default());
        self.folder.join(format!(
            "{}.json",
            hex::encode(&Sha256::digest(request)[..16])
        ))
    }

    /// A damaged entry counts as absent, and is then fetched again.
    fn read_cache(&self, url: &Url) -> Option<Vec<(String, u64)>> {
        let cached: Cached =
            serde_json::from_slice(&std::fs::read(self.cache_path(url)).ok()?).ok()?;
        (cached.format == CACHE_FORMAT).then_some(cached.moves)
    }

    fn usable_token(&self) -> Result<&str, ExplorerError> {
        match &*self.failure.lock().unwrap_or_else(PoisonError::into_inner) {
            Some((error, until)) if self.time.now() < *until => Err(error.clone()),
            _ => self.token.as_deref().ok_or(ExplorerError::NoToken),
        }
    }

    async fn fetch(&self, url: Url) -> Result<Vec<(String, u64)>, ExplorerError> {
        let _turn = self.turn.lock().await;
        if let Some(moves) = self.read_cache(&url) {
            return Ok(moves);
        }
        let (token, quota) = (
            self.usable_token()?,
            Quota::at(self.folder.join("quota.json")),
        );
        if !quota.take(self.time.now()) {
            return Err(ExplorerError::RateLimited);
        }
        let answer = match self.client.get_or_init(|| request::client(&url)) {
            Ok(client) => request::send(client, url.clone(), token).await,
            Err(cause) => Err(ExplorerError::Down(cause.clone())),
        };
        let moves = answer.inspect_err(|error| {
            let until = if *error == ExplorerError::Refused {
                Duration::MAX
            } else {
                self.time.now() + REST
            };
            *self.failure.lock().unwrap_or_else(PoisonError::into_inner) =
                Some((error.clone(), until));
            if *error == ExplorerError::RateLimited {
                quota.exhaust(self.time.now());
            }
        })?;
        let cached = Cached {
            format: CACHE_FORMAT,
            moves,
        };
        // Without a cache, the answer is still good for this move.
        let _ = write_json(&self.cache_path(&url), &cached);
        Ok(cached.moves)
    }
}
