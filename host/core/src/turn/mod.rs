//! One move, from the source's priors to the seeded draw.
//!
//! Everything costly (priors, searches, signals) is worked out on first use and then kept, so a bot
//! pays only for what its steps really ask for on this turn.

mod advice;
mod book;
mod calculation;
mod engine;
mod evaluation;
mod facts;
mod floor;
mod flow;
mod lessons;
mod maia;
mod modulation;
mod signals;
mod source;
mod state;
mod steps;
mod style;
pub use signals::standard_deviation;
pub(crate) use state::Turn;
pub use style::style_push;
