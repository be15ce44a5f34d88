//! Every engine that this machine offers.

use std::collections::BTreeMap;

use foible_chess::History;
use foible_core::{Analysis, Answer, Engine, Limit, Oracle, PlayError, Search};
use foible_maia::{Network, Prediction, Ratings};
use shakmaty::Move;

use crate::StockfishMissing;
use crate::maia::Maia;
use crate::uci::Pool;

/// Nothing starts or loads until it is first used.
pub struct Engines {
    pub stockfish: Result<Pool, StockfishMissing>,
    /// The user's other engines, by their registered names.
    pub registered: BTreeMap<String, Pool>,
    pub maia: Maia,
}

impl Engines {
    pub fn pool(&self, engine: &Engine) -> Result<&Pool, PlayError> {
        match engine {
            Engine::Stockfish => self
                .stockfish
                .as_ref()
                .map_err(|missing| PlayError::NoStockfish(missing.to_string())),
            Engine::Registered(name) => self
                .registered
                .get(name)
                .ok_or_else(|| PlayError::Unregistered(name.clone())),
        }
    }
}

impl Oracle for Engines {
    fn score<'a>(
        &'a self,
        history: &'a History,
        search: &'a Search,
        limit: &'a Limit,
    ) -> Answer<'a, Analysis> {
        Box::pin(async {
            Ok(self
                .pool(&Engine::Stockfish)?
                .search(history, search, limit)
                .await?)
        })
    }

    fn predict<'a>(
        &'a self,
        network: Network,
        history: &'a History,
        moves: &'a [Move],
        ratings: Ratings,
    ) -> Answer<'a, Prediction> {
        Box::pin(async move {
            #[cfg(target_family = "wasm")]
            self.maia.download(network).await?;
            Ok(self.maia.predict(network, history, moves, ratings)?)
        })
    }
}
