//! Positions, PGN, books, opening names and motifs, with no file, clock or thread.
//!
//! A [`History`] can only hold a legal game, so whatever is handed one need not check again.

mod clock;
mod ending;
mod fen;
mod history;
mod mobility;
mod notation;
pub mod openings;
pub mod pgn;
mod phase;
mod score;
mod start;
pub mod text;
pub mod vision;

pub use clock::{Bonus, TimeControl, TimeControlError};
pub use ending::Ending;
pub use fen::{FenError, Rules};
pub use history::{History, MAX_GIVEN_PLIES, MAX_PLIES, key};
pub use mobility::can_move;
pub use notation::{MoveError, is_chess960_castling, move_number, parse_move, parse_uci, san, uci};
pub use phase::{GamePhase, officers};
pub use score::Score;
pub use start::{CHESS960, Odds};
