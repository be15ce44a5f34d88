//! Games, their clocks, and what lasts from one to the next.
//!
//! A [`Game`] keeps the board and the clocks for any two players. Where a GUI or a server keeps
//! them, an [`Opponent`] is the bot's half alone. A [`Sitting`] makes a person's game last.

mod adaptive;
mod archive;
mod counted;
mod game;
mod mood;
mod opponent;
mod outcome;
mod pace;
mod record;
mod resume;
mod sitting;
mod takebacks;
mod turns;

pub use adaptive::AdaptiveRating;
pub use archive::{Archive, SavedGame};
pub use game::{Game, Seat, Table, TurnError};
pub use mood::{LastingMood, mood_word};
pub use opponent::{Opponent, PremoveCounts, Reply};
pub use outcome::Outcome;
pub use pace::Pace;
pub use record::{RECORD_FORMAT, Replay, ReplayError, replay};
pub use resume::Standing;
pub use sitting::{SAVE_AGAIN, Sitting};
pub use turns::Action;
