//! Reads Blundermind's loosely typed settings.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use foible_chess::text::excerpt;
use serde_json::Value;

/// Forms save some numbers as text.
pub(crate) fn number_in(value: &Value) -> Option<f64> {
    value
        .as_f64()
        .or_else(|| value.as_str()?.trim().parse().ok())
        .filter(|number| number.is_finite())
}

/// An object of settings, and the notes that reading them gives rise to.
#[derive(Clone, Copy)]
pub(crate) struct Config<'a> {
    pub value: &'a Value,
    notes: &'a RefCell<Vec<String>>,
}

impl<'a> Config<'a> {
    pub(crate) fn new(value: &'a Value, notes: &'a RefCell<Vec<String>>) -> Self {
        Self { value, notes }
    }

    pub(crate) fn note(self, note: impl AsRef<str>) {
        let (mut notes, note) = (self.notes.borrow_mut(), excerpt(note.as_ref(), 300));
        if !notes.contains(&note) {
            notes.push(note);
        }
    }

    pub(crate) fn child(self, key: &str) -> Self {
        Self {
            value: &self.value[key],
            ..self
        }
    }

    pub(crate) fn items(self, key: &str) -> impl Iterator<Item = Self> + use<'a> {
        self.value[key]
            .as_array()
            .into_iter()
            .flatten()
            .map(move |value| Self { value, ..self })
    }

    pub(crate) fn has(self, key: &str) -> bool {
        !self.value[key].is_null()
    }

    pub(crate) fn text(self, key: &str) -> Option<&'a str> {
        self.value[key].as_str()
    }

    pub(crate) fn flag(self, key: &str) -> Option<bool> {
        let flag = self.value[key]
            .as_bool()
            .or_else(|| self.text(key)?.parse().ok());
        if flag.is_none() && self.has(key) {
            self.note(format!("{key} is not true or false, so it is left out"));
        }
        flag
    }

    pub(crate) fn is_on(self, key: &str) -> bool {
        self.flag(key) == Some(true)
    }

    pub(crate) fn number(self, key: &str, range: RangeInclusive<f64>) -> Option<f64> {
        let Some(written) = number_in(&self.value[key]) else {
            if self.has(key) {
                self.note(format!("{key} is not a number, so it is left out"));
            }
            return None;
        };
        let number = written.clamp(*range.start(), *range.end());
        if number != written {
            self.note(format!(
                "{key} is out of range at {written}, so it is {number}"
            ));
        }
        Some(number)
    }

    /// The start of a list, with a note if there is more.
    pub(crate) fn first_items(
        self,
        key: &str,
        most: usize,
        what: &str,
    ) -> impl Iterator<Item = Self> + use<'a> {
        if self.items(key).count() > most {
            self.note(format!("only the first {most} {what} are kept"));
        }
        self.items(key).take(most)
    }

    /// A slider from -5 to 5, unless it is at rest.
    pub(crate) fn slider(self, key: &str) -> Option<f64> {
        self.number(key, -5.0..=5.0).filter(|&value| value != 0.0)
    }

    /// A curve's points in rising order of seconds, unless it is switched off.
    pub(crate) fn curve(self, key: &str, off_key: &str) -> Option<Vec<[f64; 2]>> {
        let point = |point: Self| {
            Some([
                point.number("x", 0.01..=1e6)?,
                point.number("y", 0.0..=3600.0)?,
            ])
        };
        let mut points: Vec<[f64; 2]> = self
            .first_items(key, 256, "points of a curve")
            .filter_map(point)
            .collect();
        points.sort_by(|a, b| a[0].total_cmp(&b[0]));
        points.dedup_by(|a, b| a[0] - b[0] < 0.001);
        let is_off = self.flag(off_key).unwrap_or(self.is_on("pressureOff"));
        (points.len() >= 2 && !is_off).then_some(points)
    }
}
