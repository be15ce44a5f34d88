//! Plays as a bot on Lichess.
//!
//! An [`Account`] answers challenges and starts a task for each game. Each task has its own stream
//! and its own retries, so that no game waits for another.
//!
//! The client is our own because its timeouts have to follow each game's clock.

mod account;
mod api;
mod events;
mod feed;
mod game;
mod matchmaking;
mod opponents;
mod profile;
mod start;
mod terms;

use std::sync::Arc;
use std::time::Duration;

pub use account::Account;
pub use api::{Api, ApiError};
pub use matchmaking::ChallengeControl;
pub use profile::AccountProfile;
pub use terms::{ChallengeTerms, Speed};

/// Stockfish takes over 100 MB a process, so a large machine does not get one for each core.
pub const MOST_ENGINES: usize = 3;

/// Beside those, for the searches that take long.
pub const MOST_SLOW_ENGINES: usize = 1;

/// Hears a line for each thing that happens.
pub type Log = Arc<dyn Fn(&str) + Send + Sync>;

#[derive(Clone, Debug)]
pub struct AccountOptions {
    pub terms: ChallengeTerms,
    /// Plays at each opponent's rating in place of its own.
    pub matches_rating: bool,
    /// The time control in which it challenges other bots when it is idle, and how long it waits first.
    pub seeks: Option<(ChallengeControl, Duration)>,
    pub greeting: Option<String>,
    pub is_muted: bool,
    /// The least that a move is assumed to take on its way.
    pub lag: Duration,
}

#[derive(Debug, thiserror::Error)]
pub enum LichessError {
    #[error(
        "\"{0}\" is not the address of a Lichess server; it needs https, unless it is on this machine"
    )]
    Address(String),
    #[error("a Lichess token is one word of letters, digits and underscores, such as lip_…")]
    MalformedToken,
    #[error(
        "Lichess refuses the token. Log in as the bot, make a token with the scope bot:play at \
         https://lichess.org/account/oauth/token, and store it with `foible setup lichess-token`"
    )]
    BadToken,
    #[error(
        "{0} is not a bot account. If it is a new account that has played no game, `foible lichess-upgrade` makes \
         it one; that cannot be undone"
    )]
    NotABot(String),
    #[error("Lichess: {0}")]
    Api(ApiError),
}

impl From<ApiError> for LichessError {
    fn from(error: ApiError) -> Self {
        if matches!(error, ApiError::Unauthorized) {
            Self::BadToken
        } else {
            Self::Api(error)
        }
    }
}
