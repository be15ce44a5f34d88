//! What a browser has in place of the modules that need a machine or the internet. A site asks no
//! other site for anything.

use std::path::Path;
use std::time::Duration;

use foible_core::Query;
use foible_engines::Engines;
use foible_engines::maia::Maia;
use foible_engines::uci::Pool;
pub(crate) use foible_platform::assets::at_hand as bytes;
use foible_sandbox::LoadError;
use shakmaty::{Chess, Move};

use crate::store::{Home, Settings};

pub(crate) const BUILT_IN: &str = "builtin.wasm";
pub(crate) const INTERPRETER: &str = "script.wasm";

/// The browser bounds its own compiler.
pub(crate) fn try_out(_component: &[u8], _cache_folder: &Path) -> Result<(), LoadError> {
    Ok(())
}

pub(crate) fn find_engines(_: &Home, _: &Settings) -> Engines {
    Engines {
        stockfish: Ok(Pool::stockfish("Stockfish".into())),
        registered: Default::default(),
        maia: Maia::new("".into(), None),
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ExplorerError {
    #[error("the Lichess explorer is too slow")]
    Slow,
    #[error("only an installed Foible can ask the Lichess explorer")]
    Absent,
}

pub struct Explorer;

impl Explorer {
    pub fn discover(_: &Home) -> Self {
        Self
    }

    pub fn cached(&self, _: &Query, _: &Chess) -> Option<Vec<(Move, f64)>> {
        None
    }

    pub async fn moves(
        &self,
        _: &Query,
        _: &Chess,
        _: Duration,
    ) -> Result<Vec<(Move, f64)>, ExplorerError> {
        Err(ExplorerError::Absent)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("only an installed Foible can fetch games; download them yourself, and open the file")]
pub struct DownloadError {
    pub(crate) status: Option<u16>,
}

pub(crate) async fn download(
    _url: &str,
    _limit: usize,
    _progress: impl Fn(u64, Option<u64>),
) -> Result<Vec<u8>, DownloadError> {
    Err(DownloadError { status: None })
}
