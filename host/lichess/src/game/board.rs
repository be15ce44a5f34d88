//! The game as the server last described it.

use std::time::Duration;

use foible_bot::Clocks;
use foible_game::Opponent;
use foible_pgn::{Note, Record};
use foible_rules::{Bonus, History, TimeControl, parse_uci};
use foible_time::{Timekeeper, format_utc};
use shakmaty::{Color, Position};
use tokio::time::Instant;

use crate::events::{Full, Id, State, User};
use crate::feed::Patience;

/// A first move is off the clock, but Lichess aborts the game if it takes longer than this.
pub(super) const FIRST_MOVE: Duration = Duration::from_secs(30);

/// How long a correspondence game waits for a quick reply.
const LINGER: Duration = Duration::from_secs(120);

pub(super) enum Update {
    Same,
    Moved,
    /// It does not follow from what was known.
    Doubtful,
}

pub(super) struct Board {
    full: Full,
    pub side: Color,
    pub history: History,
    pub state: State,
    notes: Vec<Note>,
    /// When the clocks in `state` were read, and when the side to move got its turn.
    read_at: Instant,
    pub turn_began: Instant,
    /// False from a doubt until the server has sent the whole game again.
    pub is_trusted: bool,
}

impl Board {
    pub(super) fn new(full: &Full, own: &Id) -> Result<Self, String> {
        if !full.variant.is_chess() {
            return Err(format!("the variant {} is not supported", full.variant.key));
        }
        let fen = full.initial_fen.as_deref().filter(|&fen| fen != "startpos");
        let history = fen.map(History::from_fen).transpose().map_err(|error| error.to_string())?.unwrap_or_default();
        let (side, now) = (Color::from_white(full.white.id.as_ref() == Some(own)), Instant::now());
        let state = State { wdraw: false, bdraw: false, ..full.state.clone() };
        Ok(Self {
            full: full.clone(),
            side,
            history,
            state,
            notes: Vec::new(),
            read_at: now,
            turn_began: now,
            is_trusted: false,
        })
    }

    fn after(&self, moves: &str) -> Option<(History, usize)> {
        let (mut history, mut kept) = (self.history.clone(), 0);
        let mut count = 0;
        for (ply, text) in moves.split_whitespace().enumerate() {
            let mv = parse_uci(history.position_after(ply), text)?;
            if kept == ply && self.history.moves().get(ply) == Some(&mv) {
                kept += 1;
            } else {
                history.truncate(ply);
                history.play(mv);
            }
            count += 1;
        }
        history.truncate(count);
        Some((history, kept))
    }

    /// A shorter game is a takeback or an old line sent again, which only the whole game can tell apart.
    pub(super) fn update(&mut self, state: State, is_whole: bool, now: Instant) -> Update {
        let follows = |(_, kept): &(History, usize)| is_whole || self.is_trusted && *kept == self.history.plies();
        let Some((history, kept)) = self.after(&state.moves).filter(follows) else {
            self.state = if state.is_over() { state } else { self.state.clone() };
            return Update::Doubtful;
        };
        let has_moved = history.fingerprint() != self.history.fingerprint();
        let is_one_more = kept == self.history.plies() && history.plies() == kept + 1;
        // A line that is sent again has old clocks too.
        let (clocks, taken) = ((self.state.wtime, self.state.btime), now.saturating_duration_since(self.turn_began));
        if is_whole || has_moved || clocks != (state.wtime, state.btime) {
            self.read_at = now;
        }
        (self.history, self.state, self.is_trusted) = (history, state, true);
        if !has_moved {
            return Update::Same;
        }
        self.notes.truncate(kept);
        self.notes.resize(self.history.plies(), Note::default());
        let clock = self.stopped_clock(!self.history.position().turn());
        if let Some(note) = self.notes.last_mut().filter(|_| is_one_more) {
            (note.clock, note.elapsed) = (clock, Some(Duration::from_millis(taken.as_millis() as u64)));
        }
        self.turn_began = now;
        Update::Moved
    }

    pub(super) fn opponent(&self) -> &User {
        self.side.fold_wb(&self.full.black, &self.full.white)
    }

    pub(super) fn is_correspondence(&self) -> bool {
        self.full.clock.is_none()
    }

    pub(super) fn is_own_turn(&self) -> bool {
        self.is_trusted && self.history.position().turn() == self.side && !self.history.legal_moves().is_empty()
    }

    pub(super) fn is_offered_a_draw(&self) -> bool {
        self.side.fold_wb(self.state.bdraw, self.state.wdraw)
    }

    fn control(&self) -> Option<TimeControl> {
        let [start, per_move] =
            self.full.clock.map(|clock| [clock.initial, clock.increment])?.map(|ms| Duration::from_millis(ms.into()));
        Some(TimeControl { start: if start.is_zero() { per_move } else { start }, per_move, bonus: Bonus::Fischer })
    }

    fn stopped_clock(&self, side: Color) -> Option<Duration> {
        self.full.clock.map(|_| Duration::from_millis(side.fold_wb(self.state.wtime, self.state.btime).max(0) as u64))
    }

    /// What the bot has for its next move, which before the clocks run is the time to the abort.
    pub(super) fn time_left(&self) -> Option<Duration> {
        let spent = if self.history.position().turn() == self.side { self.read_at.elapsed() } else { Duration::ZERO };
        let clock = self.stopped_clock(self.side)?;
        Some(if self.history.plies() < 2 { clock.min(FIRST_MOVE) } else { clock }.saturating_sub(spent))
    }

    pub(super) fn clocks(&self) -> Clocks {
        let seconds = |time: Option<Duration>| time.map(|time| time.as_secs_f64());
        Clocks {
            own: seconds(self.stopped_clock(self.side)),
            opponent: seconds(self.stopped_clock(!self.side)),
            start: seconds(self.control().map(|control| control.start)),
            increment: seconds(self.control().map(|control| control.per_move)),
            opponent_think_time: seconds(
                self.notes.last().filter(|_| self.is_own_turn()).and_then(|note| note.elapsed),
            ),
        }
    }

    /// Its clock may be running while it hears nothing, so the less it has, the less it waits.
    pub(super) fn patience_with(left: Option<Duration>) -> Patience {
        left.map_or(Patience::UNHURRIED, |left| Patience {
            greeting: (left / 10).clamp(Duration::from_secs(3), Patience::UNHURRIED.greeting),
            // Only a clock that is nearly out is worth dropping a healthy stream between two blank lines.
            silence: (left / 5)
                .max((left / 2).clamp(Duration::from_secs(3), Duration::from_secs(8)))
                .min(Patience::UNHURRIED.silence),
            delay: (left / 20).clamp(Duration::from_secs(1), Patience::UNHURRIED.delay),
        })
    }

    pub(super) fn patience(&self) -> Patience {
        Self::patience_with(self.time_left())
    }

    /// When a correspondence game should stop listening for the opponent's move, and look in now and then instead.
    pub(super) fn dozes_at(&self) -> Option<Instant> {
        (self.is_correspondence() && self.is_trusted && !self.is_own_turn()).then(|| self.turn_began + LINGER)
    }

    /// When to abort, if the opponent has yet to make a first move.
    pub(super) fn no_show(&self) -> Option<Instant> {
        let is_waiting =
            self.full.clock.is_some() && self.history.plies() < 2 && self.history.position().turn() != self.side;
        is_waiting.then(|| self.turn_began + 2 * FIRST_MOVE)
    }

    /// The bot's, if the game has a result.
    pub(super) fn score(&self) -> Option<f64> {
        let has_none =
            !self.state.is_over() || ["aborted", "noStart", "unknownFinish"].contains(&self.state.status.as_str());
        let score =
            self.state.winner.as_deref().map_or(0.5, |winner| f64::from(winner == self.side.fold_wb("white", "black")));
        (!has_none).then_some(score)
    }

    pub(super) fn record(&self, bot: &Opponent, site: &str) -> Record {
        let mut record = Record { history: self.history.clone(), notes: self.notes.clone(), ..Record::default() };
        let began = self.full.created_at.map_or_else(|| Timekeeper::real().now(), Duration::from_millis);
        let white_score = self.score().map(|score| self.side.fold_wb(score, 1.0 - score));
        record.set("Event", if self.full.rated { "Rated game" } else { "Casual game" });
        record.set("Site", site);
        record.set("Date", format_utc(began, "%Y.%m.%d"));
        record.set("Round", "-");
        record.set("Result", white_score.map_or("*", |score| ["0-1", "1/2-1/2", "1-0"][(2.0 * score) as usize]));
        record.set("TimeControl", self.control().map_or("-".to_owned(), TimeControl::to_tag));
        record.set("Ending", &self.state.status);
        bot.describe(self.side, &mut record);
        for (tag, user) in [("White", &self.full.white), ("Black", &self.full.black)] {
            record.set(tag, user.name());
        }
        self.opponent().rating.inspect(|rating| record.set(self.side.fold_wb("BlackElo", "WhiteElo"), rating));
        record.set("FoibleFormat", foible_game::RECORD_FORMAT);
        record
    }
}
