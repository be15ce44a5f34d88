//! One move of a recorded game, with the circumstances in which it was made.

use std::sync::Arc;
use std::time::Duration;

use foible_chess::History;
use foible_chess::pgn::Record;
use foible_core::{Clocks, Seed};
use foible_maia::people::Person;
use shakmaty::{Chess, Move, Position};

/// The ratings by which people are grouped, each from its first number to below its second.
pub const BANDS: [[f64; 2]; 5] = [
    [0.0, 1000.0],
    [1000.0, 1300.0],
    [1300.0, 1700.0],
    [1700.0, 2000.0],
    [2000.0, 5000.0],
];
/// Up to this move, people play from memory.
const MEMORISED_MOVES: u32 = 4;

#[derive(Clone)]
pub struct GameMoment {
    pub game: Arc<Record>,
    pub ply: usize,
}

impl GameMoment {
    /// Every move that was played, and not set up.
    pub fn all(game: Arc<Record>) -> impl Iterator<Item = Self> {
        (game.given_plies()..game.history.plies()).map(move |ply| Self {
            game: Arc::clone(&game),
            ply,
        })
    }

    pub fn history(&self) -> History {
        self.game.history.prefix(self.ply)
    }

    pub fn position(&self) -> &Chess {
        self.game.history.position_after(self.ply)
    }

    pub fn played(&self) -> Move {
        self.game.history.moves()[self.ply]
    }

    pub fn is_opening(&self) -> bool {
        self.position().fullmoves().get() <= MEMORISED_MOVES
    }

    /// Whether the model of people leaves its game out of the fit. The moves decide, not the file.
    pub fn is_held_out(&self) -> bool {
        self.game.history.fingerprint().is_multiple_of(5)
    }

    /// Its own randomness.
    pub fn seed(&self, seed: Seed) -> Seed {
        let name = [self.game.history.fingerprint(), self.ply as u64];
        seed.derive(name.map(u64::to_le_bytes).as_flattened())
    }

    pub fn rating(&self) -> Option<f64> {
        self.game.rating(self.position().turn())
    }

    pub fn is_in(&self, [from, to]: [f64; 2]) -> bool {
        self.rating()
            .is_some_and(|rating| (from..to).contains(&rating))
    }

    pub fn person(&self) -> Option<Person> {
        Some(Person {
            rating: self.rating()?,
            pace: self.clocks().pace(),
        })
    }

    /// As it stood after the move this many plies before.
    pub(crate) fn clock(&self, plies_ago: usize) -> Option<Duration> {
        self.game.notes[self.ply.checked_sub(plies_ago)?].clock
    }

    /// How long it took, in a game with a clock.
    pub(crate) fn seconds(&self) -> Option<f64> {
        let taken = self.clock(2).and(self.game.time_taken(self.ply));
        taken.map(|time| time.as_secs_f64())
    }

    pub fn clocks(&self) -> Clocks {
        clocks_before(&self.game, self.ply)
    }
}

/// What a game's tags and comments say. Many give the time control and no clocks.
pub(crate) fn clocks_before(game: &Record, ply: usize) -> Clocks {
    let Some(control) = game.control() else {
        return Clocks::default();
    };
    let mut clocks = Clocks {
        start: Some(control.start.as_secs_f64()),
        increment: Some(control.per_move.as_secs_f64()),
        ..Clocks::default()
    };
    if ply >= 2 && game.notes[ply - 2].clock.is_some() && game.time_taken(ply).is_some() {
        let seconds = |time: Option<Duration>| time.as_ref().map(Duration::as_secs_f64);
        clocks.own = seconds(game.notes[ply - 2].clock);
        clocks.opponent = seconds(game.notes[ply - 1].clock);
        clocks.opponent_think_time = seconds(game.time_taken(ply - 1));
    }
    clocks
}
