//! One bot in one game.

use std::sync::Arc;

use foible_chess::History;
use foible_chess::openings::Book;

use crate::bot::SlotSource;
use crate::file::MaiaModel;
use crate::{Backend, Bot, Lessons, Seed};

/// What each step carries from one turn to the next, by the step's index.
pub(crate) type Memory = Vec<Vec<u8>>;

/// Gives the same move for the same seed and game, however that game was reached.
#[derive(Clone)]
pub struct Player {
    pub(crate) backend: Arc<Backend>,
    pub(crate) bot: Arc<Bot>,
    pub(crate) seed: Seed,
    /// How far the user has moved the bot from its label.
    pub(crate) rating_shift: f64,
    has_chosen_rating: bool,
    pub(crate) opponent_rating: Option<f64>,
    pub(crate) mood: f64,
    pub(crate) offset: f64,
    pub(crate) lessons: Arc<Lessons>,
    /// A rehearsal holds every gate open and keeps searches shallow.
    pub(crate) is_rehearsing: bool,
    /// By ply: the game's fingerprint then, and what the steps remembered after that turn.
    pub(crate) remembered: Vec<Option<(u64, Memory)>>,
}

impl Player {
    pub fn new(backend: Arc<Backend>, bot: Arc<Bot>, seed: Seed) -> Self {
        Self {
            backend,
            offset: bot.offset_at(bot.nominal_rating()),
            lessons: Arc::clone(&bot.lessons),
            bot,
            seed,
            rating_shift: 0.0,
            has_chosen_rating: false,
            opponent_rating: None,
            mood: 0.0,
            is_rehearsing: false,
            remembered: Vec::new(),
        }
    }

    /// Plays at this rating in place of the label. Curves and a hybrid's slots move with it.
    pub fn with_rating(self, rating: Option<f64>) -> Self {
        let rating_shift = rating.map_or(0.0, |rating| rating - self.bot.rating());
        Self {
            rating_shift,
            has_chosen_rating: rating.is_some(),
            offset: self.bot.offset_at(self.bot.nominal_rating() + rating_shift),
            ..self
        }
    }

    pub fn has_chosen_rating(&self) -> bool {
        self.has_chosen_rating
    }

    pub fn with_opponent_rating(self, opponent_rating: Option<f64>) -> Self {
        Self {
            opponent_rating,
            ..self
        }
    }

    /// Starts the game in this mood, from -100 to 100.
    pub fn with_mood(self, mood: f64) -> Self {
        Self { mood, ..self }
    }

    pub fn offset(&self) -> f64 {
        self.offset
    }

    /// Tries this offset in place of the file's, at the rating that it has now.
    pub fn with_offset(self, offset: f64) -> Self {
        Self { offset, ..self }
    }

    /// Plays with these lessons in place of those that the bot was loaded with.
    pub fn with_lessons(self, lessons: Arc<Lessons>) -> Self {
        Self { lessons, ..self }
    }

    pub fn lessons(&self) -> &Lessons {
        &self.lessons
    }

    /// Stands for all that decides its moves, but for the seed and the engines' builds.
    pub fn fingerprint(&self) -> u64 {
        let numbers = [self.rating_shift, self.mood, self.offset];
        let settings = Seed(0).derive(
            serde_json::json!([self.bot.file, numbers, self.backend.calibration]).to_string(),
        );
        let settings = self
            .lessons
            .mark()
            .map_or(settings, |mark| settings.derive(mark));
        let books = self
            .bot
            .openings
            .iter()
            .flat_map(|openings| &openings.books)
            .filter_map(|book| book.kind.open().0);
        let plugins = self
            .bot
            .steps
            .iter()
            .map(|step| step.plugin.component.digest.as_slice());
        let traps = self
            .bot
            .traps
            .iter()
            .flat_map(|traps| [&traps.steering, &traps.punishing]);
        let networks = self.bot.slots.iter().filter_map(|slot| match &slot.source {
            SlotSource::Network(own) => Some(own.digest.as_slice()),
            _ => None,
        });
        plugins
            .chain(books.chain(traps).map(Book::as_polyglot))
            .chain(networks)
            .fold(settings, Seed::derive)
            .0
    }

    /// The engines that it may use besides Stockfish.
    pub fn registered_engines(&self) -> impl Iterator<Item = &String> {
        self.bot.slots.iter().filter_map(|slot| match &slot.source {
            SlotSource::Uci(name) => Some(name),
            _ => None,
        })
    }

    pub fn uses_maia3(&self) -> bool {
        self.bot
            .slots
            .iter()
            .any(|slot| matches!(slot.source, SlotSource::Maia(MaiaModel::Maia3)))
    }

    pub fn with_seed(self, seed: Seed) -> Self {
        Self {
            seed,
            remembered: Vec::new(),
            ..self
        }
    }

    pub fn mood(&self) -> f64 {
        self.mood
    }

    pub fn opponent_rating(&self) -> Option<f64> {
        self.opponent_rating
    }

    pub fn backend(&self) -> &Arc<Backend> {
        &self.backend
    }

    /// The randomness for one moment of the game.
    pub(crate) fn seed_at(&self, history: &History) -> Seed {
        self.seed.derive(history.fingerprint().to_le_bytes())
    }

    pub fn bot(&self) -> &Arc<Bot> {
        &self.bot
    }

    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// The label, or the rating chosen in its place.
    pub fn rating(&self) -> f64 {
        self.bot.rating() + self.rating_shift
    }

    /// The rating that it is set to. Unlike a measured label, it may decide moves.
    pub fn nominal_rating(&self) -> f64 {
        self.bot.nominal_rating() + self.rating_shift
    }
}
