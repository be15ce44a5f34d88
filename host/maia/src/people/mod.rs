//! A model of people's moves, with the rating as an input.
//!
//! A [`Sight`] holds what can be said about each move, whoever is to play. A small network turns
//! that and a [`Person`] into probabilities, by correcting the mean of three Maia networks.

mod board;
pub mod net;
mod person;
mod scales;
mod sight;
mod study;
mod tactics;

pub use person::{Person, Tempo};
pub use scales::by_likelihood;
pub use sight::{NETWORKS, Sight};
pub use study::{STUDY_NETWORKS, Study};
pub use tactics::hidden_loss;
