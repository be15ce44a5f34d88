//! A network with one hidden layer. Its outputs are the logarithms of the mean think time, and of
//! the deviation of a log-normal spread about that mean.

use super::FEATURES;

pub const HIDDEN: usize = 48;
pub const OUTPUTS: usize = 2;
/// Each hidden unit's row, then each output's. A row ends with its bias.
pub const WEIGHTS: usize = FIRST_OUTPUT + OUTPUTS * (HIDDEN + 1);
pub const FIRST_OUTPUT: usize = HIDDEN * (FEATURES + 1);

pub struct Activations {
    pub hidden: [f32; HIDDEN],
    pub outputs: [f32; OUTPUTS],
}

fn unit(rows: &[f32], index: usize, inputs: &[f32]) -> f32 {
    let row = &rows[index * (inputs.len() + 1)..][..=inputs.len()];
    row.iter()
        .zip(inputs)
        .map(|(weight, input)| weight * input)
        .sum::<f32>()
        + row[inputs.len()]
}

pub fn forward(weights: &[f32; WEIGHTS], features: &[f32; FEATURES]) -> Activations {
    let hidden = std::array::from_fn(|index| unit(weights, index, features).max(0.0));
    let outputs = std::array::from_fn(|index| {
        unit(&weights[FIRST_OUTPUT..], index, &hidden).clamp(-6.0, 2.0)
    });
    Activations { hidden, outputs }
}
