//! Lasting mood over UCI, which tells an engine neither that a game has ended nor how.
//!
//! So a game counts only if the board shows its end, and the bot has played it: a GUI also asks for
//! moves when someone steps through a game or sets up a puzzle.

use foible_game::{LastingMood, Outcome};
use foible_rules::{Ending, History};
use foible_store::StoreError;
use foible_time::Timekeeper;
use shakmaty::{Color, Position};

/// In a game that it joined midway, fewer moves in a row than this may have been a puzzle.
const SHORTEST_GAME: usize = 10;

/// What is known of the game in progress.
pub(crate) struct MoodTrail {
    lasting: LastingMood,
    /// The length and the fingerprint of the game after the bot's last move.
    last: Option<(usize, u64)>,
    moves_needed: usize,
    feeling: Option<f64>,
}

impl MoodTrail {
    pub(crate) fn new(lasting: LastingMood) -> Self {
        Self { lasting, last: None, moves_needed: SHORTEST_GAME, feeling: None }
    }

    pub(crate) fn mood(&self) -> Result<f64, StoreError> {
        self.lasting.at(Timekeeper::real().now())
    }

    /// Whether the game is the bot's last move and then so many plies.
    fn goes_on_by(&self, plies: usize, game: &History) -> bool {
        self.last.is_some_and(|(length, mark)| game.plies() == length + plies && game.fingerprint_after(length) == mark)
    }

    /// `after` ends with the bot's move.
    pub(crate) fn follow_move(&mut self, after: &History, feeling: Option<f64>) -> Result<(), StoreError> {
        if !self.goes_on_by(2, after) {
            let is_first_move = after.plies() <= 2 && after.fingerprint_after(0) == History::default().fingerprint();
            self.moves_needed = if is_first_move { 0 } else { SHORTEST_GAME };
        }
        self.moves_needed = self.moves_needed.saturating_sub(1);
        (self.last, self.feeling) = (Some((after.plies(), after.fingerprint())), feeling);
        self.count(after, !after.position().turn())
    }

    /// Some GUIs also send the position in which the opponent has ended the game.
    pub(crate) fn follow_position(&mut self, game: &History) -> Result<(), StoreError> {
        if self.goes_on_by(1, game) { self.count(game, game.position().turn()) } else { Ok(()) }
    }

    fn count(&mut self, game: &History, side: Color) -> Result<(), StoreError> {
        // A draw that can be claimed may be played on.
        let ending = game.ending().filter(|ending| !matches!(ending, Ending::Repetition | Ending::FiftyMoves));
        if let Some(ending) = ending.filter(|_| self.moves_needed == 0) {
            self.last = None;
            self.lasting.after_game(
                None,
                Outcome::Rules(ending).score(side),
                self.feeling,
                Timekeeper::real().now(),
            )?;
        }
        Ok(())
    }
}
