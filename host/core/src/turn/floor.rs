//! The floor, which is the host's so that no plugin can escape it.

use super::state::normalised;

/// Which moves the floor forbids. One that the engine had no time to check does not pass, except
/// the source's most likely move, whose loss is zero by definition.
pub(super) fn forbidden(losses: &[Option<f64>], likeliest: usize, floor: f64) -> Vec<bool> {
    losses
        .iter()
        .enumerate()
        .map(|(index, loss)| index != likeliest && loss.is_none_or(|loss| loss > floor))
        .collect()
}

/// The distribution over the allowed moves, unless none of them has any weight.
pub(super) fn enforce(weights: &[f64], forbidden: &[bool]) -> Option<Vec<f64>> {
    let allowed: Vec<f64> = weights
        .iter()
        .zip(forbidden)
        .map(|(&weight, &out)| if out { 0.0 } else { weight })
        .collect();
    allowed
        .iter()
        .any(|&weight| weight > 0.0)
        .then(|| normalised(&allowed))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loss_equal_to_the_floor_passes_and_an_unchecked_move_does_not() {
        assert_eq!(
            forbidden(
                &[Some(0.0), Some(100.0), Some(101.0), None, Some(-50.0)],
                0,
                100.0
            ),
            [false, false, true, true, false]
        );
        assert_eq!(forbidden(&[None, None], 1, 100.0), [true, false]);
    }

    #[test]
    fn forbidden_weight_is_removed_however_large() {
        assert_eq!(
            enforce(&[1e300, 5e-324], &[true, false]),
            Some(vec![0.0, 1.0])
        );
        assert_eq!(enforce(&[1.0, 0.0], &[true, false]), None);
    }
}
