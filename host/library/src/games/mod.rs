//! Files of games, the user's saved games, and what their results move.

mod archive;
mod input;
mod saver;
mod sites;
mod stakes;
mod stream;

pub use archive::{Archive, GameSummary, SavedGame};
pub use input::{label, open_input, read_games, unpacked};
pub use saver::{GameSaver, SAVE_AGAIN};
pub use sites::{GameSite, SiteError};
pub use stakes::{AdaptiveRating, LastingMood, Stakes};
pub use stream::{GameStream, protect, sides_of};
