//! Tables of format 1, whose Maia rungs were settings of single networks.

use serde::Deserialize;

use super::gains::between;
use super::{Calibration, EngineRung};

/// The ratings of Maia's rungs in the built-in table of that format.
const BUILT_IN: [f64; 14] = [
    -151.0, 113.0, 400.0, 645.0, 867.0, 1137.0, 1379.0, 1535.0, 1732.0, 1898.0, 2026.0, 2283.0,
    2635.0, 2910.0,
];

#[derive(Deserialize)]
struct Format1 {
    engine: String,
    maia: Vec<OldRung>,
    stockfish: Vec<EngineRung>,
}

#[derive(Deserialize)]
struct OldRung {
    rating: f64,
}

impl From<Format1> for Calibration {
    /// `foible calibrate` only moved the ratings of that table, so today's rungs move as those did.
    fn from(old: Format1) -> Self {
        let mut table = Self {
            engine: old.engine,
            stockfish: old.stockfish,
            ..Self::built_in()
        };
        if old.maia.len() == BUILT_IN.len() {
            let pairs = BUILT_IN.into_iter().zip(old.maia);
            let moved: Vec<_> = pairs.map(|(was, now)| [was, now.rating - was]).collect();
            for rung in &mut table.maia {
                rung.rating += between(&moved, rung.rating);
            }
        }
        table
    }
}

impl Calibration {
    /// A stored table, of this format or the first.
    pub fn read(json: serde_json::Value) -> serde_json::Result<Self> {
        match json["format"] == 1 {
            true => serde_json::from_value::<Format1>(json).map(Self::from),
            false => serde_json::from_value(json),
        }
    }
}
