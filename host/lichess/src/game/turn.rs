//! The bot's turn: deciding, pausing, and getting the move to the server once.

use std::sync::Arc;
use std::time::Duration;

use foible_bot::{Exemption, Request};
use foible_engines::Limit;
use foible_game::{Action, Pace};
use foible_rules::uci;
use shakmaty::Move;
use tokio::task::JoinHandle;
use tokio::time::Instant;

use super::Game;
use super::board::Board;
use crate::ApiError;
use crate::api::PATIENCE;
use crate::feed::backoff;

/// A move that Lichess has taken comes back on the stream well within this.
const ECHO: Duration = Duration::from_secs(3);
/// A move that is refused this often is given up for another.
const MOST_REFUSALS: usize = 2;
/// A move that was taken counts as lost once this many whole games in a row have lacked it.
const MOST_DOUBTS: u32 = 3;
const LONGEST_LAG: Duration = Duration::from_secs(2);

#[derive(Clone, Copy)]
enum Deed {
    Move { mv: Move, offers_draw: bool },
    Resign,
}

#[derive(Clone, Copy, Default)]
enum Stage {
    #[default]
    Undecided,
    Due(Deed, Instant),
    Sending(Deed),
    /// The server has taken it, and should have said so on the stream by then.
    Taken(Deed, Instant),
    /// Only the whole game can show whether it arrived.
    Unsure(Deed),
}

/// It starts afresh with each position.
#[derive(Default)]
pub(super) struct Turn {
    stage: Stage,
    sending: Option<JoinHandle<Result<Vec<u8>, ApiError>>>,
    sent_at: Option<Instant>,
    refused: Vec<Move>,
    failures: u32,
}

impl Turn {
    /// The whole game has come again, and the position is as it was.
    pub(super) fn was_not_carried_out(&mut self) {
        self.stage = match self.stage {
            Stage::Taken(deed, _) if self.failures < MOST_DOUBTS => Stage::Taken(deed, Instant::now() + ECHO),
            Stage::Unsure(deed) | Stage::Taken(deed, _) => Stage::Due(deed, Instant::now()),
            other => other,
        };
    }

    /// The server's answer to what is being sent. It never comes if nothing is.
    pub(super) async fn answer(&mut self) -> Result<(), ApiError> {
        let Some(sending) = &mut self.sending else { return std::future::pending().await };
        let answer = sending.await.unwrap_or_else(|panic| Err(ApiError::Unsure(panic.to_string())));
        self.sending = None;
        answer.map(drop)
    }

    pub(super) fn next_delay(&mut self, board: &Board) -> Duration {
        self.failures += 1;
        backoff(self.failures - 1).min(board.patience().delay)
    }

    fn has_given_up(&self, mv: Move) -> bool {
        self.refused.iter().filter(|&&refused| refused == mv).count() >= MOST_REFUSALS
    }
}

impl Game {
    fn pace(&self) -> Option<Pace> {
        let (clock, increment) = (self.board.time_left()?.as_secs_f64(), self.board.clocks().increment?);
        Some(Pace { clock, increment, moves_to_go: None, lag: self.lag.as_secs_f64() })
    }

    pub(super) fn request(&self) -> Request {
        let limit = self.pace().map_or_else(Limit::default, |pace| Limit::default().within(pace.search_time()));
        Request { clocks: self.board.clocks(), limit, ..Request::default() }
    }

    pub(super) async fn think(&mut self) {
        if !matches!(self.turn.stage, Stage::Undecided) || !self.board.is_own_turn() {
            return;
        }
        let (mut request, pace) = (self.request(), self.pace());
        if !self.turn.refused.is_empty() {
            request.only =
                self.board.history.legal_moves().into_iter().filter(|&mv| !self.turn.has_given_up(mv)).collect();
        }
        let (deed, pause) = match self.bot.decide(&self.board.history, request.clone(), pace, false).await {
            Ok(Action::Move(reply)) => {
                for remark in reply.decision.notices.iter().map(ToString::to_string).chain(reply.decision.faults()) {
                    if !self.told.contains(&remark) {
                        self.log(&remark);
                        self.told.push(remark);
                    }
                }
                let (mv, mut after) = (reply.decision.mv(), self.board.history.clone());
                after.play(mv);
                // An offer takes a search, which would hold a premove up.
                let may_offer = after.ending().is_none() && reply.decision.exemption != Some(Exemption::Premove);
                let offers_draw = may_offer && self.bot.offers_draw(&after, &request).await;
                (Deed::Move { mv, offers_draw }, reply.pause)
            }
            Ok(Action::Resign | Action::AcceptDraw) => (Deed::Resign, Duration::from_secs(1)),
            Err(error) => {
                self.log(&format!("resigns, since it cannot move: {error}"));
                (Deed::Resign, Duration::ZERO)
            }
        };
        // The way there is part of the pause.
        self.turn.stage = Stage::Due(deed, self.board.turn_began + pause.saturating_sub(self.lag));
    }

    /// When [`act`](Self::act) has something to do.
    pub(super) fn due(&self) -> Option<Instant> {
        match self.turn.stage {
            Stage::Due(_, at) | Stage::Taken(_, at) => self.board.is_trusted.then_some(at),
            Stage::Undecided | Stage::Sending(_) | Stage::Unsure(_) => None,
        }
    }

    /// The request runs by itself, so that the stream is heard while it is on its way.
    pub(super) async fn act(&mut self) {
        let Stage::Due(deed, _) = self.turn.stage else { return self.look_again_soon() };
        let path = self.path(&match deed {
            Deed::Move { mv, offers_draw: true } => format!("move/{}?offeringDraw=true", uci(mv)),
            Deed::Move { mv, offers_draw: false } => format!("move/{}", uci(mv)),
            Deed::Resign => "resign".to_owned(),
        });
        let (api, patience) = (Arc::clone(&self.shared.api), self.request_patience());
        self.turn.sending = Some(tokio::spawn(async move { api.post(&path, &[], patience).await }));
        self.turn.stage = Stage::Sending(deed);
        // Only a first try says how long the way is.
        self.turn.sent_at = Some(Instant::now()).filter(|_| self.turn.failures == 0);
        if let Deed::Move { mv, .. } = deed {
            let mut after = self.board.history.clone();
            after.play(mv);
            if after.ending().is_none() {
                self.bot.arm(&after, &self.request()).await;
            }
        }
    }

    pub(super) fn request_patience(&self) -> Duration {
        self.board.time_left().map_or(PATIENCE, |left| (left / 10).clamp(LONGEST_LAG, PATIENCE))
    }

    /// Starts the next turn, and learns from how long its own move took to come back.
    pub(super) fn next_turn(&mut self) {
        if let Some(sent_at) = std::mem::take(&mut self.turn).sent_at {
            let round_trip = self.board.turn_began.saturating_duration_since(sent_at).min(LONGEST_LAG);
            self.lag = ((3 * self.lag + round_trip) / 4).max(self.shared.options.lag);
        }
    }

    pub(super) fn answered(&mut self, answer: Result<(), ApiError>) {
        let Stage::Sending(deed) = self.turn.stage else { return };
        match answer {
            Ok(()) => (self.turn.stage, self.turn.failures) = (Stage::Taken(deed, Instant::now() + ECHO), 0),
            Err(error) => self.failed(deed, &error),
        }
    }

    fn failed(&mut self, deed: Deed, error: &ApiError) {
        self.log(&format!("its move: {error}"));
        if let ApiError::Limited(wait) = error {
            self.turn.stage = Stage::Due(deed, Instant::now() + self.board.patience().delay.min(*wait));
            return;
        }
        self.turn.stage = Stage::Unsure(deed);
        if let (ApiError::Refused(_), Deed::Move { mv, .. }) = (error, deed) {
            self.turn.refused.push(mv);
            if self.turn.has_given_up(mv) {
                self.turn.stage = Stage::Undecided;
            }
        }
        self.look_again_soon();
    }
}
