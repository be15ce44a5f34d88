//! Seeded matches on all cores, and ratings from their results.
//!
//! Each game of an [`Tournament`] depends only on the event and the game's number. So the games are the
//! same at any thread count, and a run can be split up or taken up again.

mod adjudication;
mod elo;
mod journal;
mod parallel;
mod play;
mod standings;
mod tournament;

use std::path::PathBuf;

pub use adjudication::Adjudication;
pub use elo::{CONFIDENCE_95, Estimate, Tally, inverse};
pub(crate) use elo::{Pairing, fit_ratings};
pub use journal::{Journal, Merged, merge};
pub use parallel::in_order;
pub use play::{MoveSummary, Played};
pub use standings::{Placing, Standings};
pub use tournament::{Entrant, Shard, StartingPoints, Tournament};

#[derive(Debug, thiserror::Error)]
pub enum ArenaError {
    #[error("{name} cannot play: {cause}")]
    Unplayable { name: String, cause: String },
    #[error("{name} would not be playing as its file says, so nothing is measured: {cause}")]
    NotItself { name: String, cause: String },
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: String },
    #[error("{0}")]
    Other(String),
}
