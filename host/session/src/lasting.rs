//! What a result does to a bot's lasting mood and to its adaptive rating.

use std::time::Duration;

use foible_core::RATINGS;
use foible_core::file::Mood;
use serde::{Deserialize, Serialize};

use crate::counted::Counted;

/// The step after a decisive game starts large, to find the level soon, and settles.
const STEPS: (f64, f64) = (200.0, 30.0);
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

/// How a game went for its bot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GameResult {
    /// 1, 0.5 or 0.
    pub score: f64,
    /// The last value of the signal that its mood follows.
    pub feeling: Option<f64>,
    /// What it played at.
    pub rating: f64,
}

#[derive(Default, Serialize, Deserialize)]
pub struct MoodState {
    mood: f64,
    /// In seconds since 1970.
    at: u64,
    #[serde(default)]
    counted: Counted,
}

impl MoodState {
    fn faded(&self, rule: &Mood, now: Duration) -> f64 {
        let days = now.as_secs().saturating_sub(self.at) as f64 / DAY;
        self.mood.clamp(-100.0, 100.0) * (1.0 - rule.decay.0).powf(days)
    }

    /// From -100 to 100, to one decimal so that it can be typed again.
    pub fn at(&self, rule: &Mood, now: Duration) -> f64 {
        // Adding 0 turns -0 into 0.
        (self.faded(rule, now) * 10.0).round() / 10.0 + 0.0
    }

    pub fn set(&mut self, mood: f64, now: Duration) {
        self.mood = mood;
        self.at = now.as_secs();
    }

    /// Gives the new mood. A game with an `id` moves it only once.
    pub fn after_game(
        &mut self,
        rule: &Mood,
        id: Option<&str>,
        result: GameResult,
        now: Duration,
    ) -> f64 {
        let before = self.faded(rule, now);
        if id.is_some_and(|id| !self.counted.add(id)) {
            return before;
        }
        let felt = result.feeling.map_or(before, |feeling| {
            before.midpoint(feeling.clamp(-100.0, 100.0))
        });
        let mood = felt + rule.result.0 * (2.0 * result.score - 1.0);
        self.set(mood.clamp(-100.0, 100.0), now);
        self.mood
    }
}

/// A rating that moves toward an even score against the bot's human.
#[derive(Default, Serialize, Deserialize)]
pub struct RatingState {
    rating: Option<f64>,
    games: u32,
    #[serde(default)]
    counted: Counted,
}

impl RatingState {
    /// None before the first adaptive game.
    pub fn rating(&self) -> Option<f64> {
        self.rating.filter(|rating| RATINGS.contains(rating))
    }

    /// Gives the rating for the next game, after the bot scored `score` at `rating`. Each game moves it once.
    pub fn after_game(&mut self, id: &str, rating: f64, score: f64) -> f64 {
        if self.counted.add(id) {
            let step = (STEPS.0 / (1.0 + f64::from(self.games) / 4.0)).max(STEPS.1);
            self.games = self.games.saturating_add(1);
            self.rating = Some(
                (rating + step * (1.0 - 2.0 * score))
                    .round()
                    .clamp(*RATINGS.start(), *RATINGS.end()),
            );
        }
        self.rating.unwrap_or(rating)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_a_player_far_from_the_label_and_stays_near() {
        let (mut stored, mut rating) = (RatingState::default(), 1500.0);
        let ratings = (0..60).map(|game| {
            let chance = 1.0 / (1.0 + 10f64.powf((900.0 - rating) / 400.0));
            let score = f64::from(foible_core::Seed(game).uniform("win") < chance);
            rating = stored.after_game(&game.to_string(), rating, score);
            assert_eq!(
                stored.after_game(&game.to_string(), rating, score),
                rating,
                "it counts once"
            );
            rating
        });
        let settled = ratings.skip(20).sum::<f64>() / 40.0;
        assert!((settled - 900.0).abs() < 120.0, "{settled}");
    }
}
