//! Brings probabilities and centipawns to the scales that the network reads.

pub(super) fn log(probability: f64) -> f32 {
    probability.max(1e-6).ln() as f32
}

/// Centipawns on a scale where the first pawn matters most.
pub(super) fn squashed(centipawns: impl Into<f64>) -> f32 {
    let pawns = centipawns.into() as f32 / 100.0;
    pawns.signum() * pawns.abs().ln_1p()
}

/// The log-odds of the score that a network expects.
pub(super) fn log_odds([win, draw, _]: [f64; 3]) -> f32 {
    let expected = (win + draw / 2.0).clamp(0.005, 0.995);
    (expected / (1.0 - expected)).ln() as f32
}

/// Each value less their mean, which is weighted by `chances`.
pub(super) fn centred(values: &[f32], chances: &[f64]) -> Vec<f32> {
    let weighted = values.iter().zip(chances);
    let total: f64 = weighted.map(|(&value, by)| f64::from(value) * by).sum();
    let mean = total / chances.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    values.iter().map(|value| value - mean as f32).collect()
}

/// Places from the likeliest to the least likely.
pub fn by_likelihood(chances: &[f64]) -> Vec<usize> {
    let mut places: Vec<usize> = (0..chances.len()).collect();
    places.sort_by(|&a, &b| chances[b].total_cmp(&chances[a]));
    places
}
