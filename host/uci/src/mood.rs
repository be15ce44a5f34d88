//! Lasting mood over UCI, which tells an engine neither that a game has ended nor how.

use foible_game::{LastingMood, Opponent, Outcome, Reply};
use foible_rules::History;
use foible_store::StoreError;
use foible_time::Timekeeper;
use shakmaty::Position;

/// Fewer moves than this were analysis or a false start.
const SHORTEST_GAME: usize = 10;
/// The centipawns at which a game that simply stops counts as decided.
const DECIDED: f64 = 300.0;

/// What is known of the game in progress.
pub(crate) struct MoodTrail {
    lasting: LastingMood,
    moves: usize,
    score: f64,
    feeling: Option<f64>,
}

impl MoodTrail {
    pub(crate) fn new(lasting: LastingMood) -> Self {
        Self { lasting, moves: 0, score: 0.5, feeling: None }
    }

    pub(crate) fn mood(&self) -> Result<f64, StoreError> {
        self.lasting.at(Timekeeper::real().now())
    }

    /// `after` ends with the bot's move.
    pub(crate) fn follow(&mut self, opponent: &Opponent, reply: &Reply, after: &History) {
        let ahead = reply.decision.outlook.map_or(0.0, |outlook| outlook.centipawns());
        let guess = if ahead.abs() < DECIDED { 0.5 } else { f64::from(ahead > 0.0) };
        self.score = after.ending().map_or(guess, |ending| Outcome::Rules(ending).score(!after.position().turn()));
        (self.moves, self.feeling) = (self.moves + 1, opponent.feeling());
    }

    pub(crate) fn conclude(self) -> Result<(), StoreError> {
        if self.moves >= SHORTEST_GAME {
            self.lasting.after_game(self.score, self.feeling, Timekeeper::real().now())?;
        }
        Ok(())
    }
}
