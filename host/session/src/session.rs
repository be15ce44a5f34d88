//! The state of one game, and what can be read from it.

use std::time::Duration;

use foible_chess::{Ending, History, TimeControl};
use foible_core::{Decision, Player};
use shakmaty::{ByColor, Color, Move, Position};

use crate::clock::{GameClock, Timing, whole_milliseconds};
use crate::comments::Comments;
use crate::seat::Intent;
use crate::talk::Talk;
use crate::{BotSeat, Next, Outcome, Seat};

/// Who keeps the board and the clocks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Referee {
    #[default]
    Session,
    /// It reports them, asks for each move, and says how the game ends.
    Server,
    /// As a server, but it never says how a game ends, and takes no offer and no resignation.
    Gui,
}

#[derive(Clone, Debug, Default)]
pub struct Conditions {
    /// None is an untimed game.
    pub control: Option<TimeControl>,
    pub referee: Referee,
    /// Whether thinking takes no time, so that no search needs a deadline.
    pub is_simulated: bool,
    /// The least that a bot's move takes. In simulated time it stands for the computing.
    pub lag: Duration,
    /// Whether the bots' traces should evaluate every move, needed or not.
    pub explains: bool,
    pub is_muted: bool,
}

impl Conditions {
    /// For a game that nobody watches.
    pub fn simulated(control: Option<TimeControl>) -> Self {
        Self {
            control,
            is_muted: true,
            is_simulated: true,
            ..Self::default()
        }
    }
}

pub(crate) struct Plan {
    pub intent: Intent,
    /// Since 1970.
    pub due: Duration,
}

/// How far the turn has come.
pub(crate) enum Phase {
    Open,
    Pausing(Plan),
    /// A bot has moved, and has yet to consider a premove.
    Moved,
    /// It has. That was its own business, so the other side's time starts with the next event.
    HandingOver,
}

/// What one takeback removed.
pub(crate) struct Undone {
    pub moves: Vec<Move>,
    pub timings: Vec<Timing>,
}

/// How far a result is from counting.
#[derive(Default)]
pub(crate) struct Standing {
    /// Whether both sides have moved, even if that was taken back.
    pub has_begun: bool,
    /// Under a GUI, which also asks about puzzles and old games: how many more moves the bot must
    /// make in a row. None until it has made one.
    pub moves_needed: Option<usize>,
    pub has_counted: bool,
    /// Whether the present ending has been announced.
    pub has_ended: bool,
}

pub struct Session {
    pub(crate) history: History,
    pub(crate) seats: ByColor<Seat>,
    pub(crate) conditions: Conditions,
    pub(crate) clock: GameClock,
    pub(crate) phase: Phase,
    pub(crate) began: Duration,
    /// An ending that the board does not show.
    pub(crate) verdict: Option<Outcome>,
    pub(crate) draw_offer: Option<Color>,
    pub(crate) takebacks: u32,
    pub(crate) undone: Vec<Undone>,
    pub(crate) standing: Standing,
    pub(crate) tags: Vec<(String, String)>,
    pub(crate) comments: Comments,
    pub(crate) talk: ByColor<Talk>,
}

impl Session {
    /// `history` holds the moves that are given. `now` is the time since 1970.
    pub fn new(
        history: History,
        seats: ByColor<Seat>,
        conditions: Conditions,
        now: Duration,
    ) -> Self {
        Self {
            clock: GameClock::new(history.plies(), now),
            history,
            seats,
            conditions,
            phase: Phase::Open,
            began: now,
            verdict: None,
            draw_offer: None,
            takebacks: 0,
            undone: Vec::new(),
            standing: Standing::default(),
            tags: Vec::new(),
            comments: Comments::default(),
            talk: ByColor::default(),
        }
    }

    /// A game between a bot that plays `side` and somebody called `name`.
    pub fn against(
        history: History,
        (player, side): (Player, Color),
        name: &str,
        conditions: Conditions,
        now: Duration,
    ) -> Self {
        let person = Seat::person(name, player.opponent_rating());
        let mut seats = ByColor {
            white: Seat::bot(player),
            black: person,
        };
        if side.is_black() {
            seats.swap();
        }
        Self::new(history, seats, conditions, now)
    }

    /// A game between two bots, each of which knows the other's rating.
    pub fn between(
        history: History,
        players: ByColor<Player>,
        conditions: Conditions,
        now: Duration,
    ) -> Self {
        let seat = |side: Color| {
            let opponent_rating = players[!side].rating().round();
            Seat::bot(
                players[side]
                    .clone()
                    .with_opponent_rating(Some(opponent_rating)),
            )
        };
        Self::new(history, ByColor::new_with(seat), conditions, now)
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn control(&self) -> Option<TimeControl> {
        self.conditions.control
    }

    pub fn turn(&self) -> Color {
        self.history.position().turn()
    }

    pub fn bot(&self, side: Color) -> Option<&BotSeat> {
        match &self.seats[side] {
            Seat::Bot(seat) => Some(seat),
            Seat::Person { .. } => None,
        }
    }

    /// The side of the person who plays a bot, if one does.
    pub fn person(&self) -> Option<Color> {
        Color::ALL
            .into_iter()
            .find(|&side| self.bot(side).is_none() && self.bot(!side).is_some())
    }

    /// The bot that a person plays.
    pub fn opponent(&self) -> Option<&BotSeat> {
        self.bot(!self.person()?)
    }

    pub fn is_bots_turn(&self) -> bool {
        self.outcome().is_none() && self.bot(self.turn()).is_some()
    }

    /// Whether the reasons for the last move must stay hidden from the person who is to answer it.
    pub fn hides_last_move(&self) -> bool {
        let keeps_secrets = self
            .opponent()
            .is_some_and(|seat| seat.player().bot().keeps_secrets());
        keeps_secrets && self.person() == Some(self.turn()) && self.outcome().is_none()
    }

    /// Who has offered a draw that still stands.
    pub fn draw_offer(&self) -> Option<Color> {
        self.draw_offer
    }

    /// The move that a bot has decided on, while it pauses.
    pub fn planned(&self) -> Option<&Decision> {
        match &self.phase {
            Phase::Pausing(Plan {
                intent: Intent::Move(planned),
                ..
            }) => Some(&planned.decision),
            _ => None,
        }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let is_final = |ending: &Ending| match self.conditions.referee {
            Referee::Session => true,
            Referee::Server => false,
            // A draw that can be claimed may be played on.
            Referee::Gui => !matches!(ending, Ending::Repetition | Ending::FiftyMoves),
        };
        self.verdict
            .or_else(|| self.history.ending().filter(is_final).map(Outcome::Rules))
    }

    pub fn next(&self) -> Next {
        let is_referee = self.conditions.referee == Referee::Session;
        match &self.phase {
            Phase::Pausing(plan) => Next::Act(
                self.flag_falls_at()
                    .map_or(plan.due, |flag| flag.min(plan.due)),
            ),
            Phase::Moved | Phase::HandingOver => Next::Prepare,
            Phase::Open if is_referee && self.is_bots_turn() => Next::Think,
            Phase::Open => self.flag_falls_at().map_or(Next::Nothing, Next::Flag),
        }
    }

    /// A side's clock as its last move left it.
    pub(crate) fn stopped_clock(&self, side: Color) -> Option<Duration> {
        if let Some(reported) = self.clock.reported {
            return reported[side];
        }
        let last = self
            .clock
            .timings
            .iter()
            .rev()
            .nth(usize::from(side == self.turn()));
        last.and_then(|timing| timing.clock)
            .or(self.control().map(|control| control.start))
    }

    /// The time control, once it applies. As on Lichess, each side's first move is off the clock.
    fn running_control(&self) -> Option<TimeControl> {
        self.control().filter(|_| match self.conditions.referee {
            Referee::Session => self.clock.has_timed(2),
            Referee::Server => self.history.plies() >= 2,
            Referee::Gui => true,
        })
    }

    /// How long the side to move may take in all, if its clock is running.
    fn allowance(&self) -> Option<Duration> {
        Some(
            self.running_control()?
                .time_to_flag(self.stopped_clock(self.turn())?),
        )
    }

    /// When the side to move loses on time, if that is the session's to say.
    pub fn flag_falls_at(&self) -> Option<Duration> {
        let is_running = self.conditions.referee == Referee::Session && self.outcome().is_none();
        Some(self.clock.turn_began + self.allowance().filter(|_| is_running)?)
    }

    /// What a side's clock shows.
    pub fn clock(&self, side: Color, now: Duration) -> Option<Duration> {
        let stopped = self.stopped_clock(side)?;
        let is_running = side == self.turn() && self.history.ending().is_none();
        Some(match self.allowance().filter(|_| is_running) {
            Some(_) if matches!(self.verdict, Some(Outcome::Timeout { .. })) => Duration::ZERO,
            Some(allowance) => allowance
                .saturating_sub(self.clock.time_taken(now))
                .min(stopped),
            None => stopped,
        })
    }

    /// What a move that takes this long does to the clock of the side to move.
    pub(crate) fn timing_of(&self, taken: Duration) -> Timing {
        let taken = whole_milliseconds(taken);
        let before = self.stopped_clock(self.turn());
        let after = self
            .running_control()
            .zip(before)
            .map(|(control, clock)| control.after_move(clock, taken));
        Timing {
            taken: Some(taken),
            clock: after.or(before),
        }
    }

    pub(crate) fn push(&mut self, mv: Move, timing: Timing) {
        let side = self.turn();
        if let Some(reported) = &mut self.clock.reported {
            reported[side] = timing.clock;
        }
        self.clock.timings.push(timing);
        // Moving declines the other side's offer.
        self.draw_offer = self.draw_offer.filter(|&offerer| offerer == side);
        self.history.play(mv);
        self.undone.clear();
        self.phase = Phase::Open;
    }
}
