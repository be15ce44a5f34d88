//! Learning from games: a bot from its own, and a new bot from a player's.
//!
//! Both adjust trait strengths by regularised maximum likelihood.

mod choice;
mod estimate;
mod fit;
mod school;
mod study;

pub use fit::{Fit, Forecast, Holdout, Pace, Portfolio, RatingBasis, Trait, fit};
pub use school::{Round, School, Studied};
pub use study::{Finding, own_sides};

#[derive(Debug, thiserror::Error)]
pub enum LearnError {
    #[error(transparent)]
    Arena(#[from] foible_arena::ArenaError),
    #[error(transparent)]
    Bot(#[from] foible_bot::BotError),
    #[error(transparent)]
    Play(#[from] foible_bot::PlayError),
    #[error(transparent)]
    Store(#[from] foible_store::StoreError),
}
