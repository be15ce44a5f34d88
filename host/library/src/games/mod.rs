//! Files of games, the user's saved games, and what their results move.

mod address;
mod archive;
mod collections;
mod input;
mod saver;
mod sites;
mod stakes;
#[cfg(not(target_family = "wasm"))]
mod stream;
#[cfg(not(target_family = "wasm"))]
mod unzip;

pub use address::GamesAddress;
pub use archive::{Archive, GameSummary, SavedGame, is_against_a_bot};
pub use collections::{Collection, Collections, ListedGame};
pub use input::{label, open_input, read_games, sides_of, unpacked};
pub use saver::{GameSaver, SAVE_AGAIN};
pub use sites::{GameSite, SiteError};
pub use stakes::{AdaptiveRating, LastingMood, Stakes};
#[cfg(not(target_family = "wasm"))]
pub use stream::{GameStream, protect};
