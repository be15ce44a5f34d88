//! How a bot reaches the world. A native program answers with processes and files, and a browser
//! could with messages, so every call is asynchronous.

use std::sync::Arc;
use std::time::Duration;

use foible_chess::History;
use foible_maia::{Network, Prediction, Ratings};
use shakmaty::{Chess, Move};

use crate::calibration::{Calibration, Gains};
use crate::{Analysis, Limit, Pending, Search, Stopwatch};

#[derive(Clone, Debug, thiserror::Error)]
pub enum PlayError {
    #[error("there is no legal move")]
    NoMove,
    #[error("{0}")]
    NoStockfish(String),
    #[error("no engine \"{0}\" is registered; add it with `foible setup engine {0} PROGRAM`")]
    Unregistered(String),
    /// Something else may stand in for it.
    #[error("{cause}; {remedy}")]
    NoNetwork { cause: String, remedy: String },
    /// The limit expired before the engine was asked.
    #[error("{0}")]
    NotReady(String),
    #[error("{0}")]
    Failed(String),
}

pub type Answer<'a, T> = Pending<'a, Result<T, PlayError>>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Engine {
    Stockfish,
    /// One of the user's own, by its name.
    Registered(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Database {
    Masters,
    /// Lichess's own games, in the band that holds this rating.
    Community {
        rating: f64,
    },
}

/// A question for the Lichess opening explorer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Query {
    pub database: Database,
    /// Only games from 2010 on.
    pub modern: bool,
}

/// Where a bot's priors come from, when they are not Maia's.
pub trait Source: Send + Sync {
    /// How much stronger this Stockfish plays than the one that the table of ratings was fitted with.
    fn lead<'a>(&'a self, limit: &'a Limit) -> Pending<'a, Gains>;

    /// Has an engine running, and gives the name that it calls itself.
    fn start<'a>(&'a self, engine: &'a Engine) -> Answer<'a, String>;

    fn search<'a>(
        &'a self,
        engine: &'a Engine,
        history: &'a History,
        search: &'a Search,
        limit: &'a Limit,
    ) -> Answer<'a, Analysis>;

    /// The explorer's moves with their numbers of games, if it has been asked before.
    fn explored(&self, query: &Query, position: &Chess) -> Option<Vec<(Move, f64)>>;

    /// The same, but it asks if need be, and waits for `patience` at most.
    fn explore<'a>(
        &'a self,
        query: &'a Query,
        position: &'a Chess,
        patience: Duration,
        limit: &'a Limit,
    ) -> Answer<'a, Vec<(Move, f64)>>;
}

/// The judge of any position, whatever a bot's source is.
pub trait Oracle: Send + Sync {
    /// Stockfish's scores.
    fn score<'a>(
        &'a self,
        history: &'a History,
        search: &'a Search,
        limit: &'a Limit,
    ) -> Answer<'a, Analysis>;

    /// A network's probabilities for some of the legal moves. [`People`](crate::People) builds on them.
    fn predict<'a>(
        &'a self,
        network: Network,
        history: &'a History,
        moves: &'a [Move],
        ratings: Ratings,
    ) -> Answer<'a, Prediction>;
}

/// What all the players in a program share.
pub struct Backend {
    pub source: Arc<dyn Source>,
    pub oracle: Arc<dyn Oracle>,
    pub calibration: Calibration,
    pub stopwatch: Stopwatch,
}
