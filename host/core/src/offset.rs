//! The correction that makes a label true. A style may cost more at one rating than at another.

use crate::Bot;
use crate::bot::Span;
use crate::file::{Curve, Setting};
use crate::signals::HostSignal;

pub(crate) const OFFSET: Span = Span {
    min: -2000.0,
    max: 2000.0,
    whole: false,
};

impl Bot {
    /// The Elo added to what its source is asked for, when it is set to this rating.
    pub fn offset_at(&self, rating: f64) -> f64 {
        self.offset.value(|_| Some(rating))
    }

    /// Its `offset`, changed to this number at one rating. What was found at other ratings stays.
    pub fn offset_with(&self, rating: f64, offset: f64) -> Setting {
        let (own, offset) = (self.nominal_rating(), OFFSET.fit(offset));
        let mut curve = match &self.offset.curve {
            Some(curve) => curve.clone(),
            None if rating == own => return Setting::Number(offset),
            None => Curve {
                by: HostSignal::Rating.name().to_owned(),
                points: Vec::new(),
                axis: None,
                times: None,
                otherwise: None,
            },
        };
        // Its own rating gets a point too, or the new one would change how it plays there.
        for point in [[own, self.offset_at(own)], [rating, offset]] {
            curve.points.retain(|known| known[0] != point[0]);
            curve.points.push(point);
        }
        curve.points.sort_by(|a, b| a[0].total_cmp(&b[0]));
        Setting::Curve(curve)
    }
}
