//! One game: events in, actions out.
//!
//! A [`Session`] holds every rule of a game: clocks, premoves, draws, resignation, takebacks, which
//! result counts, and the record. A front end turns its protocol into [`Event`]s, carries out the
//! [`Action`]s, and sends a tick whenever [`Session::next`] asks for one. The time comes with each
//! event, so a match can run on a clock that nobody waits for.

mod baits;
mod bot_turn;
mod clock;
mod comments;
mod counted;
mod event;
mod handle;
mod lasting;
mod outcome;
mod pace;
mod record;
mod replay;
mod reports;
mod resume;
mod seat;
mod session;
mod speech;
mod takebacks;
mod talk;

pub use event::{Action, BotMove, Event, Go, Next, Report, TurnError};
pub use lasting::{GameResult, MoodState, RatingState, mood_word};
pub use outcome::Outcome;
pub use pace::LOCAL_LAG;
pub use record::{NewerRecord, check_format, format_utc, recorded_player, side_tag};
pub use replay::{Replay, replay};
pub use resume::Unrecorded;
pub use seat::{BotSeat, PremoveCounts, Seat, seating};
pub use session::{Conditions, Referee, Session};
