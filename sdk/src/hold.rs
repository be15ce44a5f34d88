//! Brings a distribution back to a given expected cost.

use crate::weights::normalise;

/// [`hold`] never multiplies or divides a move's probability by more than this.
pub const HOLD_FACTOR: f64 = 2.0;
const BISECTIONS: usize = 24;
/// Keeps every tilted weight, and every ratio of two, finite.
const LARGEST_EXPONENT: f64 = 150.0;

fn expected(probabilities: &[f64], costs: &[f64]) -> f64 {
    probabilities
        .iter()
        .zip(costs)
        .map(|(probability, cost)| probability * cost)
        .sum()
}

/// Normalises the weights, and tilts them by e^(−tilt · cost) until their expected cost is `target`.
/// The tilt stays within ±`limit`, and no probability changes by more than [`HOLD_FACTOR`]. Says
/// whether that was enough to reach the target.
///
/// ```
/// # use foible_sdk::weights::hold;
/// let mut weights = [0.99, 0.01];
/// assert!(!hold(&mut weights, &[0.0, 20.0], 10.0, 1.0), "that would take a blunder every other move");
/// assert!((weights[1] - 0.02).abs() < 1e-9);
/// ```
pub fn hold(weights: &mut [f64], costs: &[f64], target: f64, limit: f64) -> bool {
    normalise(weights);
    let start = weights.to_vec();
    let mean = expected(&start, costs);
    if (mean - target).abs() < 1e-9 {
        return true;
    }
    let (mut low, mut high) = (-limit, limit);
    let mut factors = vec![0.0; start.len()];
    for _ in 0..BISECTIONS {
        let tilt = f64::midpoint(low, high);
        for (factor, cost) in factors.iter_mut().zip(costs) {
            *factor = (-tilt * (cost - mean))
                .clamp(-LARGEST_EXPONENT, LARGEST_EXPONENT)
                .exp();
        }
        scale_within_bounds(&start, &mut factors);
        for ((weight, start), factor) in weights.iter_mut().zip(&start).zip(&factors) {
            *weight = start * factor;
        }
        if expected(weights, costs) > target {
            low = tilt
        } else {
            high = tilt
        }
    }
    low > -limit && high < limit
}

/// Scales the factors alike, each as far as its bounds, so that the probabilities sum to 1 again.
fn scale_within_bounds(probabilities: &[f64], factors: &mut [f64]) {
    let bounded = |factor: f64| factor.clamp(1.0 / HOLD_FACTOR, HOLD_FACTOR);
    let mut free: Vec<usize> = (0..factors.len())
        .filter(|&index| probabilities[index] > 0.0)
        .collect();
    let mut mass_left = 1.0;
    while !free.is_empty() {
        let total: f64 = free
            .iter()
            .map(|&index| probabilities[index] * factors[index])
            .sum();
        let scale = (mass_left / total).clamp(0.0, f64::MAX);
        let cut_off = |&index: &usize| {
            probabilities[index] * (scale * factors[index] - bounded(scale * factors[index]))
        };
        let excess: f64 = free.iter().map(cut_off).sum();
        // Whichever bound cuts off more, the scale moves toward it, so the moves past it stay there.
        let count = free.len();
        free.retain(|&index| {
            let factor = scale * factors[index];
            let is_settled = if excess > 0.0 {
                factor > HOLD_FACTOR
            } else {
                factor < 1.0 / HOLD_FACTOR
            };
            if is_settled {
                factors[index] = bounded(factor);
                mass_left -= probabilities[index] * factors[index];
            }
            !is_settled
        });
        if free.len() == count {
            return free
                .into_iter()
                .for_each(|index| factors[index] = bounded(scale * factors[index]));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    #[test]
    fn whatever_the_target_the_result_is_a_distribution_within_a_factor_of_two() {
        let mut random = Random::new(1);
        let mut reached = 0;
        for case in 0..2000 {
            let moves = 1 + case % 40;
            let mut start: Vec<f64> = (0..moves).map(|_| random.uniform().powi(12)).collect();
            let costs: Vec<f64> = (0..moves)
                .map(|_| 130.0 * random.uniform().powi(3))
                .collect();
            normalise(&mut start);
            let target = expected(&start, &costs) * (0.3 + 1.7 * random.uniform());

            let mut held = start.clone();
            let has_reached = hold(&mut held, &costs, target, [1.0, 5.0][case % 2]);
            assert!((held.iter().sum::<f64>() - 1.0).abs() < 1e-9, "case {case}");
            assert!(
                held.iter()
                    .zip(&start)
                    .all(|(after, before)| (0.499..2.001).contains(&(after / before)))
            );
            assert!(
                !has_reached || (expected(&held, &costs) - target).abs() < 0.01,
                "case {case}"
            );
            reached += usize::from(has_reached);
        }
        assert!(reached > 500, "{reached}");
    }
}
