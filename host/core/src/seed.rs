//! All of a bot's randomness.

use std::fmt;

use sha2::{Digest, Sha256};

/// A seed, and the seeds derived from it by hashing. There is no generator whose state could
/// differ between a game that was played through and one that was joined or taken back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Seed(pub u64);

impl Seed {
    /// An independent seed for one purpose.
    pub fn derive(self, purpose: impl AsRef<[u8]>) -> Self {
        self.hashed_with(purpose.as_ref())
    }

    /// Not generic, so that it is compiled here and not in callers that are left unoptimised.
    fn hashed_with(self, purpose: &[u8]) -> Self {
        let digest = Sha256::new()
            .chain_update(self.0.to_le_bytes())
            .chain_update(purpose)
            .finalize();
        Self(u64::from_le_bytes(std::array::from_fn(|index| {
            digest[index]
        })))
    }

    /// A number from 0 up to, but not including, 1.
    pub fn uniform(self, purpose: &str) -> f64 {
        (self.derive(purpose).0 >> 11) as f64 / (1u64 << 53) as f64
    }

    /// A number from the standard normal distribution.
    pub fn normal(self, purpose: &str) -> f64 {
        let [radius, angle] = ["radius", "angle"].map(|part| self.derive(purpose).uniform(part));
        (-2.0 * (1.0 - radius).ln()).sqrt() * (std::f64::consts::TAU * angle).cos()
    }

    /// One of the two nearest whole numbers, so that they average to `number`.
    pub(crate) fn round(self, purpose: &str, number: f64) -> u32 {
        if number.fract() == 0.0 {
            number as u32
        } else {
            (number + self.uniform(purpose)) as u32
        }
    }

    /// An index, drawn in proportion to its weight. At least one weight must be positive.
    pub fn draw(self, purpose: &str, weights: &[f64]) -> usize {
        let mut remaining = self.uniform(purpose) * weights.iter().sum::<f64>();
        let drawn = weights.iter().position(|weight| {
            remaining -= weight;
            remaining < 0.0
        });
        // Rounding can leave a sliver beyond the last weight.
        drawn
            .or_else(|| weights.iter().rposition(|&weight| weight > 0.0))
            .unwrap_or(0)
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::Seed;

    #[test]
    fn draws_follow_the_weights_and_never_take_a_zero() {
        let mut counts = [0u32; 4];
        (0..10_000).for_each(|seed| counts[Seed(seed).draw("move", &[0.0, 3.0, 0.0, 1.0])] += 1);
        assert_eq!((counts[0], counts[2]), (0, 0));
        assert!(counts[1].abs_diff(7500) < 150, "{counts:?}");
    }

    #[test]
    fn derivation_never_changes() {
        assert_eq!(Seed(1).derive("move").0, 871_453_261_304_317_161);
    }
}
