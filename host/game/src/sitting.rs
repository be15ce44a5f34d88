//! A person's game against a bot, and the traces that it leaves.

use foible_bot::Player;
use foible_bot::file::Side;
use foible_rules::History;
use foible_store::{Home, StoreError};
use shakmaty::{ByColor, Color, Position};

use crate::archive::CONTINUES;
use crate::{AdaptiveRating, Archive, Game, LastingMood, Opponent, SavedGame, Seat, Table};

/// What a result moves.
type Stakes = (Option<LastingMood>, Option<AdaptiveRating>);

pub struct Sitting {
    pub game: Game,
    pub human: Color,
    pub saved: SavedGame,
    /// Each is taken when the game first ends, so that a takeback cannot count it twice.
    mood: Option<LastingMood>,
    adaptive: Option<AdaptiveRating>,
    /// Whether what was last saved is a finished game.
    saved_an_ending: bool,
    /// The finished game that this one was taken back from.
    continues: Option<String>,
    /// What the finished game made of them.
    pub next_mood: Option<f64>,
    pub next_rating: Option<f64>,
}

impl Sitting {
    /// The person's colour: the one chosen, or what the bot's file leaves them, or the side to move.
    pub fn side_for(chosen: Option<Side>, player: &Player, history: &History) -> Color {
        match (chosen, player.bot().file.game.as_ref().and_then(|terms| terms.color)) {
            (Some(Side::White), _) | (None, Some(Side::Black)) => Color::White,
            (Some(Side::Black), _) | (None, Some(Side::White)) => Color::Black,
            (Some(Side::Random), _) | (None, Some(Side::Random)) => {
                Color::from_white(player.seed().uniform("color") < 0.5)
            }
            (None, None) => history.position().turn(),
        }
    }

    /// The player should already be in the mood and at the rating that these two give.
    pub fn new(history: History, player: Player, (name, human): (String, Color), table: Table, stakes: Stakes) -> Self {
        let (archive, person) =
            (Archive::in_home(&player.host().home), Seat::Person { name, rating: player.opponent_rating() });
        let mut seats = ByColor { white: person, black: Seat::Bot(Box::new(Opponent::new(player))) };
        if human.is_black() {
            seats.swap();
        }
        let game = Game::new(history, seats, table);
        Self::at(archive.place_for(&game), game, human, stakes)
    }

    /// Goes on with a game that was saved as `id`. None unless one side is a person's.
    pub fn resume(game: Game, home: &Home, id: &str, stakes: Stakes) -> Option<Self> {
        let human = Color::ALL.into_iter().find(|&side| game.bot(side).is_none() && game.bot(!side).is_some())?;
        let saved_an_ending = game.outcome().is_some();
        Some(Self {
            saved_an_ending,
            ..Self::at(Archive::in_home(home).place_named(id.to_owned()), game, human, stakes)
        })
    }

    fn at(saved: SavedGame, game: Game, human: Color, (mood, adaptive): Stakes) -> Self {
        let continues = saved.read().ok().and_then(|record| Some(record.tag(CONTINUES)?.to_owned()));
        Self {
            saved,
            continues,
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

    /// Whether a result has nothing left to move.
    pub fn has_counted(&self) -> bool {
        self.mood.is_none() && self.adaptive.is_none()
    }

    /// Whether there is anything to keep: a game counts once both sides have moved.
    fn has_begun(&self) -> bool {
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
            self.continues = Some(self.saved.id.clone());
            self.saved = Archive::in_home(&self.opponent().player().host().home).place_for(&self.game);
        }
        let mut record = self.game.record();
        self.continues.iter().for_each(|id| record.set(CONTINUES, id));
        let mut failures = Vec::from_iter(self.saved.write(&record).err());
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
