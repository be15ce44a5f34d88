//! Seeded gradient descent with AdamW.

use foible_plugins_timing::human::FEATURES;
use foible_plugins_timing::human::network::{FIRST_OUTPUT, HIDDEN, WEIGHTS, forward};
use rand::prelude::*;

const EPOCHS: usize = 16;
const BATCH: usize = 256;
const RATE: f32 = 0.004;
const DECAY: f32 = 0.15;

pub(crate) struct Example {
    pub features: [f32; FEATURES],
    pub seconds: f32,
    /// The seconds in the network's unit of time.
    pub unit: f32,
}

/// The chance that a log-normal think time shows on a clock of whole seconds as `seconds`.
fn likelihood(seconds: f32, mean: f32, log_deviation: f32) -> f32 {
    let deviation = log_deviation.exp();
    // A logistic curve is close enough to the normal's, and its heavier tails forgive outliers.
    let below = |time: f32| match time {
        ..=0.0 => 0.0,
        _ => 1.0 / (1.0 + (-1.702 * ((time / mean).ln() / deviation + deviation / 2.0)).exp()),
    };
    (below(seconds + 0.5) - below(seconds - 0.5)).max(1e-7)
}

/// The mean is fitted by Poisson deviance, which keeps it unbiased. The spread is fitted around it.
fn output_gradients(example: &Example, [log_mean, log_deviation]: [f32; 2]) -> [f32; 2] {
    let (mean, step) = (log_mean.exp() * example.unit, 0.02);
    let loss = |shift: f32| -likelihood(example.seconds, mean, log_deviation + shift).ln();
    [
        (mean - example.seconds) / 10.0,
        0.2 * (loss(step) - loss(-step)) / (2.0 * step),
    ]
}

fn add_gradient(gradient: &mut [f32; WEIGHTS], weights: &[f32; WEIGHTS], example: &Example) {
    let add_row = |row: &mut [f32], inputs: &[f32], slope: f32| {
        row.iter_mut()
            .zip(inputs.iter().chain(&[1.0]))
            .for_each(|(sum, input)| *sum += slope * input);
    };
    let activations = forward(weights, &example.features);
    let mut hidden_slopes = [0.0; HIDDEN];
    for (output, slope) in output_gradients(example, activations.outputs)
        .into_iter()
        .enumerate()
    {
        let row = FIRST_OUTPUT + output * (HIDDEN + 1);
        add_row(&mut gradient[row..], &activations.hidden, slope);
        add_row(&mut hidden_slopes, &weights[row..row + HIDDEN], slope);
    }
    for unit in (0..HIDDEN).filter(|&unit| activations.hidden[unit] > 0.0) {
        add_row(
            &mut gradient[unit * (FEATURES + 1)..],
            &example.features,
            hidden_slopes[unit],
        );
    }
}

pub(crate) fn train(mut examples: Vec<Example>) -> [f32; WEIGHTS] {
    let mut random = SmallRng::seed_from_u64(1);
    let mut weights: [f32; WEIGHTS] = std::array::from_fn(|_| 0.3 * (random.random::<f32>() - 0.5));
    let (mut momentum, mut variance) = ([0.0; WEIGHTS], [0.0; WEIGHTS]);
    let (mut step, steps) = (0, EPOCHS * examples.len().div_ceil(BATCH));
    for _ in 0..EPOCHS {
        examples.shuffle(&mut random);
        for batch in examples.chunks(BATCH) {
            let mut gradient = [0.0; WEIGHTS];
            batch
                .iter()
                .for_each(|example| add_gradient(&mut gradient, &weights, example));
            step += 1;
            let rate = RATE * (1.0 - step as f32 / steps as f32);
            for (index, slope) in gradient.into_iter().enumerate() {
                momentum[index] += 0.1 * (slope - momentum[index]);
                variance[index] +=
                    (1.0 / step as f32).max(0.001) * (slope * slope - variance[index]);
                weights[index] -= rate
                    * (momentum[index] / (variance[index].sqrt() + 1e-6) + DECAY * weights[index]);
            }
        }
    }
    weights
}
