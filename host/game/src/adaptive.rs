//! A rating that moves toward an even score against the bot's human.

use foible_bot::{Bot, BotLedger, RATINGS};
use foible_store::{Home, StoreError};
use serde::{Deserialize, Serialize};

use crate::counted::Counted;

/// The step after a decisive game starts large, to find the level soon, and settles.
const STEPS: (f64, f64) = (200.0, 30.0);

#[derive(Default, Serialize, Deserialize)]
struct Stored {
    rating: Option<f64>,
    games: u32,
    #[serde(default)]
    counted: Counted,
}

impl Stored {
    fn after_game(&mut self, id: &str, rating: f64, score: f64) -> f64 {
        if self.counted.add(id) {
            let step = (STEPS.0 / (1.0 + f64::from(self.games) / 4.0)).max(STEPS.1);
            self.games = self.games.saturating_add(1);
            self.rating = Some((rating + step * (1.0 - 2.0 * score)).round().clamp(*RATINGS.start(), *RATINGS.end()));
        }
        self.rating.unwrap_or(rating)
    }
}

pub struct AdaptiveRating(BotLedger<Stored>);

impl AdaptiveRating {
    pub fn of(bot: &Bot, home: &Home) -> Self {
        Self(BotLedger::new(bot, home, &home.ratings()))
    }

    /// None before the first adaptive game.
    ///
    /// # Errors
    ///
    /// When its file cannot be read. A damaged one is moved aside.
    pub fn get(&self) -> Result<Option<f64>, StoreError> {
        Ok(self.0.read()?.rating.filter(|rating| RATINGS.contains(rating)))
    }

    /// Gives the rating for the next game, after the bot scored `score` at `rating`. Each game moves it once.
    ///
    /// # Errors
    ///
    /// When its file cannot be read or written.
    pub fn after_game(&self, id: &str, rating: f64, score: f64) -> Result<f64, StoreError> {
        self.0.update(|stored| stored.after_game(id, rating, score))
    }

    /// # Errors
    ///
    /// When its file cannot be read or written.
    pub fn reset(&self) -> Result<(), StoreError> {
        self.0.update(|stored| *stored = Stored::default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_a_player_far_from_the_label_and_stays_near() {
        let (mut stored, mut rating) = (Stored::default(), 1500.0);
        let ratings = (0..60).map(|game| {
            let chance = 1.0 / (1.0 + 10f64.powf((900.0 - rating) / 400.0));
            let score = f64::from(foible_bot::Seed(game).uniform("win") < chance);
            rating = stored.after_game(&game.to_string(), rating, score);
            assert_eq!(stored.after_game(&game.to_string(), rating, score), rating, "it counts once");
            rating
        });
        let settled = ratings.skip(20).sum::<f64>() / 40.0;
        assert!((settled - 900.0).abs() < 120.0, "{settled}");
    }
}
