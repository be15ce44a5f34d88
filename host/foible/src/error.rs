use foible_core::pack::PackError;
use foible_core::{BotError, PlayError};
use foible_engines::uci::EngineError;
use foible_lab::arena::ArenaError;
#[cfg(not(target_family = "wasm"))]
use foible_library::setup::SetupError;
use foible_library::store::StoreError;

/// Each displays as a message for the user, which names the cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A bot cannot be found, or its file has mistakes.
    #[error(transparent)]
    Bot(#[from] BotError),
    /// An engine or a network is missing or broken.
    #[error(transparent)]
    Play(#[from] PlayError),
    /// A file in the data folder cannot be read or written.
    #[error(transparent)]
    Store(#[from] StoreError),
    /// A pack cannot be had, or is refused.
    #[error(transparent)]
    Pack(#[from] PackError),
    /// A match cannot be played as it should be.
    #[error(transparent)]
    Arena(#[from] ArenaError),
    /// A network or a library cannot be installed.
    #[cfg(not(target_family = "wasm"))]
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// What was asked for makes no sense.
    #[error("{0}")]
    Refused(String),
}

impl From<EngineError> for Error {
    fn from(error: EngineError) -> Self {
        Self::Play(error.into())
    }
}

pub(crate) fn refused(message: impl ToString) -> Error {
    Error::Refused(message.to_string())
}
