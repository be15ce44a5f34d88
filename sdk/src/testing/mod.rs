//! Runs a plugin natively on a position that a test sets up.
//!
//! ```
//! # use foible_sdk::{prelude::*, testing::Scene};
//! struct Greedy;
//!
//! impl Attractor for Greedy {
//!     fn about(&self) -> About {
//!         About::new("greedy", "Likes captures")
//!     }
//!
//!     fn score(&self, _turn: &Turn, candidate: &Candidate) -> f64 {
//!         f64::from(candidate.mv.capture.is_some())
//!     }
//! }
//!
//! for scene in Scene::start().moves("e4 d5").both_colours() {
//!     let outcome = scene.run(attractor(Greedy));
//!     assert_eq!((outcome.value("exd5"), outcome.value("e5")), (1.0, 0.0));
//! }
//! ```
//!
//! Moves are written in SAN or UCI. Anything illegal or misspelt panics, which fails the test.

mod answers;
mod notation;
mod outcome;
mod scene;

pub use notation::position;
pub use outcome::Outcome;
pub use scene::{Scene, Setting};
