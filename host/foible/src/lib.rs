//! Chess opponents with character, as a library. The `foible` program is built on this crate alone.
//!
//! Call [`start`] first in `main`, and make one [`Host`]. Everything runs on Tokio.
//!
//! | To | Call |
//! |---|---|
//! | Load a bot | [`player`], or [`Host::load_bot`] |
//! | Ask for a move, with its trace | [`Player::choose`] |
//! | Play a game | [`Game`] |
//! | Rate a bot | [`rate`] |
//! | Review a game | [`Reviewer`] |
//! | Install a pack | [`packs::install`] |
//!
//! ```no_run
//! use foible::{History, Host, Request, Seed};
//!
//! # async fn example() -> Result<(), Box<dyn std::error::Error>> {
//! let host = Host::discover()?;
//! let mut player = foible::player(&host, "firebrand@1200", Seed(7))?;
//! let game = History::default().with_moves("e4 e5 Nf3")?;
//! let decision = player.choose(&game, &Request::default()).await?;
//! println!("{}", foible::chess::san(game.position(), decision.mv()));
//! # Ok(())
//! # }
//! ```
//!
//! The names at this level are the stable ones. The modules that come from the crates below serve
//! the front ends, and may change in any release.

#![warn(missing_docs)]

#[cfg(not(target_family = "wasm"))]
pub mod doctor;
mod error;
mod game;
pub mod packs;
#[cfg(not(target_family = "wasm"))]
mod players;
#[cfg(not(target_family = "wasm"))]
mod rating;
mod replay;
#[cfg(not(target_family = "wasm"))]
pub mod setup;
#[cfg(not(target_family = "wasm"))]
mod startup;

pub use error::Error;
pub use foible_chess as chess;
pub use foible_chess::pgn::{Reader, Record};
pub use foible_chess::{History, TimeControl, text};
pub use foible_core as bot;
pub use foible_core::{Bot, Decision, Player, Request, Seed};
pub use foible_engines as engines;
pub use foible_lab as lab;
pub use foible_lab::review::Reviewer;
pub use foible_library as library;
pub use foible_library::games::read_games;
pub use foible_library::{Host, fresh_seed};
pub use foible_maia as maia;
pub use foible_platform as platform;
pub use foible_sandbox as sandbox;
pub use foible_session as session;
pub use foible_session::{Action, Event, Outcome};
pub use game::{Game, GameSetup};
#[cfg(not(target_family = "wasm"))]
pub use players::{EngineLimits, entrants, parse_rating, player};
#[cfg(not(target_family = "wasm"))]
pub use rating::{Rating, RatingGoal, RatingMethod, rate};
pub use replay::replay;
#[cfg(not(target_family = "wasm"))]
pub use startup::start;
