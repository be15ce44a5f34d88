//! A game against a bot: turns, takebacks, resignation and the use of the clock.

mod game;
mod time;

pub use game::{Game, Outcome, TurnError};
pub use time::time_for_move;
