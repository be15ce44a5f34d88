//! Time controls.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::text::excerpt;

const LONGEST: f64 = 86_400.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bonus {
    /// Added after each move.
    Fischer,
    /// Passes before the clock starts to run.
    SimpleDelay,
    /// Given back after each move, as far as the move used it.
    BronsteinDelay,
}

const MARKS: [(Bonus, char); 3] = [
    (Bonus::Fischer, '+'),
    (Bonus::SimpleDelay, 'd'),
    (Bonus::BronsteinDelay, 'b'),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    pub start: Duration,
    pub per_move: Duration,
    pub bonus: Bonus,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "no time control \"{0}\"; write minutes and seconds, up to a day each, as 5+3 (increment), 5d3 (delay) or 5b3 (Bronstein), or \"untimed\""
)]
pub struct TimeControlError(String);

impl TimeControl {
    /// How long a move may take before the flag falls.
    pub fn time_to_flag(self, clock: Duration) -> Duration {
        if self.bonus == Bonus::SimpleDelay {
            clock + self.per_move
        } else {
            clock
        }
    }

    /// The clock after a move that was made in time.
    pub fn after_move(self, clock: Duration, taken: Duration) -> Duration {
        let gained = if self.bonus == Bonus::Fischer {
            self.per_move
        } else {
            self.per_move.min(taken)
        };
        (clock + gained).saturating_sub(taken)
    }

    fn parse(text: &str, seconds_per_unit: f64) -> Option<Self> {
        let marked = MARKS
            .into_iter()
            .find_map(|(bonus, mark)| Some((bonus, text.split_once(mark)?)));
        let (bonus, (start, per_move)) = marked.unwrap_or((Bonus::Fischer, (text, "0")));
        let duration = |text: &str, scale: f64| {
            let seconds = text.trim().parse::<f64>().ok()? * scale;
            (0.0..=LONGEST)
                .contains(&seconds)
                .then(|| Duration::from_millis((seconds * 1000.0).round() as u64))
        };
        let (start, per_move) = (duration(start, seconds_per_unit)?, duration(per_move, 1.0)?);
        // As on Lichess, 0+1 starts with one increment.
        let start = if start.is_zero() { per_move } else { start };
        (!start.is_zero()).then_some(Self {
            start,
            per_move,
            bonus,
        })
    }

    fn spelt(self, seconds_per_unit: f64) -> String {
        let mark = MARKS[self.bonus as usize].1;
        let start = (self.start.as_secs_f64() / seconds_per_unit * 1e6).round() / 1e6;
        format!("{start}{mark}{}", self.per_move.as_secs_f64())
    }

    /// The PGN tag, which counts seconds. PGN has no mark for a delay, so ours are kept.
    pub fn to_tag(self) -> String {
        self.spelt(1.0)
    }

    pub fn from_tag(tag: &str) -> Option<Self> {
        Self::parse(tag, 1.0)
    }

    /// As [`from_str`](Self::from_str), with none for "untimed".
    /// Fails when it is neither.
    pub fn optional(text: &str) -> Result<Option<Self>, TimeControlError> {
        if ["untimed", "none", "-"].contains(&text.trim().to_lowercase().as_str()) {
            Ok(None)
        } else {
            text.parse().map(Some)
        }
    }
}

impl FromStr for TimeControl {
    type Err = TimeControlError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::parse(&text.to_lowercase().replace('|', "+"), 60.0)
            .ok_or_else(|| TimeControlError(excerpt(text, 40)))
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_all_bonus = self.start == self.per_move && self.start.as_secs() < 15;
        f.write_str(
            &Self {
                start: if is_all_bonus {
                    Duration::ZERO
                } else {
                    self.start
                },
                ..*self
            }
            .spelt(60.0),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_bonus_keeps_its_own_rule() {
        for (text, quick, slow, flag) in [
            ("5+3", 12, 8, 10),
            ("5d3", 10, 8, 13),
            ("5B3", 10, 8, 10),
            ("5", 9, 5, 10),
        ] {
            let (control, clock) = (
                text.parse::<TimeControl>().unwrap(),
                Duration::from_secs(10),
            );
            let after = [1, 5].map(|taken| {
                control
                    .after_move(clock, Duration::from_secs(taken))
                    .as_secs()
            });
            assert_eq!(
                (after, control.time_to_flag(clock).as_secs()),
                ([quick, slow], flag),
                "{text}"
            );
        }
    }

    #[test]
    fn spellings_go_both_ways_and_nonsense_is_refused() {
        let control: TimeControl = "0.5d1.5".parse().unwrap();
        assert_eq!(
            [control.to_string(), control.to_tag()],
            ["0.5d1.5", "30d1.5"]
        );
        assert_eq!(TimeControl::from_tag("30d1.5"), Some(control));
        assert!(
            ["", "0+0", "-1+2", "5+x", "nan", "1e9+0"]
                .iter()
                .all(|text| TimeControl::optional(text).is_err())
        );
    }
}
