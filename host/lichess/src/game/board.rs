//! The game as the server last described it.

use std::time::Duration;

use foible::chess::{Bonus, History, TimeControl, parse_uci};
use foible::session::{Outcome, Report, format_utc};
use shakmaty::{ByColor, Color, Position};
use tokio::time::Instant;

use crate::events::{Full, GameState, Id, User};
use crate::feed::Patience;

/// A first move is off the clock, but Lichess aborts the game if it takes longer than this.
pub(super) const FIRST_MOVE: Duration = Duration::from_secs(30);

/// How long a correspondence game waits for a quick reply.
const LINGER: Duration = Duration::from_secs(120);

pub(super) enum BoardChange {
    Same,
    Moved,
    /// It does not follow from what was known.
    Doubtful,
}

pub(super) struct ServerGame {
    full: Full,
    pub side: Color,
    pub history: History,
    pub state: GameState,
    /// How long the last move took, if it was seen to come.
    taken: Option<Duration>,
    /// When the clocks in `state` were read, and when the side to move got its turn.
    read_at: Instant,
    pub turn_began: Instant,
    /// False from a doubt until the server has sent the whole game again.
    pub is_trusted: bool,
}

impl ServerGame {
    pub(super) fn new(full: &Full, own: &Id) -> Result<Self, String> {
        if !full.variant.is_chess() {
            return Err(format!("the variant {} is not supported", full.variant.key));
        }
        let history = full
            .variant
            .start(full.initial_fen.as_deref())
            .map_err(|error| error.to_string())?;
        let (side, now) = (
            Color::from_white(full.white.id.as_ref() == Some(own)),
            Instant::now(),
        );
        let state = GameState {
            wdraw: false,
            bdraw: false,
            ..full.state.clone()
        };
        Ok(Self {
            full: full.clone(),
            side,
            history,
            state,
            taken: None,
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
    pub(super) fn update(&mut self, state: GameState, is_whole: bool, now: Instant) -> BoardChange {
        let follows = |(_, kept): &(History, usize)| {
            is_whole || self.is_trusted && *kept == self.history.plies()
        };
        let Some((history, kept)) = self.after(&state.moves).filter(follows) else {
            self.state = if state.is_over() {
                state
            } else {
                self.state.clone()
            };
            return BoardChange::Doubtful;
        };
        let has_moved = history.fingerprint() != self.history.fingerprint();
        let is_one_more = kept == self.history.plies() && history.plies() == kept + 1;
        // A line that is sent again has old clocks too.
        let (clocks, taken) = (
            (self.state.wtime, self.state.btime),
            now.saturating_duration_since(self.turn_began),
        );
        if is_whole || has_moved || clocks != (state.wtime, state.btime) {
            self.read_at = now;
        }
        (self.history, self.state, self.is_trusted) = (history, state, true);
        if !has_moved {
            return BoardChange::Same;
        }
        self.taken = is_one_more.then_some(taken);
        self.turn_began = now;
        BoardChange::Moved
    }

    pub(super) fn opponent(&self) -> &User {
        self.side.fold_wb(&self.full.black, &self.full.white)
    }

    pub(super) fn is_correspondence(&self) -> bool {
        self.full.clock.is_none()
    }

    pub(super) fn is_own_turn(&self) -> bool {
        self.is_trusted
            && self.history.position().turn() == self.side
            && !self.history.legal_moves().is_empty()
    }

    pub(super) fn is_offered_a_draw(&self) -> bool {
        self.side.fold_wb(self.state.bdraw, self.state.wdraw)
    }

    fn control(&self) -> Option<TimeControl> {
        let [start, per_move] = self
            .full
            .clock
            .map(|clock| [clock.initial, clock.increment])?
            .map(|ms| Duration::from_millis(ms.into()));
        Some(TimeControl {
            start: if start.is_zero() { per_move } else { start },
            per_move,
            bonus: Bonus::Fischer,
        })
    }

    fn stopped_clock(&self, side: Color) -> Option<Duration> {
        self.full.clock.map(|_| {
            Duration::from_millis(side.fold_wb(self.state.wtime, self.state.btime).max(0) as u64)
        })
    }

    /// What the bot has for its next move, which before the clocks run is the time to the abort.
    pub(super) fn time_left(&self) -> Option<Duration> {
        let spent = if self.history.position().turn() == self.side {
            self.read_at.elapsed()
        } else {
            Duration::ZERO
        };
        let clock = self.stopped_clock(self.side)?;
        Some(
            if self.history.plies() < 2 {
                clock.min(FIRST_MOVE)
            } else {
                clock
            }
            .saturating_sub(spent),
        )
    }

    pub(super) fn report(&self) -> Report {
        let clocks = ByColor::new_with(|side| self.stopped_clock(side));
        Report {
            history: self.history.clone(),
            control: self.control(),
            clocks,
            taken: self.taken,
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
        (self.is_correspondence() && self.is_trusted && !self.is_own_turn())
            .then(|| self.turn_began + LINGER)
    }

    /// When to abort, if the opponent has yet to make a first move.
    pub(super) fn no_show(&self) -> Option<Instant> {
        let is_waiting = self.full.clock.is_some()
            && self.history.plies() < 2
            && self.history.position().turn() != self.side;
        is_waiting.then(|| self.turn_began + 2 * FIRST_MOVE)
    }

    /// None while the game goes on, and for one that ended with no result.
    pub(super) fn outcome(&self) -> Option<Outcome> {
        let winner = self
            .state
            .winner
            .as_deref()
            .map(|winner| Color::from_white(winner == "white"));
        let on_the_board = self
            .history
            .ending()
            .map(Outcome::Rules)
            .filter(|ending| ending.winner() == winner);
        Some(match (self.state.status.as_str(), winner) {
            ("created" | "started" | "aborted" | "noStart" | "unknownFinish", _) => return None,
            ("resign", Some(winner)) => Outcome::Resignation { winner },
            ("outoftime", _) => Outcome::Timeout { winner },
            ("timeout", _) => Outcome::Abandonment { winner },
            ("draw", None) => on_the_board.unwrap_or(Outcome::Agreement),
            _ => on_the_board.unwrap_or(Outcome::Adjudication { winner }),
        })
    }

    /// What Lichess says of the game, for its record.
    pub(super) fn tags(&self) -> Vec<(&'static str, String)> {
        let event = if self.full.rated {
            "Rated game"
        } else {
            "Casual game"
        };
        let [white, black] =
            [&self.full.white, &self.full.black].map(|user| user.name().to_owned());
        let mut tags = vec![
            ("Event", event.to_owned()),
            ("White", white),
            ("Black", black),
        ];
        if let Some(began) = self.full.created_at.map(Duration::from_millis) {
            tags.extend([
                ("Date", format_utc(began, "%Y.%m.%d")),
                ("UTCTime", format_utc(began, "%H:%M:%S")),
            ]);
        }
        if self.opponent().is_bot() {
            tags.push((
                self.side.fold_wb("BlackType", "WhiteType"),
                "program".to_owned(),
            ));
        }
        tags
    }
}
