//! The style pass.

/// How hard a score of 1 pushes at strength 5 and budget 100, as a logarithm of the odds.
const GAIN: f64 = 6.0;

/// What a score of 1 adds to the logarithm of a move's weight.
pub fn style_push(strength: f64, budget: f64) -> f64 {
    GAIN * (budget / 100.0) * (strength / 5.0)
}

/// Lets the moves within the budget share their weight anew, in proportion to weight · e^L. The
/// others keep theirs exactly, so style neither buys a move over budget nor cures a blunder.
///
/// The factors multiply, so applying consecutive steps one by one equals one pass over their sum.
pub(super) fn apply(
    weights: &mut [f64],
    scores: &[f64],
    losses: &[Option<f64>],
    strength: f64,
    budget: f64,
) {
    let within: Vec<usize> = (0..weights.len())
        .filter(|&index| losses[index].is_some_and(|loss| loss <= budget))
        .collect();
    let mass: f64 = within.iter().map(|&index| weights[index]).sum();
    // Among subnormal numbers, rounding alone would move weight across the budget.
    if !mass.is_normal() {
        return;
    }
    let push = style_push(strength, budget);
    let pushed: Vec<f64> = within
        .iter()
        .map(|&index| weights[index] / mass * (push * scores[index]).exp())
        .collect();
    let total: f64 = pushed.iter().sum();
    for (index, pushed) in within.into_iter().zip(pushed) {
        weights[index] = mass * (pushed / total);
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::super::state::normalised;
    use super::*;

    #[test]
    fn odds_within_the_budget_change_by_the_formula() {
        let mut weights = [0.4, 0.4, 0.2];
        apply(
            &mut weights,
            &[0.5, 0.0, 1.0],
            &[Some(0.0), Some(80.0), Some(81.0)],
            2.0,
            80.0,
        );
        assert!((weights[0] / weights[1] - (GAIN * 0.8 * 0.4 * 0.5).exp()).abs() < 1e-12);
        assert_eq!(weights[2], 0.2);
    }

    #[test]
    fn no_move_over_the_budget_gains_or_loses_probability() {
        let mut random = SmallRng::seed_from_u64(1);
        for case in 0..5000 {
            let moves = random.random_range(1..60);
            let scale = [1e-320, 1e-300, 1.0, 1e300]
                .into_iter()
                .choose(&mut random)
                .unwrap();
            let mut weights: Vec<f64> = (0..moves)
                .map(|_| {
                    scale * random.random::<f64>().powi(8) * f64::from(random.random::<bool>())
                })
                .collect();
            let losses: Vec<_> = (0..moves)
                .map(|_| {
                    (random.random_range(0..8) > 0)
                        .then(|| f64::from(random.random_range(-200..1200)))
                })
                .collect();
            let budget = f64::from(random.random_range(0..=1000));
            let before = normalised(&weights);
            for _ in 0..random.random_range(1..20) {
                let scores: Vec<f64> = (0..moves)
                    .map(|_| random.random::<f64>() * 2.0 - 1.0)
                    .collect();
                apply(
                    &mut weights,
                    &scores,
                    &losses,
                    random.random::<f64>() * 10.0 - 5.0,
                    budget,
                );
            }
            for ((after, before), loss) in normalised(&weights).into_iter().zip(before).zip(losses)
            {
                assert!(
                    after.is_finite() && after >= 0.0 && (before > 0.0 || after == 0.0),
                    "case {case}"
                );
                assert!(
                    loss.is_some_and(|loss| loss <= budget) || (after - before).abs() < 1e-12,
                    "case {case}"
                );
            }
        }
    }

    #[test]
    fn steps_applied_in_turn_equal_one_pass_over_their_sum() {
        let losses = [Some(0.0), Some(50.0), Some(500.0), Some(-20.0)];
        let (mut stepwise, mut joint) = ([0.1, 0.2, 0.3, 0.4], [0.1, 0.2, 0.3, 0.4]);
        apply(&mut stepwise, &[0.5, 0.0, 0.5, -0.25], &losses, 5.0, 100.0);
        apply(&mut stepwise, &[0.0, 0.25, 0.5, 0.5], &losses, 5.0, 100.0);
        apply(&mut joint, &[0.5, 0.25, 1.0, 0.25], &losses, 5.0, 100.0);
        assert!(
            stepwise
                .iter()
                .zip(joint)
                .all(|(a, b)| (a - b).abs() < 1e-12)
        );
    }
}
