//! How far the bot's move has come on its way to the server.

use std::time::Duration;

use shakmaty::Move;
use tokio::task::JoinHandle;
use tokio::time::Instant;

use super::board::ServerGame;
use crate::ApiError;
use crate::feed::backoff;

/// A move that Lichess has taken comes back on the stream well within this.
pub(super) const ECHO: Duration = Duration::from_secs(3);
/// A move that is refused this often is given up for another.
const MOST_REFUSALS: usize = 2;
/// A move that was taken counts as lost once this many whole games in a row have lacked it.
const MOST_DOUBTS: u32 = 3;

#[derive(Clone, Copy)]
pub(super) enum Submission {
    Move { mv: Move, offers_draw: bool },
    Resign,
}

#[derive(Clone, Copy, Default)]
pub(super) enum Stage {
    #[default]
    Undecided,
    Pausing(Instant),
    Due(Submission, Instant),
    Sending(Submission),
    /// The server has taken it, and should have said so on the stream by then.
    Taken(Submission, Instant),
    /// Only the whole game can show whether it arrived.
    Unsure(Submission),
}

/// It starts afresh with each position.
#[derive(Default)]
pub(super) struct Delivery {
    pub stage: Stage,
    pub sending: Option<JoinHandle<Result<Vec<u8>, ApiError>>>,
    pub sent_at: Option<Instant>,
    pub refused: Vec<Move>,
    pub failures: u32,
}

impl Delivery {
    /// The whole game has come again, and the position is as it was.
    pub(super) fn was_not_carried_out(&mut self) {
        self.stage = match self.stage {
            Stage::Taken(submission, _) if self.failures < MOST_DOUBTS => {
                Stage::Taken(submission, Instant::now() + ECHO)
            }
            Stage::Unsure(submission) | Stage::Taken(submission, _) => {
                Stage::Due(submission, Instant::now())
            }
            other => other,
        };
    }

    /// The server's answer to what is being sent. It never comes if nothing is.
    pub(super) async fn answer(&mut self) -> Result<(), ApiError> {
        let Some(sending) = &mut self.sending else {
            return std::future::pending().await;
        };
        let answer = sending
            .await
            .unwrap_or_else(|panic| Err(ApiError::Unsure(panic.to_string())));
        self.sending = None;
        answer.map(drop)
    }

    pub(super) fn next_delay(&mut self, board: &ServerGame) -> Duration {
        self.failures += 1;
        backoff(self.failures - 1).min(board.patience().delay)
    }

    pub(super) fn has_given_up(&self, mv: Move) -> bool {
        self.refused
            .iter()
            .filter(|&&refused| refused == mv)
            .count()
            >= MOST_REFUSALS
    }
}
