//! How much stronger than its rating a source plays with a floor, or on another Stockfish.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

/// The floors at which gains are measured, in centipawns.
pub const FLOORS: [f64; 6] = [0.0, 75.0, 150.0, 300.0, 600.0, 2000.0];
/// From here on, a floor lets through even a move that is mated.
const NO_FLOOR: f64 = 12_000.0;
/// No source is asked for less.
const WEAKEST: f64 = -200.0;
/// A label that a floor misses by less is as true as any other.
const CLOSE_ENOUGH: f64 = 100.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ladder {
    Maia,
    Stockfish,
}

/// For each source, points of a rating and the Elo that is gained there, in rising order of rating.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Gains {
    pub maia: Vec<[f64; 2]>,
    pub stockfish: Vec<[f64; 2]>,
}

#[derive(Deserialize)]
struct Measured {
    /// For each of [`FLOORS`].
    floors: [Gains; FLOORS.len()],
    /// Of a source that imitates people, over their rating.
    imitation: Vec<[f64; 2]>,
    /// Over Stockfish 15.1, by the name that an engine gives.
    engines: BTreeMap<String, Gains>,
}

static MEASURED: LazyLock<Measured> = LazyLock::new(|| {
    serde_json::from_str(include_str!("gains.json")).expect("the embedded table is tested")
});

/// Straight lines between the points, and level beyond them.
pub fn between(points: &[[f64; 2]], x: f64) -> f64 {
    let above = points.partition_point(|point| point[0] <= x);
    match (points[..above].last(), points.get(above)) {
        (Some([x0, y0]), Some([x1, y1])) => y0 + (y1 - y0) * (x - x0) / (x1 - x0),
        (Some([_, y]), None) | (None, Some([_, y])) => *y,
        (None, None) => 0.0,
    }
}

/// The rating that comes to `wanted` once its gain is added.
fn before_gain(wanted: f64, gain: impl Fn(f64) -> f64) -> f64 {
    if gain(wanted) == 0.0 {
        return wanted;
    }
    let (mut low, mut high) = (WEAKEST.min(wanted), wanted + 1000.0);
    while high - low > 0.25 {
        let middle = low.midpoint(high);
        *if middle + gain(middle) < wanted {
            &mut low
        } else {
            &mut high
        } = middle;
    }
    low.round()
}

impl Gains {
    /// Those of a Stockfish that has been measured by games, over version 15.1.
    pub fn of_engine(name: &str) -> Option<&'static Self> {
        MEASURED.engines.get(name)
    }

    pub fn at(&self, ladder: Ladder, rating: f64) -> f64 {
        match ladder {
            Ladder::Maia => between(&self.maia, rating),
            Ladder::Stockfish => between(&self.stockfish, rating),
        }
    }

    pub fn asked_for(&self, ladder: Ladder, wanted: f64) -> f64 {
        before_gain(wanted, |rating| self.at(ladder, rating))
    }

    /// What is left of these after the `other`'s.
    pub fn over(&self, other: &Self) -> Self {
        let less = |ladder, own: &[[f64; 2]], others: &[[f64; 2]]| {
            let mut ratings: Vec<f64> = own.iter().chain(others).map(|point| point[0]).collect();
            ratings.sort_by(f64::total_cmp);
            ratings.dedup();
            let point = |rating| [rating, self.at(ladder, rating) - other.at(ladder, rating)];
            ratings.into_iter().map(point).collect()
        };
        Self {
            maia: less(Ladder::Maia, &self.maia, &other.maia),
            stockfish: less(Ladder::Stockfish, &self.stockfish, &other.stockfish),
        }
    }
}

/// How strong a source is that imitates people of this rating.
pub fn strength_of_imitation(rating: f64) -> f64 {
    let points = MEASURED.imitation.iter();
    let strengths = points.map(|[rating, gain]| [*rating, rating + gain]);
    between(&strengths.collect::<Vec<_>>(), rating)
}

/// In Elo.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FloorPrice {
    /// How much less the source is asked for.
    pub paid: f64,
    /// How much too strong even the weakest source is with this floor.
    pub unpaid: Option<f64>,
}

pub(crate) fn floor_price(ladder: Ladder, wanted: f64, floor: f64) -> FloorPrice {
    let gain = |rating: f64| {
        let measured = FLOORS.iter().zip(&MEASURED.floors);
        let measured = measured.map(|(&floor, gains)| [floor, gains.at(ladder, rating)]);
        let points: Vec<[f64; 2]> = measured.chain([[NO_FLOOR, 0.0]]).collect();
        between(&points, floor)
    };
    let asked = before_gain(wanted, gain);
    FloorPrice {
        paid: wanted - asked,
        unpaid: Some(asked + gain(asked) - wanted).filter(|&excess| excess > CLOSE_ENOUGH),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tighter_floor_costs_more_and_an_endless_one_nothing() {
        for ladder in [Ladder::Maia, Ladder::Stockfish] {
            for rating in (400..=2800).step_by(100).map(f64::from) {
                let floors = [20_000.0, 1000.0, 400.0, 200.0, 100.0];
                let paid = floors.map(|floor| floor_price(ladder, rating, floor).paid);
                assert!(paid[0] == 0.0 && paid.is_sorted(), "{rating}: {paid:?}");
            }
        }
        assert!(floor_price(Ladder::Maia, 800.0, 300.0).paid > 100.0);
        assert!(floor_price(Ladder::Maia, 400.0, 0.0).unpaid.is_some());
    }

    #[test]
    fn a_gain_is_undone_where_it_is_made() {
        let gains = Gains {
            maia: vec![[1000.0, 0.0], [2000.0, 200.0]],
            stockfish: vec![[1000.0, -50.0]],
        };
        let asked = [900.0, 1600.0, 2500.0].map(|rating| gains.asked_for(Ladder::Maia, rating));
        assert_eq!(asked, [900.0, 1500.0, 2300.0]);
        assert_eq!(gains.asked_for(Ladder::Stockfish, 1500.0), 1550.0);
        assert_eq!(gains.over(&gains).at(Ladder::Maia, 1700.0), 0.0);
    }
}
