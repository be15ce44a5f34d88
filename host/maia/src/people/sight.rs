//! What can be said about each move of a position, and what a person makes of that.

use shakmaty::Move;

use super::net::{
    BOARD_FEATURES, Inputs, MOVE_INPUTS, POSITION_FEATURES, PeopleNet, STUDY_FEATURES,
};
use super::person::Person;
use super::scales::log;
use crate::Prediction;

/// The ratings of the networks that every [`Sight`] is made from.
pub const NETWORKS: [u16; 3] = [1100, 1500, 1900];

/// What the networks and a short look at the material show. It needs no engine.
#[derive(Clone)]
pub struct Sight {
    /// Every legal move.
    pub(super) moves: Vec<Move>,
    /// Those of each network, and their mean.
    pub(super) policies: [Vec<f64>; 3],
    pub(super) mean: Vec<f64>,
    /// The mean of the logarithms, which the further networks of a [`Study`](super::Study) are compared with.
    pub(super) mean_log: Vec<f32>,
    /// The reply that punishes each move, if one wins material.
    pub(super) refutations: Vec<Option<Move>>,
    pub(super) hidden_losses: Vec<Option<i32>>,
    pub(super) outcome: [f64; 3],
    pub(super) position: [f32; POSITION_FEATURES],
    pub(super) features: Vec<[f32; BOARD_FEATURES]>,
    pub(super) studied: Option<Vec<[f32; STUDY_FEATURES]>>,
}

impl Sight {
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The networks' mean probabilities, before the model corrects them.
    pub fn networks_mean(&self) -> &[f64] {
        &self.mean
    }

    /// Each move's [`hidden_loss`](super::hidden_loss).
    pub fn hidden_losses(&self) -> &[Option<i32>] {
        &self.hidden_losses
    }

    /// The probabilities of whichever of [`NETWORKS`] is nearest to a rating.
    pub fn nearest_network(&self, rating: f64) -> &[f64] {
        let [weak, middle, strong] = NETWORKS.map(f64::from);
        let borders = [weak.midpoint(middle), middle.midpoint(strong)];
        &self.policies[borders.partition_point(|&border| border <= rating)]
    }

    pub fn inputs(&self, person: Person) -> Inputs {
        let row = |index: usize| {
            let mut row = [0.0; MOVE_INPUTS];
            let (seen, studied) = row.split_at_mut(BOARD_FEATURES);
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
        let policy = PeopleNet::fitted().policy(&self.inputs(person));
        let prediction = Prediction {
            policy,
            outcome: self.outcome,
        };
        prediction.with_chess960_castling(&self.moves)
    }
}
