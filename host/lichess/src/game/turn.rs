//! The bot's turn: deciding, pausing, and getting the move to the server once.

use std::sync::Arc;
use std::time::Duration;

use foible::session::{Action, Event, Go, Next};
use tokio::time::Instant;

use super::LichessGame;
use super::delivery::{ECHO, Stage, Submission};
use crate::ApiError;
use crate::api::PATIENCE;

const LONGEST_LAG: Duration = Duration::from_secs(2);

impl LichessGame {
    pub(super) async fn think(&mut self) {
        if !matches!(self.turn.stage, Stage::Undecided) || !self.board.is_own_turn() {
            return;
        }
        let mut go = Go {
            time_left: self.board.time_left(),
            lag: self.lag,
            ..Go::default()
        };
        if !self.turn.refused.is_empty() {
            go.only = self.board.history.legal_moves();
            go.only.retain(|&mv| !self.turn.has_given_up(mv));
        }
        // The session is one move ahead if that was refused.
        self.tell(Event::Report(self.board.report())).await;
        self.tell(Event::Go(go)).await;
        self.turn.stage = match self.session.next() {
            Next::Act(due) => Stage::Pausing(Instant::now() + due.saturating_sub(self.time.now())),
            _ => {
                self.log("resigns, since it cannot move");
                Stage::Due(Submission::Resign, Instant::now())
            }
        };
    }

    /// When [`act`](Self::act) has something to do.
    pub(super) fn due(&self) -> Option<Instant> {
        match self.turn.stage {
            Stage::Pausing(at) | Stage::Due(_, at) | Stage::Taken(_, at) => {
                self.board.is_trusted.then_some(at)
            }
            Stage::Undecided | Stage::Sending(_) | Stage::Unsure(_) => None,
        }
    }

    /// What the bot does now that its pause is over.
    async fn decision(&mut self) -> Option<Submission> {
        self.tell(Event::Tick)
            .await
            .into_iter()
            .find_map(|action| match action {
                Action::Play(played) => Some(Submission::Move {
                    mv: played.decision.mv(),
                    offers_draw: played.offers_draw,
                }),
                Action::Resign => Some(Submission::Resign),
                _ => None,
            })
    }

    /// The request runs by itself, so that the stream is heard while it is on its way.
    pub(super) async fn act(&mut self) {
        let submission = match self.turn.stage {
            Stage::Pausing(_) => self.decision().await,
            Stage::Due(submission, _) => Some(submission),
            _ => return self.look_again_soon(),
        };
        let Some(submission) = submission else {
            return self.turn.stage = Stage::Undecided;
        };
        let uci = |mv| self.board.history.spell(mv);
        let path = self.path(&match submission {
            Submission::Move {
                mv,
                offers_draw: true,
            } => format!("move/{}?offeringDraw=true", uci(mv)),
            Submission::Move {
                mv,
                offers_draw: false,
            } => format!("move/{}", uci(mv)),
            Submission::Resign => "resign".to_owned(),
        });
        let (api, patience) = (Arc::clone(&self.shared.api), self.request_patience());
        self.turn.sending = Some(tokio::spawn(
            async move { api.post(&path, &[], patience).await },
        ));
        self.turn.stage = Stage::Sending(submission);
        // Only a first try says how long the way is.
        self.turn.sent_at = Some(Instant::now()).filter(|_| self.turn.failures == 0);
        if self.session.next() == Next::Prepare {
            self.tell(Event::Tick).await;
        }
    }

    pub(super) fn request_patience(&self) -> Duration {
        self.board
            .time_left()
            .map_or(PATIENCE, |left| (left / 10).clamp(LONGEST_LAG, PATIENCE))
    }

    /// Starts the next turn, and learns from how long its own move took to come back.
    pub(super) fn next_turn(&mut self) {
        if let Some(sent_at) = std::mem::take(&mut self.turn).sent_at {
            let round_trip = self
                .board
                .turn_began
                .saturating_duration_since(sent_at)
                .min(LONGEST_LAG);
            self.lag = ((3 * self.lag + round_trip) / 4).max(self.shared.options.lag);
        }
    }

    pub(super) fn answered(&mut self, answer: Result<(), ApiError>) {
        let Stage::Sending(submission) = self.turn.stage else {
            return;
        };
        match answer {
            Ok(()) => {
                (self.turn.stage, self.turn.failures) =
                    (Stage::Taken(submission, Instant::now() + ECHO), 0)
            }
            Err(error) => self.failed(submission, &error),
        }
    }

    fn failed(&mut self, submission: Submission, error: &ApiError) {
        self.log(&format!("its move: {error}"));
        if let ApiError::Limited(wait) = error {
            self.turn.stage = Stage::Due(
                submission,
                Instant::now() + self.board.patience().delay.min(*wait),
            );
            return;
        }
        self.turn.stage = Stage::Unsure(submission);
        if let (ApiError::Refused(_), Submission::Move { mv, .. }) = (error, submission) {
            self.turn.refused.push(mv);
            if self.turn.has_given_up(mv) {
                self.turn.stage = Stage::Undecided;
            }
        }
        self.look_again_soon();
    }
}
