//! Reads and writes PGN as people have it.
//!
//! The reader is our own because `pgn-reader` drops any word that it cannot read and ends a game at
//! a blank line. Either would quietly turn a slip in a file into a different game.

mod alphabets;
mod census;
mod clocks;
mod input;
mod lines;
mod movetext;
mod note;
mod positions;
mod read;
mod record;
mod starts;
mod tokens;
mod write;

pub use census::Census;
pub use input::{Input, is_json_object, is_pgn_name, peek};
pub use note::{Note, Variation};
pub use positions::{PositionLine, PositionLines};
pub use read::{GameError, Reader};
pub use record::Record;
pub use starts::{MAX_STARTS_BYTES, Starts};
