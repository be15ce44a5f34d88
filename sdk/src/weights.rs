//! Arithmetic that most stages share.
//!
//! ```
//! # use foible_sdk::weights;
//! let mut odds = [1.0, 3.0, 0.0];
//! assert_eq!(weights::ranking(&odds), [1, 0, 2]);
//! weights::normalise(&mut odds);
//! assert_eq!(odds, [0.25, 0.75, 0.0]);
//! assert!(!weights::keep(&mut odds, |index| index == 2), "that would leave nothing");
//! ```

pub use crate::hold::{HOLD_FACTOR, hold};

/// Scales the weights to sum to 1, unless they are all zero.
pub fn normalise(weights: &mut [f64]) {
    let total: f64 = weights.iter().sum();
    if total > 0.0 {
        weights.iter_mut().for_each(|weight| *weight /= total);
    }
}

/// The index of the largest weight; the first of equals.
pub fn top(weights: &[f64]) -> usize {
    (0..weights.len())
        .min_by(|&a, &b| weights[b].total_cmp(&weights[a]))
        .unwrap_or(0)
}

/// Every index from the largest weight down. Equals stay in the candidates' order.
pub fn ranking(weights: &[f64]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..weights.len()).collect();
    order.sort_by(|&a, &b| weights[b].total_cmp(&weights[a]));
    order
}

/// Raises each weight to a power and normalises. Zeros stay zero, and the top weight never underflows.
pub fn raise(weights: &mut [f64], power: f64) {
    let largest = weights[top(weights)];
    weights
        .iter_mut()
        .filter(|weight| **weight > 0.0)
        .for_each(|weight| *weight = (*weight / largest).powf(power));
    normalise(weights);
}

/// Gives one candidate all the weight.
pub fn keep_only(weights: &mut [f64], index: usize) {
    weights.fill(0.0);
    weights[index] = 1.0;
}

/// Drops the candidates that are not `wanted` and normalises. If that would leave no weight, it
/// changes nothing and returns false.
pub fn keep(weights: &mut [f64], wanted: impl Fn(usize) -> bool) -> bool {
    let any_left = weights
        .iter()
        .enumerate()
        .any(|(index, &weight)| weight > 0.0 && wanted(index));
    if any_left {
        weights
            .iter_mut()
            .enumerate()
            .filter(|(index, _)| !wanted(*index))
            .for_each(|(_, weight)| *weight = 0.0);
        normalise(weights);
    }
    any_left
}
