//! What a bot does in a game.

use foible_bot::{Clocks, Request};
use foible_engines::Limit;
use foible_rules::History;
use shakmaty::{Color, Move};

use crate::{Game, Opponent, Outcome, Pace, Reply, Seat, TurnError};

/// What a bot does with its turn.
pub enum Action {
    Move(Box<Reply>),
    AcceptDraw,
    Resign,
}

impl Game {
    fn pace(&self, side: Color) -> Option<Pace> {
        let (clock, increment) = (self.stopped_clock(side)?.as_secs_f64(), self.table.control?.per_move.as_secs_f64());
        Some(Pace { clock, increment, moves_to_go: None, lag: self.table.lag.as_secs_f64().max(Pace::LOCAL_LAG) })
    }

    fn request(&self, side: Color) -> Request {
        let (control, seconds) = (self.table.control, |time: std::time::Duration| time.as_secs_f64());
        let clocks = Clocks {
            own: self.stopped_clock(side).map(seconds),
            opponent: self.stopped_clock(!side).map(seconds),
            start: control.map(|control| seconds(control.start)),
            increment: control.map(|control| seconds(control.per_move)),
            opponent_think_time: self
                .timings
                .last()
                .filter(|_| side == self.turn())
                .map(|timing| seconds(timing.taken)),
        };
        let pace = self.pace(side).filter(|_| !self.table.time.is_simulated());
        let limit = pace.map_or_else(Limit::default, |pace| Limit::default().within(pace.search_time()));
        Request { clocks, limit, evaluate: self.table.explains, ..Request::default() }
    }

    fn seated(&mut self, side: Color) -> Option<(&mut Opponent, &History)> {
        if let Seat::Bot(opponent) = &mut self.seats[side] { Some((opponent, &self.history)) } else { None }
    }

    /// Lets the bot whose turn it is decide. The game changes only when it [acts](Self::act).
    ///
    /// # Errors
    ///
    /// When it is no bot's turn, or its source fails.
    pub async fn think(&mut self) -> Result<Action, TurnError> {
        self.expect_turn(true)?;
        let side = self.turn();
        let (request, pace, is_offered) = (self.request(side), self.pace(side), self.draw_offer == Some(!side));
        let (bot, history) = self.seated(side).ok_or(TurnError::OutOfTurn)?;
        Ok(bot.decide(history, request, pace, is_offered).await?)
    }

    /// How long [`act`](Self::act) would wait from now.
    pub fn pause_left(&self, action: &Action) -> std::time::Duration {
        let Action::Move(reply) = action else { return Default::default() };
        let left = reply.pause.max(self.table.lag).saturating_sub(self.time_taken());
        self.time_to_flag().map_or(left, |to_flag| left.min(to_flag))
    }

    /// Waits out what is left of the bot's pause, then does what it decided, unless its flag fell.
    pub async fn act(&mut self, action: &Action) {
        let reply = match action {
            Action::AcceptDraw => return self.end(Outcome::Agreement),
            Action::Resign => return self.resign(self.turn()),
            Action::Move(reply) => reply,
        };
        self.table.time.wait_until(self.table.time.now() + self.pause_left(action)).await;
        let taken = self.time_taken();
        if self.is_bots_turn() && reply.decision.position == *self.history.position() {
            self.push_bots_move(reply.decision.mv(), taken).await;
        }
    }

    pub(crate) async fn push_bots_move(&mut self, mv: Move, taken: std::time::Duration) {
        let side = self.turn();
        self.push(mv, taken);
        let request = Request { evaluate: false, ..self.request(side) };
        let Some((bot, history)) = self.seated(side).filter(|(_, history)| history.ending().is_none()) else { return };
        bot.arm(history, &request).await;
        if bot.offers_draw(history, &request).await {
            self.draw_offer = Some(side);
        }
        // That was the bot's own business, so the other side does not pay for it.
        self.turn_began = self.table.time.now();
    }

    /// [Thinks](Self::think) and [acts](Self::act).
    ///
    /// # Errors
    ///
    /// As `think`.
    pub async fn take_turn(&mut self) -> Result<Action, TurnError> {
        let action = self.think().await?;
        self.act(&action).await;
        Ok(action)
    }

    /// A person offers a draw, or accepts the one on offer. Says whether the game is drawn.
    ///
    /// # Errors
    ///
    /// When the game is over.
    pub async fn offer_draw(&mut self, side: Color) -> Result<bool, TurnError> {
        if self.outcome().is_some() {
            return Err(TurnError::Over);
        }
        let agreed = match self.bot(!side) {
            _ if self.draw_offer == Some(!side) => true,
            Some(bot) => bot.player().accepts_draw(&self.history, !side, &self.request(!side)).await,
            None => {
                self.draw_offer = Some(side);
                false
            }
        };
        if agreed {
            self.end(Outcome::Agreement);
        }
        Ok(self.outcome() == Some(Outcome::Agreement))
    }
}
