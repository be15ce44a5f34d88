//! From a rating to a source's settings.

use std::sync::LazyLock;

use serde::Deserialize;

/// How a Maia-1 network is weakened by a temperature or strengthened by a tilt.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub struct MaiaRung {
    pub rating: f64,
    pub network: f64,
    pub temperature: f64,
    /// Each move's probability is multiplied by e^(−tilt · cost).
    pub tilt: f64,
}

/// How an engine's own lines are sampled.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub struct EngineRung {
    pub rating: f64,
    pub depth: u32,
    pub lines: usize,
    /// Each line's probability is in proportion to e^(−tilt · cost).
    pub tilt: f64,
}

/// Rungs in rising order of rating.
#[derive(Debug, Deserialize)]
pub struct Calibration {
    maia: Vec<MaiaRung>,
    stockfish: Vec<EngineRung>,
}

pub static CALIBRATION: LazyLock<Calibration> =
    LazyLock::new(|| serde_json::from_str(include_str!("calibration.json")).expect("the embedded table is tested"));

/// The rungs at or below and above `rating`, and how far it lies between them.
fn bracket<T: Copy>(rungs: &[T], rating_of: impl Fn(&T) -> f64, rating: f64) -> (T, T, f64) {
    let above = rungs.partition_point(|rung| rating_of(rung) <= rating);
    let (low, high) = (rungs[above.saturating_sub(1)], rungs[above.min(rungs.len() - 1)]);
    let span = rating_of(&high) - rating_of(&low);
    (low, high, if span > 0.0 { (rating - rating_of(&low)) / span } else { 0.0 })
}

/// Strength follows the logarithm of these settings, so they are blended geometrically.
fn blend(low: f64, high: f64, share: f64) -> f64 {
    if low > 0.0 && high > 0.0 { low * (high / low).powf(share) } else { low + share * (high - low) }
}

impl Calibration {
    pub fn maia(&self, rating: f64) -> MaiaRung {
        let (low, high, share) = bracket(&self.maia, |rung| rung.rating, rating);
        MaiaRung {
            rating,
            network: low.network + share * (high.network - low.network),
            temperature: blend(low.temperature, high.temperature, share),
            tilt: blend(low.tilt, high.tilt, share),
        }
    }

    pub fn engine(&self, rating: f64) -> EngineRung {
        let (low, high, share) = bracket(&self.stockfish, |rung| rung.rating, rating);
        EngineRung { rating, tilt: blend(low.tilt, high.tilt, share), ..low }
    }
}

#[cfg(test)]
mod tests {
    use super::CALIBRATION;

    #[test]
    fn no_setting_weakens_as_the_rating_rises() {
        for rating in (0..4000).step_by(25).map(f64::from) {
            let (low, high) = (CALIBRATION.maia(rating), CALIBRATION.maia(rating + 25.0));
            assert!(low.network <= high.network && low.temperature >= high.temperature && low.tilt <= high.tilt);
            let (low, high) = (CALIBRATION.engine(rating), CALIBRATION.engine(rating + 25.0));
            assert!(low.depth < high.depth || (low.depth == high.depth && low.tilt <= high.tilt), "{rating}");
        }
    }
}
