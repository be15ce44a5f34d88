//! The Maia networks, which predict the moves that people play: how a position goes in, how moves
//! come out, and Maia-1's arithmetic.

mod chess960;
mod kernels;
mod maia1;
pub mod maia3;
mod network;
pub mod people;
mod unpack;
mod weights;

pub use chess960::CHESS960_CASTLING;
pub use maia1::Maia1;
pub use network::{MAIA1_RATINGS, Network, Prediction, Ratings};
pub use weights::MAX_BYTES as MAX_MAIA1_BYTES;
