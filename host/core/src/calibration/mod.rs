//! From a rating to a source's settings.

mod format1;
mod gains;

pub(crate) use gains::floor_price;
pub use gains::{FLOORS, Gains, Ladder, between, strength_of_imitation};
use serde::{Deserialize, Serialize};

pub const FORMAT: u64 = 2;

/// How the model of people is set, and how far Stockfish strengthens it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MaiaRung {
    pub rating: f64,
    /// The rating that the model is given.
    pub input: f64,
    pub temperature: f64,
    /// Each move's probability is divided by (1 + cost / 3) to this power. At 0, no engine is needed.
    pub tilt: f64,
    /// Of the search of the likeliest moves. Between two whole numbers, each move draws one.
    pub depth: f64,
    pub lines: usize,
    /// What it loses on a move in the positions of `rate --quick`.
    pub harm: f64,
}

/// How an engine's own lines are sampled.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct EngineRung {
    pub rating: f64,
    pub depth: f64,
    pub lines: usize,
    /// Each line's probability is in proportion to e^(−tilt · cost).
    pub tilt: f64,
}

/// Rungs in rising order of rating.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Calibration {
    format: u64,
    /// The Stockfish that it was fitted with.
    pub engine: String,
    pub maia: Vec<MaiaRung>,
    pub stockfish: Vec<EngineRung>,
}

/// The rungs at or below and above `rating`, and how far it lies between them.
fn bracket<T: Copy>(rungs: &[T], rating_of: impl Fn(&T) -> f64, rating: f64) -> (T, T, f64) {
    let above = rungs.partition_point(|rung| rating_of(rung) <= rating);
    let (low, high) = (
        rungs[above.saturating_sub(1)],
        rungs[above.min(rungs.len() - 1)],
    );
    let span = rating_of(&high) - rating_of(&low);
    (
        low,
        high,
        if span > 0.0 {
            (rating - rating_of(&low)) / span
        } else {
            0.0
        },
    )
}

/// Strength follows the logarithm of these settings, so they are blended geometrically.
fn blend(low: f64, high: f64, share: f64) -> f64 {
    if low > 0.0 && high > 0.0 {
        low * (high / low).powf(share)
    } else {
        low + share * (high - low)
    }
}

fn blend_lines(low: usize, high: usize, share: f64) -> usize {
    blend(low as f64, high as f64, share).round() as usize
}

impl Calibration {
    pub fn built_in() -> Self {
        serde_json::from_str(include_str!("rungs.json")).expect("the embedded table is tested")
    }

    /// Whether it has enough rungs, in order and in range.
    pub fn is_sound(&self) -> bool {
        let search =
            |depth: f64, tilt: f64| (1.0..=60.0).contains(&depth) && (0.0..=100.0).contains(&tilt);
        let rises = |ratings: Vec<f64>| ratings.len() >= 2 && ratings.is_sorted_by(|a, b| a < b);
        self.maia.iter().all(|rung| {
            search(rung.depth, rung.tilt)
                && rung.lines > 0
                && (0.05..=1000.0).contains(&rung.temperature)
                && rung.harm > 0.0
        }) && self
            .stockfish
            .iter()
            .all(|rung| search(rung.depth, rung.tilt) && rung.lines > 0)
            && rises(self.maia.iter().map(|rung| rung.rating).collect())
            && rises(self.stockfish.iter().map(|rung| rung.rating).collect())
    }

    /// With the ratings at which its rungs play on a Stockfish that has this lead.
    pub fn with_lead(&self, lead: &Gains) -> Self {
        let mut table = self.clone();
        for rung in table.maia.iter_mut().filter(|rung| rung.tilt > 0.0) {
            rung.rating += lead.at(Ladder::Maia, rung.rating).round();
        }
        // The top rung is the engine's best, whichever engine that is.
        for rung in table.stockfish.iter_mut().rev().skip(1) {
            rung.rating += lead.at(Ladder::Stockfish, rung.rating).round();
        }
        table
    }

    pub fn maia(&self, rating: f64) -> MaiaRung {
        let (low, high, share) = bracket(&self.maia, |rung| rung.rating, rating);
        MaiaRung {
            rating,
            harm: blend(low.harm, high.harm, share),
            input: low.input + share * (high.input - low.input),
            temperature: blend(low.temperature, high.temperature, share),
            tilt: blend(low.tilt, high.tilt, share),
            depth: low.depth + share * (high.depth - low.depth),
            lines: blend_lines(low.lines, high.lines, share),
        }
    }

    pub fn engine(&self, rating: f64) -> EngineRung {
        let (low, high, share) = bracket(&self.stockfish, |rung| rung.rating, rating);
        let depth = low.depth + share * (high.depth - low.depth);
        EngineRung {
            rating,
            depth,
            lines: blend_lines(low.lines, high.lines, share),
            tilt: blend(low.tilt, high.tilt, share),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Calibration;

    #[test]
    fn with_a_lead_each_rung_is_reached_at_its_new_rating() {
        let lead = super::Gains {
            maia: vec![[1800.0, 0.0], [2400.0, 120.0]],
            stockfish: Vec::new(),
        };
        let table = Calibration::built_in();
        for (was, now) in table.maia.iter().zip(table.with_lead(&lead).maia) {
            assert!((lead.asked_for(super::Ladder::Maia, now.rating) - was.rating).abs() <= 1.0);
        }
    }

    #[test]
    fn no_setting_weakens_as_the_rating_rises() {
        let table = Calibration::built_in();
        assert!(table.is_sound());
        for rating in (0..4000).step_by(25).map(f64::from) {
            let (low, high) = (table.maia(rating), table.maia(rating + 25.0));
            assert!(
                low.input <= high.input
                    && low.harm >= high.harm
                    && low.depth <= high.depth
                    && low.temperature >= high.temperature
                    && low.tilt <= high.tilt
            );
            let (low, high) = (table.engine(rating), table.engine(rating + 25.0));
            assert!(
                low.depth < high.depth || (low.depth == high.depth && low.tilt <= high.tilt),
                "{rating}"
            );
        }
    }
}
