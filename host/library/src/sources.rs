//! This machine's answers to a bot's source.

use std::sync::Arc;
use std::time::Duration;

use foible_chess::History;
use foible_core::calibration::Gains;
use foible_core::{Analysis, Answer, Engine, Limit, Pending, PlayError, Query, Search, Source};
use foible_engines::{Engines, expiry};
use shakmaty::{Chess, Move};

use crate::explorer::{Explorer, ExplorerError};

pub(crate) struct Sources {
    pub engines: Arc<Engines>,
    pub explorer: Explorer,
    /// The Stockfish that the table of ratings was fitted with.
    pub fitted_with: String,
}

impl Source for Sources {
    fn lead<'a>(&'a self, limit: &'a Limit) -> Pending<'a, Gains> {
        Box::pin(async {
            let Ok(stockfish) = &self.engines.stockfish else {
                return Gains::default();
            };
            // Whatever keeps it from starting in time will stop the search too, which says why.
            tokio::select! {
                biased;
                lead = stockfish.lead_over(&self.fitted_with) => lead.unwrap_or_default(),
                () = expiry(limit) => Gains::default(),
            }
        })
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
