//! A game as PGN, with all that it takes to play the bots' moves again.

use std::sync::Arc;
use std::time::Duration;

use foible_chess::TimeControl;
use foible_chess::openings::CATALOGUE;
use foible_chess::pgn::{Note, Record};
use foible_core::{Backend, Bot, Player, Seed};
use shakmaty::Color;

use crate::clock::Timing;
use crate::{Outcome, Seat, Session};

/// The version of Foible's own tags.
const RECORD_FORMAT: u32 = 1;

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// The only release that did not write its version.
const FIRST_VERSION: &str = "0.1.0";

/// The release of Foible that played a game, unless it is this one.
pub(crate) fn other_version(record: &Record) -> Option<String> {
    let version = record.tag("FoibleVersion").unwrap_or(FIRST_VERSION);
    (version != VERSION).then(|| foible_chess::text::excerpt(version, 40))
}

#[derive(Debug, thiserror::Error)]
#[error("this game's format needs a newer Foible")]
pub struct NewerRecord;

pub fn check_format(record: &Record) -> Result<(), NewerRecord> {
    let format = record
        .tag("FoibleFormat")
        .and_then(|format| format.parse::<u32>().ok());
    if format > Some(RECORD_FORMAT) {
        Err(NewerRecord)
    } else {
        Ok(())
    }
}

/// A time since 1970 as UTC, in the manner of `strftime`.
pub fn format_utc(moment: Duration, pattern: &str) -> String {
    let seconds = moment.as_secs().try_into().unwrap_or(i64::MAX);
    jiff::Timestamp::from_second(seconds)
        .unwrap_or(jiff::Timestamp::MAX)
        .strftime(pattern)
        .to_string()
}

/// Such as `WhiteElo`.
pub fn side_tag(side: Color, name: &str) -> String {
    format!("{}{name}", side.fold_wb("White", "Black"))
}

impl Session {
    pub fn record(&self) -> Record {
        let note = |timing: &Timing| Note {
            clock: timing.clock,
            elapsed: timing.taken,
            ..Note::default()
        };
        let notes = self.clock.timings.iter().map(note).collect();
        let mut record = Record {
            history: self.history.clone(),
            notes,
            ..Record::default()
        };
        self.comments.write_into(&mut record);
        let outcome = self.outcome();
        record.set("Event", "Casual game");
        record.set("Site", "Foible");
        record.set("Date", format_utc(self.began, "%Y.%m.%d"));
        record.set("Round", "-");
        record.set("Result", outcome.map_or("*", Outcome::result));
        record.set("UTCTime", format_utc(self.began, "%H:%M:%S"));
        record.set(
            "TimeControl",
            self.conditions
                .control
                .map_or("-".to_owned(), TimeControl::to_tag),
        );
        if self.history.is_chess960() {
            record.set("Variant", "Chess960");
        }
        if let Some(opening) = CATALOGUE.opening_of(&self.history) {
            record.set("ECO", opening.eco);
            record.set("Opening", opening.name);
        }
        record.set(
            "Termination",
            outcome.map_or("unterminated", Outcome::termination),
        );
        if let Some(outcome) = outcome {
            record.set("Ending", outcome);
        }
        for side in [Color::White, Color::Black] {
            describe(&self.seats[side], side, &mut record);
        }
        record.set("FoibleFormat", RECORD_FORMAT);
        record.set("FoibleVersion", VERSION);
        for (name, value) in &self.tags {
            record.set(name, value);
        }
        record
    }

    /// Sets a tag of the record, in place of what the session would write.
    pub fn set_tag(&mut self, name: impl Into<String>, value: impl ToString) {
        self.tags.push((name.into(), value.to_string()));
    }
}

fn describe(seat: &Seat, side: Color, record: &mut Record) {
    let mut set =
        |name: &str, value: &dyn ToString| record.set(&side_tag(side, name), value.to_string());
    match seat {
        Seat::Person { name, rating } => {
            set("", name);
            set("Type", &"human");
            if let Some(rating) = rating {
                set("Elo", &rating.round());
            }
        }
        Seat::Bot(seat) => {
            let player = seat.player();
            set("", &player.bot().name());
            set("Type", &"program");
            set("Elo", &player.rating().round());
            set("Bot", &player.bot().id);
            set("Seed", &player.seed());
            set("Mood", &player.mood());
            if let Some(mark) = player.lessons().mark() {
                set("Lessons", &mark);
            }
            if player.bot().file.premoves.is_some() {
                set("Premoves", &seat.premove_counts());
            }
        }
    }
}

/// `bot` with the seed, rating and mood that the record gives it; none if that side was a person's.
pub fn recorded_player(
    backend: &Arc<Backend>,
    record: &Record,
    side: Color,
    bot: &Arc<Bot>,
) -> Option<Player> {
    let seed = Seed(record.tag(&side_tag(side, "Seed"))?.parse().ok()?);
    let rating = record
        .rating(side)
        .filter(|&rating| rating != bot.rating().round());
    let mood = record
        .tag(&side_tag(side, "Mood"))
        .and_then(|mood| mood.parse::<f64>().ok())
        .filter(|mood| mood.is_finite());
    let player = Player::new(Arc::clone(backend), Arc::clone(bot), seed).with_rating(rating);
    let player = player
        .with_opponent_rating(record.rating(!side))
        .with_mood(mood.unwrap_or(0.0));
    Some(if record.tag(&side_tag(side, "Lessons")).is_some() {
        player
    } else {
        player.with_lessons(Arc::default())
    })
}
