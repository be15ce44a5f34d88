//! `foible move --batch`

use std::io;
use std::sync::Arc;

use anyhow::Result;
use foible::bot::{Clocks, Decision, Request};
use foible::chess::pgn::{PositionLine, PositionLines};
use foible::chess::{Score, san, uci};
use foible::text::printable_json;
use foible::{Player, Seed};
use futures_util::{StreamExt, stream};
use indexmap::IndexMap;
use serde::Serialize;
use tokio::sync::{Semaphore, mpsc};

use crate::output::Output;

/// For each thread, how many answers may wait for an earlier one.
const LOOKAHEAD: usize = 8;

pub(super) struct Batch {
    pub player: Player,
    pub clocks: Clocks,
    pub evaluates: bool,
}

#[derive(Serialize)]
struct BatchLine {
    line: usize,
    #[serde(flatten)]
    chosen: Option<ChosenMove>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Serialize)]
struct ChosenMove {
    fen: String,
    r#move: String,
    san: String,
    seed: Seed,
    /// Of every legal move, by its UCI.
    probabilities: IndexMap<String, f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    evals: Option<IndexMap<String, Option<Score>>>,
    think_time: Option<f64>,
    notices: Vec<String>,
}

impl Batch {
    fn describe(&self, fen: String, decision: &Decision) -> ChosenMove {
        let moves = || {
            decision
                .candidates
                .iter()
                .map(|one| (uci(one.mv).to_string(), one))
        };
        ChosenMove {
            fen,
            r#move: uci(decision.mv()).to_string(),
            san: san(&decision.position, decision.mv()),
            seed: decision.seed,
            probabilities: moves().map(|(uci, one)| (uci, one.probability)).collect(),
            evals: (self.evaluates).then(|| moves().map(|(uci, one)| (uci, one.eval)).collect()),
            think_time: decision.think_time.map(|time| time.as_secs_f64()),
            notices: decision.notices.iter().map(ToString::to_string).collect(),
        }
    }

    async fn choose(&self, listed: PositionLine, place: usize) -> Result<ChosenMove, String> {
        let history = listed.history()?;
        if let Some(ending) = history
            .ending()
            .filter(|_| history.legal_moves().is_empty())
        {
            return Err(format!(
                "there is no move to make: the position is {ending}"
            ));
        }
        let seed = Seed(self.player.seed().0.wrapping_add(place as u64));
        let request = Request {
            clocks: self.clocks,
            evaluate: self.evaluates,
            ..Request::default()
        };
        let decision = self
            .player
            .clone()
            .with_seed(seed)
            .choose(&history, &request)
            .await;
        let decision = decision.map_err(|error| error.to_string())?;
        // Its probabilities would not be the bot's.
        let fault = decision.faults().next().map(|fault| fault.to_string());
        fault.map_or_else(|| Ok(self.describe(history.fen(), &decision)), Err)
    }

    /// Each answer is written as soon as those before it are, so another program can ask and wait.
    pub(super) async fn run(self, threads: usize, out: &mut Output) -> Result<()> {
        let (sender, mut entries) = mpsc::channel(LOOKAHEAD * threads);
        std::thread::spawn(move || {
            PositionLines::new(io::stdin()).try_for_each(|entry| sender.blocking_send(entry))
        });

        let (batch, turns) = (Arc::new(self), Arc::new(Semaphore::new(threads)));
        let answer = |(place, entry): (usize, io::Result<PositionLine>)| {
            let (batch, turns) = (Arc::clone(&batch), Arc::clone(&turns));
            tokio::spawn(async move {
                let (entry, _turn) = (entry?, turns.acquire().await);
                let (line, chosen) = (entry.line, batch.choose(entry, place).await);
                let error = chosen.as_ref().err().cloned();
                io::Result::Ok(BatchLine {
                    line,
                    chosen: chosen.ok(),
                    error,
                })
            })
        };
        let entries = stream::poll_fn(|context| entries.poll_recv(context));
        let mut answers = entries
            .enumerate()
            .map(answer)
            .buffered(LOOKAHEAD * threads);
        while let Some(answer) = answers.next().await {
            let answer = answer??;
            if answer.error.is_some() {
                out.fail();
            }
            out.line(printable_json(&serde_json::to_string(&answer)?))?;
        }
        Ok(())
    }
}
