//! The files of a bot's lasting mood and adaptive rating.

use std::time::Duration;

use foible_core::file::Mood;
use foible_core::{Bot, Player};
use foible_session::{GameResult, MoodState, RatingState};

use crate::store::{BotLedger, Home, StoreError};

pub struct LastingMood {
    ledger: BotLedger<MoodState>,
    rule: Mood,
}

impl LastingMood {
    /// None if the bot's file has no `mood` section.
    pub fn of(bot: &Bot, home: &Home) -> Option<Self> {
        let rule = bot.file.mood.clone()?;
        Some(Self {
            ledger: BotLedger::new(bot, home, &home.moods()),
            rule,
        })
    }

    pub fn at(&self, now: Duration) -> Result<f64, StoreError> {
        Ok(self.ledger.read()?.at(&self.rule, now))
    }

    pub fn set(&self, mood: f64, now: Duration) -> Result<(), StoreError> {
        self.ledger.update(|state| state.set(mood, now))
    }
}

pub struct AdaptiveRating(BotLedger<RatingState>);

impl AdaptiveRating {
    pub fn of(bot: &Bot, home: &Home) -> Self {
        Self(BotLedger::new(bot, home, &home.ratings()))
    }

    /// None before the first adaptive game.
    pub fn get(&self) -> Result<Option<f64>, StoreError> {
        Ok(self.0.read()?.rating())
    }

    pub fn reset(&self) -> Result<(), StoreError> {
        self.0.update(|state| *state = RatingState::default())
    }
}

/// What a game starts from, and what its result moves. Each is taken once it has been moved.
#[derive(Default)]
pub struct Stakes {
    mood: Option<LastingMood>,
    rating: Option<AdaptiveRating>,
    /// What the result made of them.
    pub next_mood: Option<f64>,
    pub next_rating: Option<f64>,
}

impl Stakes {
    pub fn new(bot: &Bot, home: &Home, mood_lasts: bool, adapts: bool) -> Self {
        let mood = LastingMood::of(bot, home).filter(|_| mood_lasts);
        Self {
            mood,
            rating: adapts.then(|| AdaptiveRating::of(bot, home)),
            ..Self::default()
        }
    }

    /// The player as earlier games have left it. A rating that was chosen for it stays.
    /// What cannot be read starts afresh, and is given back.
    pub fn recall(&self, mut player: Player, now: Duration) -> (Player, Vec<StoreError>) {
        let mut failures = Vec::new();
        match self.mood.as_ref().map(|mood| mood.at(now)) {
            Some(Ok(mood)) => player = player.with_mood(mood),
            other => failures.extend(other.and_then(Result::err)),
        }
        match self
            .rating
            .as_ref()
            .filter(|_| !player.has_chosen_rating())
            .map(AdaptiveRating::get)
        {
            Some(Ok(rating)) => player = player.with_rating(rating),
            other => failures.extend(other.and_then(Result::err)),
        }
        (player, failures)
    }

    /// Whether a result has nothing left to move.
    pub fn are_settled(&self) -> bool {
        self.mood.is_none() && self.rating.is_none()
    }

    /// A game with an `id` counts only once, even if a crash has it settled again.
    pub fn settle(
        &mut self,
        id: Option<&str>,
        result: GameResult,
        now: Duration,
    ) -> Vec<StoreError> {
        let mut failures = Vec::new();
        let mood = |mood: &LastingMood| {
            mood.ledger
                .update(|state| state.after_game(&mood.rule, id, result, now))
        };
        self.next_mood = settle_one(&mut self.mood, mood, &mut failures).or(self.next_mood);
        let rating = |rating: &AdaptiveRating| {
            rating.0.update(|state| {
                state.after_game(id.unwrap_or_default(), result.rating, result.score)
            })
        };
        self.next_rating = settle_one(&mut self.rating, rating, &mut failures).or(self.next_rating);
        failures
    }
}

/// Moves a stake and takes it away. One that could not be moved stays, unless no later try could move it.
fn settle_one<T>(
    stake: &mut Option<T>,
    apply: impl FnOnce(&T) -> Result<f64, StoreError>,
    failures: &mut Vec<StoreError>,
) -> Option<f64> {
    let moved = apply(stake.as_ref()?);
    if !moved.as_ref().is_err_and(StoreError::may_pass) {
        *stake = None;
    }
    moved.map_err(|error| failures.push(error)).ok()
}
