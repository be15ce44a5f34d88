//! The small network. Each move's logit is its start, plus a straight line through its features
//! whose slopes follow the rating, plus two hidden layers. `tools/fit-people` fits the weights.

use std::sync::LazyLock;

use super::person;

/// Of the position; and of each move, from the board and from a study.
pub(super) const POSITION_FEATURES: usize = 17;
pub(super) const BOARD_FEATURES: usize = 47;
pub(super) const STUDY_FEATURES: usize = 19;
pub const MOVE_INPUTS: usize = BOARD_FEATURES + STUDY_FEATURES;
pub const SHARED_INPUTS: usize = person::FEATURES + POSITION_FEATURES;
pub const FIRST: usize = 48;
pub const SECOND: usize = 16;
/// The slopes are a constant, and the first two shared inputs, which are the rating and its square.
pub const SLOPES: usize = 3;

#[derive(Clone)]
pub struct Inputs {
    /// About the person and the position.
    pub shared: [f32; SHARED_INPUTS],
    /// The logits that the network corrects.
    pub start: Vec<f32>,
    pub moves: Vec<[f32; MOVE_INPUTS]>,
}

impl Inputs {
    /// As if there had been no [`Study`](super::Study).
    pub fn forget_study(&mut self) {
        for row in &mut self.moves {
            row[BOARD_FEATURES..].fill(0.0);
        }
    }

    /// As if the person had no [`Tempo`](super::Tempo).
    pub fn forget_pace(&mut self) {
        self.shared[person::PACE_FROM..person::FEATURES].fill(0.0);
    }

    /// What each set of slopes is multiplied by.
    pub fn slope_factors(&self) -> [f32; SLOPES] {
        [1.0, self.shared[0], self.shared[1]]
    }
}

/// Each matrix has a row for every input.
#[derive(Clone)]
pub struct PeopleNet {
    pub slopes: [[f32; MOVE_INPUTS]; SLOPES],
    pub from_move: [[f32; FIRST]; MOVE_INPUTS],
    pub from_shared: [[f32; FIRST]; SHARED_INPUTS],
    pub first_bias: [f32; FIRST],
    pub second: [[f32; SECOND]; FIRST],
    pub second_bias: [f32; SECOND],
    pub output: [f32; SECOND],
}

/// One move's way through the network.
pub struct Activations {
    pub first: [f32; FIRST],
    pub second: [f32; SECOND],
    pub logit: f32,
}

/// `sums`, plus each row times its input.
#[inline(always)]
fn weighted<const N: usize>(mut sums: [f32; N], inputs: &[f32], rows: &[[f32; N]]) -> [f32; N] {
    for (input, row) in inputs.iter().zip(rows) {
        for index in 0..N {
            sums[index] += input * row[index];
        }
    }
    sums
}

#[inline(always)]
fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

impl PeopleNet {
    pub const ZERO: Self = Self {
        slopes: [[0.0; _]; _],
        from_move: [[0.0; _]; _],
        from_shared: [[0.0; _]; _],
        first_bias: [0.0; _],
        second: [[0.0; _]; _],
        second_bias: [0.0; _],
        output: [0.0; _],
    };

    pub fn fitted() -> &'static Self {
        static FITTED: LazyLock<PeopleNet> = LazyLock::new(|| {
            let (mut net, (numbers, _)) = (PeopleNet::ZERO, WEIGHTS.as_chunks());
            for (weight, &bytes) in net.parts().into_iter().flatten().zip(numbers) {
                *weight = f32::from_le_bytes(bytes);
            }
            net
        });
        &FITTED
    }

    /// All the weights, in the order of the file.
    pub fn parts(&mut self) -> [&mut [f32]; 7] {
        [
            self.slopes.as_flattened_mut(),
            self.from_move.as_flattened_mut(),
            self.from_shared.as_flattened_mut(),
            &mut self.first_bias,
            self.second.as_flattened_mut(),
            &mut self.second_bias,
            &mut self.output,
        ]
    }

    pub fn activations(&self, inputs: &Inputs) -> Vec<Activations> {
        let shared = weighted(self.first_bias, &inputs.shared, &self.from_shared);
        let slopes = weighted([0.0; _], &inputs.slope_factors(), &self.slopes);
        let one = |(features, start): (&[f32; MOVE_INPUTS], &f32)| {
            let first = weighted(shared, features, &self.from_move).map(|sum| sum.max(0.0));
            let second = weighted(self.second_bias, &first, &self.second).map(|sum| sum.max(0.0));
            Activations {
                logit: start + dot(features, &slopes) + dot(&second, &self.output),
                first,
                second,
            }
        };
        inputs.moves.iter().zip(&inputs.start).map(one).collect()
    }

    pub fn policy(&self, inputs: &Inputs) -> Vec<f64> {
        probabilities(&self.activations(inputs))
    }
}

pub fn probabilities(moves: &[Activations]) -> Vec<f64> {
    crate::network::softmax(&moves.iter().map(|one| one.logit).collect::<Vec<_>>())
}

const WEIGHTS: &[u8] = include_bytes!("weights.bin");

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_has_one_finite_number_for_each_weight() {
        let mut net = PeopleNet::fitted().clone();
        let weights: Vec<f32> = net.parts().concat();
        assert_eq!(4 * weights.len(), WEIGHTS.len());
        assert!(weights.iter().all(|weight| weight.is_finite()));
    }
}
