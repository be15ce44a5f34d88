//! One game: the board, the clocks, and what a person may do.

use std::time::Duration;

use foible_bot::PlayError;
use foible_rules::{History, MoveError, TimeControl, parse_move};
use foible_time::Timekeeper;
use shakmaty::{ByColor, Color, Move, Position};

use crate::takebacks::Undone;
use crate::{Opponent, Outcome};

#[derive(Debug, thiserror::Error)]
pub enum TurnError {
    #[error("the game is over")]
    Over,
    #[error("it is the other side's turn")]
    OutOfTurn,
    #[error("you have no move to take back")]
    NothingToUndo,
    #[error("there is no takeback to redo")]
    NothingToRedo,
    #[error("this bot allows {0} takeback{s} in a game", s = if *.0 == 1 { "" } else { "s" })]
    NoMoreTakebacks(u32),
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error(transparent)]
    Bot(#[from] PlayError),
}

pub enum Seat {
    Person { name: String, rating: Option<f64> },
    Bot(Box<Opponent>),
}

/// The conditions of play.
#[derive(Clone, Debug)]
pub struct Table {
    /// None is an untimed game.
    pub control: Option<TimeControl>,
    pub time: Timekeeper,
    /// The least that a bot's move takes. In simulated time it stands for the computing.
    pub lag: Duration,
    /// Whether the bots' traces should evaluate every move, needed or not.
    pub explains: bool,
}

impl Table {
    pub fn new(control: Option<TimeControl>, time: Timekeeper) -> Self {
        Self { control, time, lag: Duration::ZERO, explains: false }
    }
}

/// A move that was played at this table, in whole milliseconds so that a PGN holds it exactly.
#[derive(Clone, Copy)]
pub(crate) struct Timing {
    pub taken: Duration,
    pub clock: Option<Duration>,
}

pub struct Game {
    pub(crate) history: History,
    pub(crate) seats: ByColor<Seat>,
    pub(crate) table: Table,
    /// For the last moves of the history. Those before them were given.
    pub(crate) timings: Vec<Timing>,
    pub(crate) began: Duration,
    pub(crate) turn_began: Duration,
    /// An ending that the board does not show.
    pub(crate) verdict: Option<Outcome>,
    pub(crate) draw_offer: Option<Color>,
    pub(crate) takebacks: u32,
    pub(crate) undone: Vec<Undone>,
}

impl Game {
    pub fn new(history: History, seats: ByColor<Seat>, table: Table) -> Self {
        let (began, (timings, verdict, draw_offer, takebacks, undone)) = (table.time.now(), Default::default());
        Self { history, seats, table, timings, began, turn_began: began, verdict, draw_offer, takebacks, undone }
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    pub fn turn(&self) -> Color {
        self.history.position().turn()
    }

    pub fn bot(&self, side: Color) -> Option<&Opponent> {
        if let Seat::Bot(opponent) = &self.seats[side] { Some(opponent) } else { None }
    }

    pub fn is_bots_turn(&self) -> bool {
        self.outcome().is_none() && self.bot(self.turn()).is_some()
    }

    /// Who has offered a draw that still stands.
    pub fn draw_offer(&self) -> Option<Color> {
        self.draw_offer
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let flag = || self.time_to_flag().filter(Duration::is_zero).map(|_| self.timeout());
        self.verdict.or_else(|| self.history.ending().map(Outcome::Rules)).or_else(flag)
    }

    fn timeout(&self) -> Outcome {
        let winner = !self.turn();
        Outcome::Timeout { winner: (!self.history.position().has_insufficient_material(winner)).then_some(winner) }
    }

    /// A side's clock as its last move left it.
    pub(crate) fn stopped_clock(&self, side: Color) -> Option<Duration> {
        let last = self.timings.iter().rev().nth(usize::from(side == self.turn()));
        last.and_then(|timing| timing.clock).or(self.table.control.map(|control| control.start))
    }

    /// The time control, once it applies. As on Lichess, each side's first move is off the clock.
    fn running_control(&self) -> Option<TimeControl> {
        self.table.control.filter(|_| self.timings.len() >= 2)
    }

    pub(crate) fn time_taken(&self) -> Duration {
        self.table.time.now().saturating_sub(self.turn_began)
    }

    /// How long the side to move has left, if its clock is running.
    pub fn time_to_flag(&self) -> Option<Duration> {
        let control = self.running_control().filter(|_| self.verdict.is_none() && self.history.ending().is_none())?;
        Some(control.time_to_flag(self.stopped_clock(self.turn())?).saturating_sub(self.time_taken()))
    }

    /// What a side's clock shows now.
    pub fn clock(&self, side: Color) -> Option<Duration> {
        let running = self.time_to_flag().filter(|_| side == self.turn());
        self.stopped_clock(side).map(|stopped| running.map_or(stopped, |left| left.min(stopped)))
    }

    pub(crate) fn expect_turn(&self, is_bot: bool) -> Result<(), TurnError> {
        match self.outcome() {
            Some(_) => Err(TurnError::Over),
            None if self.bot(self.turn()).is_some() != is_bot => Err(TurnError::OutOfTurn),
            None => Ok(()),
        }
    }

    pub(crate) fn push(&mut self, mv: Move, taken: Duration) {
        let (taken, before) = (Duration::from_millis(taken.as_millis() as u64), self.stopped_clock(self.turn()));
        let clock = self.running_control().zip(before).map(|(control, clock)| control.after_move(clock, taken));
        self.timings.push(Timing { taken, clock: clock.or(before) });
        // Moving declines the other side's offer.
        self.draw_offer = self.draw_offer.filter(|&side| side == self.turn());
        self.history.play(mv);
        self.undone.clear();
        self.turn_began = self.table.time.now();
    }

    /// Plays a person's move, written in SAN or UCI.
    ///
    /// # Errors
    ///
    /// When it is not their turn or not a legal move. The game is then unchanged.
    pub fn play(&mut self, text: &str) -> Result<Move, TurnError> {
        let taken = self.time_taken();
        self.expect_turn(false)?;
        let mv = parse_move(self.history.position(), text)?;
        self.push(mv, taken);
        Ok(mv)
    }

    /// Ends the game, unless it is over already.
    pub fn end(&mut self, outcome: Outcome) {
        if self.outcome().is_none() {
            self.verdict = Some(outcome);
        }
    }

    /// Turns down the other side's offer, if there is one.
    pub fn decline_draw(&mut self, side: Color) {
        self.draw_offer.take_if(|offerer| *offerer != side);
    }

    pub fn resign(&mut self, side: Color) {
        self.end(Outcome::Resignation { winner: !side });
    }
}
