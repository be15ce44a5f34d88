//! Modulation: a number that follows a signal.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::signals::HostSignal;
use crate::signals::HostSignal::{
    Clock, ClockStart, Increment, OpponentClock, OpponentRating, OpponentThinkTime, ThinkTime,
};

/// A number that follows a signal: straight lines between the points, and flat beyond the ends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Curve {
    /// The signal on the horizontal axis.
    pub by: String,
    /// Pairs of a signal value and the number there, in rising order of the signal.
    pub points: Vec<[f64; 2]>,
    /// The default is linear.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub axis: Option<Axis>,
    /// A second signal that multiplies the result.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub times: Option<String>,
    /// The number to use when a signal has no value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub otherwise: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Axis {
    Linear,
    /// The lines are straight in the logarithm of the signal.
    Log,
}

impl Curve {
    /// The curve's height at `x`, before `times`. There must be at least one point.
    pub fn at(&self, x: f64) -> f64 {
        let after = self.points.partition_point(|point| point[0] <= x);
        let (Some([x0, y0]), Some([x1, y1])) = (
            self.points.get(after.wrapping_sub(1)),
            self.points.get(after),
        ) else {
            return self.points[after.saturating_sub(1)][1];
        };
        let share = match self.axis {
            Some(Axis::Log) => (x / x0).ln() / (x1 / x0).ln(),
            _ => (x - x0) / (x1 - x0),
        };
        y0 + share * (y1 - y0)
    }

    /// Its value in an untimed game at neutral mood.
    pub(crate) fn at_rest(&self) -> f64 {
        match HostSignal::named(&self.by) {
            Some(Clock | OpponentClock | ClockStart | ThinkTime) => {
                self.otherwise.unwrap_or_else(|| self.at(f64::INFINITY))
            }
            Some(Increment | OpponentThinkTime | OpponentRating) => {
                self.otherwise.unwrap_or_else(|| self.at(0.0))
            }
            _ => self.at(0.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn curve(by: &str, axis: Axis) -> Curve {
        let points = vec![[1.0, 10.0], [100.0, 30.0], [200.0, 0.0]];
        Curve {
            by: by.into(),
            points,
            axis: Some(axis),
            times: None,
            otherwise: None,
        }
    }

    #[test]
    fn it_is_straight_between_points_and_flat_beyond() {
        let linear = curve("x", Axis::Linear);
        assert_eq!(
            [-5.0, 1.0, 50.5, 100.0, 150.0, 999.0].map(|x| linear.at(x)),
            [10.0, 10.0, 20.0, 30.0, 15.0, 0.0]
        );
    }

    #[test]
    fn a_log_axis_is_straight_in_ratios_and_survives_zero() {
        assert_eq!(
            [0.0, 10.0].map(|x| curve("x", Axis::Log).at(x)),
            [10.0, 20.0]
        );
    }

    #[test]
    fn at_rest_a_clock_is_full_and_a_mood_is_zero() {
        assert_eq!(
            [
                curve("clock", Axis::Log).at_rest(),
                curve("psyche", Axis::Log).at_rest()
            ],
            [0.0, 10.0]
        );
        let otherwise = |by| {
            Curve {
                otherwise: Some(7.0),
                ..curve(by, Axis::Log)
            }
            .at_rest()
        };
        assert_eq!([otherwise("clock"), otherwise("psyche")], [7.0, 10.0]);
    }
}
