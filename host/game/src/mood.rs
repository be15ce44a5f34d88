//! A bot's mood from one game to the next.

use std::time::Duration;

use foible_bot::file::Mood;
use foible_bot::{Bot, BotLedger};
use foible_store::{Home, StoreError};
use serde::{Deserialize, Serialize};

use crate::counted::Counted;

const DAY: f64 = 86_400.0;

pub fn mood_word(mood: f64) -> &'static str {
    match mood {
        ..-33.0 => "rattled",
        ..-10.0 => "subdued",
        ..=10.0 => "calm",
        ..=33.0 => "cheerful",
        _ => "cocky",
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Stored {
    mood: f64,
    /// In seconds since 1970.
    at: u64,
    #[serde(default)]
    counted: Counted,
}

pub struct LastingMood {
    ledger: BotLedger<Stored>,
    rule: Mood,
}

impl LastingMood {
    /// None if the bot's file has no `mood` section.
    pub fn of(bot: &Bot, home: &Home) -> Option<Self> {
        Some(Self { ledger: BotLedger::new(bot, home, &home.moods()), rule: bot.file.mood.clone()? })
    }

    fn faded(&self, stored: &Stored, now: Duration) -> f64 {
        let days = now.as_secs().saturating_sub(stored.at) as f64 / DAY;
        stored.mood.clamp(-100.0, 100.0) * (1.0 - self.rule.decay.0).powf(days)
    }

    /// From -100 to 100, to one decimal so that it can be typed again.
    ///
    /// # Errors
    ///
    /// When its file cannot be read. A damaged one is moved aside.
    pub fn at(&self, now: Duration) -> Result<f64, StoreError> {
        Ok((self.faded(&self.ledger.read()?, now) * 10.0).round() / 10.0 + 0.0)
    }

    /// Moves it by a game's score, and by how the bot felt at the end. Gives the new mood. A
    /// game with an `id` moves it only once.
    ///
    /// # Errors
    ///
    /// When its file cannot be read or written.
    pub fn after_game(
        &self,
        id: Option<&str>,
        score: f64,
        feeling: Option<f64>,
        now: Duration,
    ) -> Result<f64, StoreError> {
        self.ledger.update(|stored| {
            let before = self.faded(stored, now);
            if id.is_some_and(|id| !stored.counted.add(id)) {
                return before;
            }
            let felt = feeling.map_or(before, |feeling| before.midpoint(feeling.clamp(-100.0, 100.0)));
            let mood = (felt + self.rule.result.0 * (2.0 * score - 1.0)).clamp(-100.0, 100.0);
            (stored.mood, stored.at) = (mood, now.as_secs());
            mood
        })
    }

    /// # Errors
    ///
    /// When its file cannot be read or written.
    pub fn set(&self, mood: f64, now: Duration) -> Result<(), StoreError> {
        self.ledger.update(|stored| (stored.mood, stored.at) = (mood, now.as_secs()))
    }
}
