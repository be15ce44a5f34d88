//! A model of people's moves, with the rating as an input.
//!
//! A [`Sight`] holds what can be said about each move, whoever is to play. A small network turns
//! that and a [`Person`] into probabilities, by correcting the mean of three Maia networks.

mod board;
pub mod net;
mod person;
mod study;
mod tactics;

use foible_chess::History;
use net::{Inputs, Net};
pub use person::{Pace, Person};
use shakmaty::Move;
pub use study::{STUDY_NETWORKS, Study};
pub use tactics::hidden_loss;

use crate::Prediction;

/// The ratings of the networks that every [`Sight`] is made from.
pub const NETWORKS: [u16; 3] = [1100, 1500, 1900];

/// What the networks and a short look at the material show. It needs no engine.
#[derive(Clone)]
pub struct Sight {
    /// Every legal move.
    moves: Vec<Move>,
    /// Those of each network, and their mean.
    policies: [Vec<f64>; 3],
    mean: Vec<f64>,
    /// The mean of the logarithms, which the further networks of a [`Study`] are compared with.
    mean_log: Vec<f32>,
    /// The reply that punishes each move, if one wins material.
    refutations: Vec<Option<Move>>,
    outcome: [f64; 3],
    position: [f32; board::POSITION_FEATURES],
    features: Vec<[f32; board::MOVE_FEATURES]>,
    studied: Option<Vec<[f32; study::MOVE_FEATURES]>>,
}

impl Sight {
    /// `predictions` are those of [`NETWORKS`] for `moves`, which must be all the legal ones.
    pub fn new(history: &History, moves: Vec<Move>, predictions: &[Prediction; 3]) -> Self {
        board::look(history, moves, predictions)
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The networks' mean probabilities, before the model corrects them.
    pub fn networks_mean(&self) -> &[f64] {
        &self.mean
    }

    /// The probabilities of whichever of [`NETWORKS`] is nearest to a rating.
    pub fn nearest_network(&self, rating: f64) -> &[f64] {
        let [weak, middle, strong] = NETWORKS.map(f64::from);
        let borders = [weak.midpoint(middle), middle.midpoint(strong)];
        &self.policies[borders.partition_point(|&border| border <= rating)]
    }

    pub fn inputs(&self, person: Person) -> Inputs {
        let row = |index: usize| {
            let mut row = [0.0; net::MOVE_INPUTS];
            let (seen, studied) = row.split_at_mut(board::MOVE_FEATURES);
            seen.copy_from_slice(&self.features[index]);
            if let Some(features) = &self.studied {
                studied.copy_from_slice(&features[index]);
            }
            row
        };
        let shared = [&person.features()[..], &self.position].concat();
        Inputs {
            shared: std::array::from_fn(|index| shared[index]),
            start: self.mean.iter().map(|&mean| log(mean)).collect(),
            moves: (0..self.moves.len()).map(row).collect(),
        }
    }

    /// How likely this person is to play each move. None gets zero.
    pub fn predict(&self, person: Person) -> Prediction {
        let policy = Net::fitted().policy(&self.inputs(person));
        let prediction = Prediction {
            policy,
            outcome: self.outcome,
        };
        prediction.with_chess960_castling(&self.moves)
    }
}

fn log(probability: f64) -> f32 {
    probability.max(1e-6).ln() as f32
}

/// Centipawns on a scale where the first pawn matters most.
fn squashed(centipawns: impl Into<f64>) -> f32 {
    let pawns = centipawns.into() as f32 / 100.0;
    pawns.signum() * pawns.abs().ln_1p()
}

/// The log-odds of the score that a network expects.
fn log_odds([win, draw, _]: [f64; 3]) -> f32 {
    let expected = (win + draw / 2.0).clamp(0.005, 0.995);
    (expected / (1.0 - expected)).ln() as f32
}

/// Each value less their mean, which is weighted by `chances`.
fn centred(values: &[f32], chances: &[f64]) -> Vec<f32> {
    let weighted = values.iter().zip(chances);
    let total: f64 = weighted.map(|(&value, by)| f64::from(value) * by).sum();
    let mean = total / chances.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    values.iter().map(|value| value - mean as f32).collect()
}

/// Places from the likeliest to the least likely.
pub fn by_likelihood(chances: &[f64]) -> Vec<usize> {
    let mut places: Vec<usize> = (0..chances.len()).collect();
    places.sort_by(|&a, &b| chances[b].total_cmp(&chances[a]));
    places
}
