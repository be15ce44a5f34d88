//! A rating that moves toward an even score against the bot's human.

use foible_bot::{Bot, RATINGS};
use foible_store::{Home, Ledger, StoreError};
use serde::{Deserialize, Serialize};

/// The step after a decisive game starts large, to find the level soon, and settles.
const STEPS: (f64, f64) = (200.0, 30.0);

#[derive(Default, Serialize, Deserialize)]
struct Stored {
    rating: Option<f64>,
    games: u32,
}

pub struct AdaptiveRating(Ledger<Stored>);

impl AdaptiveRating {
    pub fn of(bot: &Bot, home: &Home) -> Self {
        Self(Ledger::for_bot(&home.ratings(), &bot.key))
    }

    /// None before the first adaptive game.
    ///
    /// # Errors
    ///
    /// When its file cannot be read. A damaged one is moved aside.
    pub fn get(&self) -> Result<Option<f64>, StoreError> {
        Ok(self.0.read()?.rating.filter(|rating| RATINGS.contains(rating)))
    }

    /// Gives the rating for the next game, after the bot scored `score` at `rating`.
    ///
    /// # Errors
    ///
    /// When its file cannot be read or written.
    pub fn after_game(&self, rating: f64, score: f64) -> Result<f64, StoreError> {
        self.0.update(|stored| {
            let step = (STEPS.0 / (1.0 + f64::from(stored.games) / 4.0)).max(STEPS.1);
            stored.games = stored.games.saturating_add(1);
            *stored.rating.insert((rating + step * (1.0 - 2.0 * score)).round().clamp(*RATINGS.start(), *RATINGS.end()))
        })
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
        let folder = tempfile::tempdir().unwrap();
        let (adaptive, mut rating) = (AdaptiveRating(Ledger::at(folder.path().join("bot.json"))), 1500.0);
        let ratings = (0..60).map(|game| {
            let chance = 1.0 / (1.0 + 10f64.powf((900.0 - rating) / 400.0));
            rating = adaptive.after_game(rating, f64::from(foible_bot::Seed(game).uniform("win") < chance)).unwrap();
            rating
        });
        let settled = ratings.skip(20).sum::<f64>() / 40.0;
        assert!((settled - 900.0).abs() < 120.0, "{settled}");
    }
}
