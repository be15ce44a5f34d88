//! Checks numbers, curves and the signals that they follow.

use foible_chess::text::{excerpt, nearest};

use super::Checker;
use crate::bot::{Amount, Span};
use crate::file::{Axis, Curve, Node, Setting};
use crate::offset::OFFSET;
use crate::signals::HostSignal;

const MAX_POINTS: usize = 256;
/// Keeps every difference between two points finite.
const ANY_NUMBER: Span = Span {
    min: -1e12,
    max: 1e12,
    whole: false,
};

impl Checker<'_> {
    /// `default` stands in when a curve's signal has no value; without one, the curve is read at rest.
    pub(super) fn amount(
        &mut self,
        setting: &Setting,
        at: &Node,
        span: Span,
        default: Option<f64>,
    ) -> Amount {
        match setting {
            Setting::Number(number) => {
                self.in_range(*number, at, span);
                return Amount::fixed(*number, span);
            }
            Setting::Curve(curve) if self.curve(curve, at, span) => {
                let fixed = span.fit(
                    curve
                        .otherwise
                        .or(default)
                        .unwrap_or_else(|| curve.at_rest()),
                );
                return Amount {
                    curve: Some(curve.clone()),
                    by_rating: None,
                    fixed,
                    span,
                };
            }
            Setting::Curve(_) => {}
            Setting::Flag(_) | Setting::Text(_) => {
                self.report(
                    at,
                    format!(
                        "expected a number from {} to {}, or a curve",
                        span.min, span.max
                    ),
                );
            }
        }
        Amount::fixed(span.min, span)
    }

    pub(super) fn amount_or(
        &mut self,
        setting: Option<&Setting>,
        at: &Node,
        span: Span,
        default: f64,
    ) -> Amount {
        setting.map_or(Amount::fixed(default, span), |setting| {
            self.amount(setting, at, span, Some(default))
        })
    }

    /// An offset holds for a whole game, so its curve can follow nothing that changes in one.
    pub(super) fn offset(&mut self, setting: Option<&Setting>, at: &Node) -> Amount {
        if let Some(Setting::Curve(curve)) = setting
            && (curve.by != HostSignal::Rating.name() || curve.times.is_some())
        {
            self.report(
                at,
                "an offset can follow only \"rating\"; put this curve in an \"adjust-rating\" step",
            );
            return Amount::fixed(0.0, OFFSET);
        }
        self.amount_or(setting, at, OFFSET, 0.0)
    }

    fn in_range(&mut self, number: f64, at: &Node, span: Span) {
        let shown = if number.abs() < 1e15 {
            number.to_string()
        } else {
            format!("{number:e}")
        };
        if !(span.min..=span.max).contains(&number) {
            self.report(
                at,
                format!(
                    "{shown} is out of range; use a number from {} to {}",
                    span.min, span.max
                ),
            );
        } else if span.whole && number.fract() != 0.0 {
            self.report(at, format!("{shown} is not a whole number"));
        }
    }

    /// Whether the curve has a shape that can be read.
    fn curve(&mut self, curve: &Curve, at: &Node, span: Span) -> bool {
        self.signal(&curve.by, at.key("by"));
        if let Some(times) = &curve.times {
            self.signal(times, at.key("times"));
        }
        if let Some(otherwise) = curve.otherwise {
            self.in_range(otherwise, at.key("otherwise"), span);
        }
        if !(1..=MAX_POINTS).contains(&curve.points.len()) {
            self.report(
                at.key("points"),
                format!("a curve needs from 1 to {MAX_POINTS} points"),
            );
            return false;
        }
        // A product is only brought into range once both its factors are known.
        let heights = if curve.times.is_some() {
            ANY_NUMBER
        } else {
            Span {
                whole: false,
                ..span
            }
        };
        for (index, &[x, y]) in curve.points.iter().enumerate() {
            let point = at.key("points").item(index);
            self.in_range(x, point.item(0), ANY_NUMBER);
            self.in_range(y, point.item(1), heights);
            if index > 0 && x <= curve.points[index - 1][0] {
                self.report(
                    point,
                    "list the points in rising order of the signal, each value once",
                );
            } else if curve.axis == Some(Axis::Log) && x <= 0.0 {
                self.report(point, "on a log axis, signal values must be above 0");
            }
        }
        true
    }

    /// Notes that something reads a signal, whether or not it exists.
    pub(super) fn mark_read(&mut self, name: &str) {
        self.evaluates |= HostSignal::named(name).is_some_and(HostSignal::needs_stockfish);
        self.read.insert(name.to_owned());
    }

    pub(super) fn signal(&mut self, name: &str, at: &Node) {
        self.mark_read(name);
        if let Some(message) = self.unknown_signal(name) {
            self.report(at, message);
        }
    }

    /// Why a signal cannot be read at this point, if it cannot.
    pub(super) fn unknown_signal(&self, name: &str) -> Option<String> {
        if self.signals_unknown || self.available.iter().any(|known| known == name) {
            return None;
        }
        let plugins = self.finder.built_in_plugins().unwrap_or_default();
        let writer = plugins.iter().find(|plugin| {
            plugin
                .descriptor()
                .writes
                .iter()
                .any(|signal| signal.name == name)
        });
        let hint = match (
            writer,
            nearest(name, self.available.iter().map(String::as_str)),
        ) {
            (Some(writer), _) => {
                let list = writer.descriptor().rack();
                format!(
                    "it needs an earlier step {{\"use\": \"{}\"}} under \"{list}\"",
                    writer.name()
                )
            }
            (None, Some(known)) => format!("did you mean \"{known}\"?"),
            (None, None) => "neither the host nor an earlier step publishes it".to_owned(),
        };
        Some(format!("no signal \"{}\"; {hint}", excerpt(name, 64)))
    }

    /// Refuses a curve over a signal that is itself computed from this setting.
    pub(super) fn forbid_signals(
        &mut self,
        setting: Option<&Setting>,
        at: &Node,
        forbidden: &[&str],
    ) {
        let Some(Setting::Curve(curve)) = setting else {
            return;
        };
        for (key, name) in [("by", Some(&curve.by)), ("times", curve.times.as_ref())] {
            if let Some(name) = name.filter(|name| forbidden.contains(&name.as_str())) {
                self.report(
                    at.key(key),
                    format!("this cannot follow \"{name}\", which is worked out after it"),
                );
            }
        }
    }
}
