//! Grades the moves of games.
//!
//! A grade depends only on the game, the [`Policy`], the [`Tier`] and the engine's build: every
//! search is bounded by depth and nodes, and starts from a cleared hash.

mod accuracy;
mod analysis;
mod annotate;
mod human;
mod leaks;
mod motif;
mod policy;
mod report;
mod reviewer;
mod saved;
mod tier;

pub use analysis::ReviewError;
pub use annotate::annotate;
pub use human::{ChartedMove, Human, RatingChart, Slip};
pub use leaks::{Aspect, Leak, Leaks};
pub use policy::{Grade, Policy, Swing, win_chance};
pub use report::{GameReview, Method, MoveReview, PlayerReview};
pub use reviewer::Reviewer;
pub use saved::{ReportWriter, SavedReport};
pub use tier::Tier;
