//! One call to a plugin, and the ways in which it can fail.

use super::{limits, wit};

/// Why a call's result was discarded. Each message follows the plugin's name.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Fault {
    #[error("{0}")]
    Panicked(String),
    #[error("crashed: {0}")]
    Trapped(String),
    #[error("used up its fuel; does it loop for ever?")]
    OutOfFuel,
    #[error("asked for more than its {} MiB of memory", limits::MEMORY_BYTES >> 20)]
    OutOfMemory,
    #[error("logged more than {} lines or {} MiB", limits::LOG_LINES, limits::LOG_BYTES >> 20)]
    LogFlood,
    #[error("sent more than {} MiB of output", limits::OUTPUT_BYTES >> 20)]
    TooMuchOutput,
    #[error("reported an error: {0}")]
    Refused(String),
    #[error("asked {0}")]
    BadQuestion(String),
    #[error("returned {0}")]
    BadOutput(String),
}

#[derive(Debug)]
pub struct Call<T = wit::Output> {
    pub result: Result<T, Fault>,
    pub logs: Vec<String>,
    pub fuel: u64,
}

impl<T> Call<T> {
    pub fn and_then<U>(self, next: impl FnOnce(T) -> Result<U, Fault>) -> Call<U> {
        Call {
            result: self.result.and_then(next),
            logs: self.logs,
            fuel: self.fuel,
        }
    }
}
