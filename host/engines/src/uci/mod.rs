//! UCI engines as child processes, or as a browser's workers.

mod analysis;
#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod child;
mod entry;
mod pool;
mod probe;
mod process;
mod protocol;
mod scale;

use std::io;
use std::path::PathBuf;

pub use analysis::Iterations;
#[cfg(target_family = "wasm")]
use browser as child;
pub use entry::EngineEntry;
use foible_core::PlayError;
pub use pool::Pool;
pub use probe::Probed;
pub use process::position_command;
pub use protocol::{EngineReply, Info};

#[derive(Debug, thiserror::Error)]
#[error("the engine {} {failure}", program.display())]
pub struct EngineError {
    pub program: PathBuf,
    pub failure: EngineFailure,
}

#[derive(Debug, thiserror::Error)]
pub enum EngineFailure {
    #[error("cannot be started: {0}")]
    Start(io::Error),
    #[error("exited unexpectedly")]
    Exited,
    #[error("stopped answering")]
    Hung,
    #[error("did not answer `uci`; is it a UCI engine?")]
    NotUci,
    #[error("{0}")]
    NotStockfish(String),
    #[error("has no option \"{0}\"")]
    NoOption(String),
    #[error("sent a line longer than 64 KiB")]
    LongLine,
    #[error("chose \"{0}\", which is not a legal move")]
    IllegalMove(String),
    #[error("does not score the moves that it is asked about")]
    NoScores,
    #[error("was not ready in time")]
    NotReady,
}

impl From<EngineError> for PlayError {
    fn from(error: EngineError) -> Self {
        match error.failure {
            EngineFailure::NotReady => Self::NotReady(error.to_string()),
            _ => Self::Failed(error.to_string()),
        }
    }
}
