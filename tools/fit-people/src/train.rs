//! Adam with weight decay, on the cross-entropy of the move that was played.

use foible::maia::people::net::{Activations, FIRST, Inputs, PeopleNet, SECOND, probabilities};
use rand::prelude::*;

use crate::examples::Example;

const ROUNDS: usize = 8;
const BATCH: usize = 256;
/// It falls to zero in a straight line.
const LEARNING_RATE: f32 = 0.003;
const DECAY: f32 = 0.05;
/// One set of weights serves with and without a study or a clock, so each is hidden this often.
const HIDE_STUDY: f64 = 0.2;
const HIDE_PACE: f64 = 0.35;
/// A move with a smaller error teaches nothing.
const NEGLIGIBLE: f32 = 2e-4;

fn add_scaled(sums: &mut [f32], values: &[f32], factor: f32) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum += factor * value;
    }
}

/// Adds the slopes of the layers after the first, and gives those of the first layer's sums.
fn upper_slopes(
    net: &PeopleNet,
    seen: &Activations,
    error: f32,
    slopes: &mut PeopleNet,
) -> [f32; FIRST] {
    add_scaled(&mut slopes.output, &seen.second, error);
    let second: [f32; SECOND] =
        std::array::from_fn(|unit| f32::from(seen.second[unit] > 0.0) * error * net.output[unit]);
    add_scaled(&mut slopes.second_bias, &second, 1.0);
    std::array::from_fn(|unit| {
        if seen.first[unit] == 0.0 {
            return 0.0;
        }
        add_scaled(&mut slopes.second[unit], &second, seen.first[unit]);
        net.second[unit]
            .iter()
            .zip(second)
            .map(|(a, b)| a * b)
            .sum()
    })
}

/// Adds the slope of the loss in each weight, and gives the loss in nats.
fn add_slopes(net: &PeopleNet, inputs: &Inputs, played: usize, slopes: &mut PeopleNet) -> f64 {
    let activations = net.activations(inputs);
    let (chances, mut shared) = (probabilities(&activations), [0.0; FIRST]);
    for (index, (seen, features)) in activations.iter().zip(&inputs.moves).enumerate() {
        let error = chances[index] as f32 - f32::from(index == played);
        if error.abs() < NEGLIGIBLE {
            continue;
        }
        for (row, factor) in slopes.slopes.iter_mut().zip(inputs.slope_factors()) {
            add_scaled(row, features, error * factor);
        }
        let first = upper_slopes(net, seen, error, slopes);
        add_scaled(&mut shared, &first, 1.0);
        let rows = slopes.from_move.iter_mut().zip(features);
        for (row, &feature) in rows.filter(|(_, feature)| **feature != 0.0) {
            add_scaled(row, &first, feature);
        }
    }
    add_scaled(&mut slopes.first_bias, &shared, 1.0);
    for (row, feature) in slopes.from_shared.iter_mut().zip(inputs.shared) {
        add_scaled(row, &shared, feature);
    }
    -chances[played].ln()
}

fn random_net(dice: &mut SmallRng) -> PeopleNet {
    let mut net = PeopleNet::ZERO;
    let spreads = [0.0, 0.15, 0.15, 0.0, 0.25, 0.0, 0.05];
    for (part, spread) in net.parts().into_iter().zip(spreads) {
        part.fill_with(|| spread * dice.random_range(-1.0..1.0));
    }
    net
}

/// The running means of the slopes and of their squares.
struct Adam {
    moments: Vec<[f32; 2]>,
    steps: i32,
}

impl Adam {
    fn step(&mut self, net: &mut PeopleNet, mut slopes: PeopleNet, rate: f32) {
        self.steps += 1;
        let warmth = [0.9f32, 0.999].map(|keep| 1.0 - keep.powi(self.steps));
        let slopes = slopes.parts().concat();
        self.moments.resize(slopes.len(), [0.0; 2]);
        let weights = net.parts().into_iter().flatten();
        for ((weight, slope), [mean, square]) in weights.zip(slopes).zip(&mut self.moments) {
            *mean += 0.1 * (slope - *mean);
            *square += 0.001 * (slope * slope - *square);
            let push = *mean / warmth[0] / ((*square / warmth[1]).sqrt() + 1e-6);
            *weight -= rate * (push + DECAY * *weight);
        }
    }
}

/// `report` hears each round's number and its mean loss in bits.
pub(crate) fn train(examples: &[Example], report: impl Fn(usize, f64)) -> PeopleNet {
    let mut dice = SmallRng::seed_from_u64(0);
    let (mut net, mut order): (_, Vec<&Example>) =
        (random_net(&mut dice), examples.iter().collect());
    let steps = ROUNDS * examples.len().div_ceil(BATCH);
    let mut adam = Adam {
        moments: Vec::new(),
        steps: 0,
    };
    for round in 1..=ROUNDS {
        order.shuffle(&mut dice);
        let mut nats = 0.0;
        for batch in order.chunks(BATCH) {
            let mut slopes = PeopleNet::ZERO;
            for example in batch {
                let mut inputs = example.inputs.clone();
                if dice.random_bool(HIDE_STUDY) {
                    inputs.forget_study();
                }
                if dice.random_bool(HIDE_PACE) {
                    inputs.forget_pace();
                }
                nats += add_slopes(&net, &inputs, example.played, &mut slopes);
            }
            let left = 1.0 - adam.steps as f32 / steps as f32;
            adam.step(&mut net, slopes, LEARNING_RATE * left);
        }
        report(round, nats / examples.len() as f64 / 2f64.ln());
    }
    net
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_slopes_are_those_of_the_loss() {
        let mut dice = SmallRng::seed_from_u64(1);
        let (net, mut draw) = (random_net(&mut dice), || dice.random_range(-1.0..1.0));
        let inputs = Inputs {
            shared: std::array::from_fn(|_| draw()),
            start: vec![0.0; 4],
            moves: (0..4).map(|_| std::array::from_fn(|_| draw())).collect(),
        };
        let mut slopes = PeopleNet::ZERO;
        add_slopes(&net, &inputs, 2, &mut slopes);
        for (part, slopes) in slopes.parts().into_iter().enumerate() {
            let steepest = (0..slopes.len()).max_by(|&a, &b| slopes[a].total_cmp(&slopes[b]));
            let place = steepest.unwrap();
            let loss = |nudge: f32| {
                let mut net = net.clone();
                net.parts()[part][place] += nudge;
                -net.policy(&inputs)[2].ln() as f32
            };
            let found = (loss(0.002) - loss(-0.002)) / 0.004;
            assert!((found - slopes[place]).abs() < 0.02 * found, "part {part}");
        }
    }
}
