//! Who is to move.

use std::ops::RangeInclusive;

pub(super) const FEATURES: usize = 7;
/// The first of the features that come from a [`Tempo`].
pub(super) const PACE_FROM: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Person {
    /// On Lichess, in blitz or rapid.
    pub rating: f64,
    /// None for an unknown time control, which stands for a mix of blitz and rapid.
    pub pace: Option<Tempo>,
}

/// In seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tempo {
    pub start: f64,
    pub increment: f64,
    /// The mover's and the opponent's.
    pub clocks: Option<[f64; 2]>,
}

impl Person {
    /// The games that the model was fitted on have too few players beyond these.
    pub const RATINGS: RangeInclusive<f64> = 700.0..=2600.0;

    pub fn untimed(rating: f64) -> Self {
        Self { rating, pace: None }
    }

    /// The nearest of [`RATINGS`](Self::RATINGS).
    pub fn known_rating(self) -> f64 {
        self.rating
            .clamp(*Self::RATINGS.start(), *Self::RATINGS.end())
    }

    pub(super) fn features(self) -> [f32; FEATURES] {
        let rating = (self.known_rating() - 1600.0) / 500.0;
        let [timed, length, clocked, own, other] = self.pace.map_or([0.0; 5], Tempo::features);
        let curve = rating * rating / 2.0;
        [rating, curve, timed, length, clocked, own, other].map(|feature| feature as f32)
    }
}

impl Tempo {
    /// Anything faster than blitz or slower than rapid counts as the nearest of those.
    fn features(self) -> [f64; 5] {
        let length = (self.start + 40.0 * self.increment).clamp(180.0, 1500.0);
        let left = |clock: f64| {
            let seconds = (clock + 10.0 * self.increment).clamp(0.0, 1500.0);
            ((seconds + 3.0) / 200.0).ln() / 1.5
        };
        let [own, other] = self.clocks.map_or([0.0; 2], |clocks| clocks.map(left));
        let clocked = self.clocks.is_some().into();
        [1.0, (length / 450.0).ln(), clocked, own, other]
    }
}
