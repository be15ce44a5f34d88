//! A person's game against a bot, and the traces that it leaves.

use std::time::Duration;

use foible_bot::Player;
use foible_bot::file::Side;
use foible_pgn::Record;
use foible_rules::History;
use foible_store::{Home, StoreError};
use shakmaty::{ByColor, Color, Position};

use crate::archive::CONTINUES;
use crate::{AdaptiveRating, Archive, Game, LastingMood, Opponent, SavedGame, Seat, Table};

/// How soon to try again what could not be saved.
pub const SAVE_AGAIN: Duration = Duration::from_secs(2);

/// How the game first ended, for the bot.
struct FirstResult {
    game: String,
    score: f64,
    feeling: Option<f64>,
}

/// What a result moves.
type Stakes = (Option<LastingMood>, Option<AdaptiveRating>);

pub struct Sitting {
    pub game: Game,
    pub human: Color,
    pub saved: SavedGame,
    /// Each is taken once the first result has moved it, so that a takeback cannot count it twice.
    mood: Option<LastingMood>,
    adaptive: Option<AdaptiveRating>,
    result: Option<FirstResult>,
    /// What has yet to reach the disk: this game, and any finished one that it was taken back from.
    unsaved: Vec<(SavedGame, Record)>,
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
            result: None,
            unsaved: Vec::new(),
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

    /// Whether [`keep`](Self::keep) has nothing left to try again.
    pub fn is_saved(&self) -> bool {
        self.unsaved.is_empty() && (self.result.is_none() || self.has_counted())
    }

    /// Whether there is anything to keep: a game counts once both sides have moved.
    fn has_begun(&self) -> bool {
        self.game.timings.len() >= 2
            || !self.unsaved.is_empty()
            || self.saved.path.exists()
            || self.game.history.ending().is_some() && !self.game.timings.is_empty()
    }

    /// Saves the game as it stands, and lets its result count. Call it after every change, and again
    /// until it [is saved](Self::is_saved). Play can go on whatever fails, so the failures are only given back.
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
        self.unsaved.retain(|(saved, _)| saved.id != self.saved.id);
        self.unsaved.push((self.saved.clone(), record));
        let mut failures = Vec::new();
        self.unsaved.retain(|(saved, record)| saved.write(record).map_err(|error| failures.push(error)).is_err());

        if let Some(outcome) = self.game.outcome().filter(|_| self.result.is_none()) {
            let (score, feeling) = (outcome.score(!self.human), self.opponent().feeling());
            self.result = Some(FirstResult { game: self.saved.id.clone(), score, feeling });
        }
        if let Some(FirstResult { game, score, feeling }) = &self.result {
            let (now, rating) = (self.game.table.time.now(), self.opponent().player().rating());
            let mood = settle(&mut self.mood, |mood| mood.after_game(Some(game), *score, *feeling, now), &mut failures);
            let rating =
                settle(&mut self.adaptive, |adaptive| adaptive.after_game(game, rating, *score), &mut failures);
            (self.next_mood, self.next_rating) = (mood.or(self.next_mood), rating.or(self.next_rating));
        }
        failures
    }
}

/// Moves a stake and takes it away. One that could not be moved stays, unless no later try could move it.
fn settle<T>(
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
