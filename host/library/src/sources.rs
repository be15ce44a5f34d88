//! This machine's answers to a bot's source.

use std::sync::Arc;
use std::time::Duration;

use foible_chess::History;
use foible_core::{Analysis, Answer, Engine, Limit, Oracle, PlayError, Query, Search, Source};
use foible_engines::{Engines, expiry};
use foible_maia::{Network, Prediction, Ratings};
use shakmaty::{Chess, Move};

use crate::explorer::{Explorer, ExplorerError};

pub(crate) struct Sources {
    pub engines: Arc<Engines>,
    pub explorer: Explorer,
}

impl Source for Sources {
    fn predict<'a>(
        &'a self,
        network: Network,
        history: &'a History,
        moves: &'a [Move],
        ratings: Ratings,
    ) -> Answer<'a, Prediction> {
        self.engines.people(network, history, moves, ratings)
    }

    fn start<'a>(&'a self, engine: &'a Engine) -> Answer<'a, String> {
        Box::pin(async { Ok(self.engines.pool(engine)?.name().await?.to_owned()) })
    }

    fn search<'a>(
        &'a self,
        engine: &'a Engine,
        history: &'a History,
        search: &'a Search,
        limit: &'a Limit,
    ) -> Answer<'a, Analysis> {
        Box::pin(async {
            Ok(self
                .engines
                .pool(engine)?
                .search(history, search, limit)
                .await?)
        })
    }

    fn explored(&self, query: &Query, position: &Chess) -> Option<Vec<(Move, f64)>> {
        self.explorer.cached(query, position)
    }

    fn explore<'a>(
        &'a self,
        query: &'a Query,
        position: &'a Chess,
        patience: Duration,
        limit: &'a Limit,
    ) -> Answer<'a, Vec<(Move, f64)>> {
        Box::pin(async move {
            let moves = tokio::select! {
                biased;
                moves = self.explorer.moves(query, position, patience) => moves,
                () = expiry(limit) => Err(ExplorerError::Slow),
            };
            moves.map_err(|error| PlayError::Failed(error.to_string()))
        })
    }
}
