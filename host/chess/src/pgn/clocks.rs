//! The `TimeControl` tag, and the clocks in comments.

use std::time::Duration;

use crate::TimeControl;
use crate::pgn::Record;
use crate::pgn::note::Note;

/// One period of a time control, such as `40/5400+30`.
struct Period {
    /// None if it lasts to the end of the game.
    moves: Option<usize>,
    control: TimeControl,
}

impl Period {
    fn parse(text: &str) -> Option<Self> {
        let (moves, time) = match text.split_once('/') {
            Some((moves, time)) => (
                Some(moves.trim().parse().ok().filter(|&moves| moves > 0)?),
                time,
            ),
            None => (None, text),
        };
        Some(Self {
            moves,
            control: TimeControl::from_tag(time)?,
        })
    }
}

impl Record {
    fn periods(&self) -> Option<Vec<Period>> {
        self.tag("TimeControl")?
            .split(':')
            .map(Period::parse)
            .collect()
    }

    /// The time control, or its first period.
    pub fn control(&self) -> Option<TimeControl> {
        Some(self.periods()?.first()?.control)
    }

    /// What a side's clock gains with its move of this number, from 1. None for the last move of a
    /// period, since clocks differ in when they add the next period's time.
    fn bonus_for(&self, mut number: usize) -> Option<Duration> {
        let periods = self.periods()?;
        // The last period repeats.
        for period in periods.iter().chain(std::iter::repeat(periods.last()?)) {
            match period.moves {
                Some(moves) if number > moves => number -= moves,
                moves => return (moves != Some(number)).then_some(period.control.per_move),
            }
        }
        None
    }

    /// From `[%emt]`, or else from the mover's clock before and after.
    pub fn time_taken(&self, ply: usize) -> Option<Duration> {
        let by_clocks = || {
            let before = self.notes.get(ply.checked_sub(2)?)?.clock?;
            Some((before + self.bonus_for(ply / 2 + 1)?).saturating_sub(self.notes[ply].clock?))
        };
        self.notes.get(ply)?.elapsed.or_else(by_clocks)
    }

    /// Moves the times out of the comments. One that cannot be told stays in its comment, as written.
    pub(crate) fn read_times(&mut self) {
        let unit = self.short_time_unit();
        for note in self.notes.iter_mut().chain([&mut self.preface]) {
            note.clock = take_time(note, "[%clk", unit);
            note.elapsed = take_time(note, "[%emt", unit);
            // A review writes its own.
            take_command(note, "[%eval", |_| Some(()));
        }
    }

    /// `2:30` is minutes and seconds, or hours and minutes. This gives the seconds in its last unit:
    /// whichever brings the first clock nearer to the start that the time control gives.
    fn short_time_unit(&self) -> Option<f64> {
        let first = self
            .notes
            .iter()
            .find_map(|note| Some(find_command(&note.comment, "[%clk")?.1));
        let Some(first) = first.filter(|clock| clock.split(':').count() == 2) else {
            return Some(1.0);
        };
        let (shown, start) = (sexagesimal(first)?, self.control()?.start.as_secs_f64());
        let distance = |unit: f64| (shown * unit / start).ln().abs();
        Some(if distance(60.0) < distance(1.0) {
            60.0
        } else {
            1.0
        })
    }
}

fn sexagesimal(text: &str) -> Option<f64> {
    text.split(':').try_fold(0.0, |total, part| {
        Some(60.0 * total + part.parse::<f64>().ok()?)
    })
}

/// Where a command such as `[%clk 0:02:59.5]` stands, and its value.
fn find_command<'a>(comment: &'a str, command: &str) -> Option<(std::ops::Range<usize>, &'a str)> {
    let start = comment.find(command)?;
    let end = start + comment[start..].find(']')?;
    Some((start..end + 1, comment[start + command.len()..end].trim()))
}

fn take_command<T>(note: &mut Note, command: &str, read: impl Fn(&str) -> Option<T>) -> Option<T> {
    let (place, value) = find_command(&note.comment, command)?;
    let value = read(value)?;
    let [before, after] = [&note.comment[..place.start], &note.comment[place.end..]];
    note.comment = format!("{} {}", before.trim_end(), after.trim_start())
        .trim()
        .to_owned();
    Some(value)
}

fn take_time(note: &mut Note, command: &str, short_unit: Option<f64>) -> Option<Duration> {
    take_command(note, command, |value| {
        let unit = if value.split(':').count() == 2 {
            short_unit?
        } else {
            1.0
        };
        let seconds = sexagesimal(value)? * unit;
        (0.0..1e9)
            .contains(&seconds)
            .then(|| Duration::from_millis((seconds * 1000.0).round() as u64))
    })
}
