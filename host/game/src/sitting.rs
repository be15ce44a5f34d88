//! A person's game against a bot, and the traces that it leaves.

use foible_bot::Player;
use foible_rules::History;
use foible_store::StoreError;
use shakmaty::{ByColor, Color};

use crate::{AdaptiveRating, Archive, Game, LastingMood, Opponent, SavedGame, Seat, Table};

pub struct Sitting {
    pub game: Game,
    pub human: Color,
    pub saved: SavedGame,
    /// Each is taken when the game first ends, so that a takeback cannot count it twice.
    mood: Option<LastingMood>,
    adaptive: Option<AdaptiveRating>,
    /// Whether what was last saved is a finished game.
    saved_an_ending: bool,
    /// What the finished game made of them.
    pub next_mood: Option<f64>,
    pub next_rating: Option<f64>,
}

impl Sitting {
    /// The player should already be in the mood and at the rating that these two give.
    pub fn new(
        history: History,
        player: Player,
        (name, human): (String, Color),
        table: Table,
        (mood, adaptive): (Option<LastingMood>, Option<AdaptiveRating>),
    ) -> Self {
        let (archive, person) =
            (Archive::in_home(&player.host().home), Seat::Person { name, rating: player.opponent_rating() });
        let mut seats = ByColor { white: person, black: Seat::Bot(Box::new(Opponent::new(player))) };
        if human.is_black() {
            seats.swap();
        }
        let game = Game::new(history, seats, table);
        Self {
            saved: archive.place_for(&game),
            game,
            human,
            mood,
            adaptive,
            saved_an_ending: false,
            next_mood: None,
            next_rating: None,
        }
    }

    pub fn opponent(&self) -> &Opponent {
        self.game.bot(!self.human).expect("the other seat is a bot's")
    }

    /// Whether there is anything to keep: a game counts once both sides have moved.
    pub fn has_begun(&self) -> bool {
        self.game.timings.len() >= 2
            || self.saved.path.exists()
            || self.game.history.ending().is_some() && !self.game.timings.is_empty()
    }

    /// Saves the game as it stands, and lets its result count. Call it after every change. Play
    /// can go on whatever fails, so the failures are only given back.
    pub fn keep(&mut self) -> Vec<StoreError> {
        if !self.has_begun() {
            return Vec::new();
        }
        // A result has counted, so it stays in the history. Play after a takeback is another game.
        if std::mem::replace(&mut self.saved_an_ending, self.game.outcome().is_some()) && !self.saved_an_ending {
            self.saved = Archive::in_home(&self.opponent().player().host().home).place_for(&self.game);
        }
        let mut failures = Vec::from_iter(self.saved.write(&self.game.record()).err());
        if let Some(outcome) = self.game.outcome() {
            let (score, now) = (outcome.score(!self.human), self.game.table.time.now());
            let (feeling, rating) = (self.opponent().feeling(), self.opponent().player().rating());
            if let Some(mood) = self.mood.take() {
                self.next_mood = mood.after_game(score, feeling, now).map_err(|error| failures.push(error)).ok();
            }
            if let Some(adaptive) = self.adaptive.take() {
                self.next_rating = adaptive.after_game(rating, score).map_err(|error| failures.push(error)).ok();
            }
        }
        failures
    }
}
