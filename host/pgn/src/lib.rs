//! Reads and writes PGN as people have it.
//!
//! The reader is our own because `pgn-reader` drops any word that it cannot read and ends a game at
//! a blank line. Either would quietly turn a slip in a file into a different game.

mod census;
mod lines;
mod read;
mod record;
mod tokens;
mod write;

pub use census::Census;
pub use read::{GameError, Reader};
pub use record::{Note, Record, Sideline};
