//! Learning from games: a bot from its own, and a new bot from a player's.
//!
//! Both adjust trait strengths by regularised maximum likelihood.

mod choice;
mod estimate;
mod fit;
mod school;
mod study;

pub use fit::{
    Fit, Forecast, Habits, Holdout, OpeningHabit, Portfolio, RatingBasis, ThinkingSpeed, Trait, fit,
};
use foible_core::{BotError, PlayError};
use foible_library::store::StoreError;
pub use school::{Round, School, Studied};
pub use study::{Finding, own_sides};

use crate::arena::ArenaError;

#[derive(Debug, thiserror::Error)]
pub enum LearnError {
    #[error(transparent)]
    Arena(#[from] ArenaError),
    #[error(transparent)]
    Bot(#[from] BotError),
    #[error(transparent)]
    Play(#[from] PlayError),
    #[error(transparent)]
    Store(#[from] StoreError),
}
