//! The task that owns one game.

use std::sync::Arc;
use std::time::Duration;

use foible_bot::Host;
use foible_game::{Action, Game, Sitting, TurnError};
use serde::Deserialize;
use serde_json::Value;
use shakmaty::Color;
use tokio::sync::{mpsc, oneshot, watch};

use super::order::Order;
use super::stored::Stored;
use super::view::Snapshot;
use crate::error::Failure;
use crate::why::why;

const UNINTERRUPTED: Duration = Duration::from_secs(3);
const MOST_NOTICES: usize = 20;
/// With no word from anybody for this long, the task ends. The game's file brings it back.
const ABANDONED: Duration = Duration::from_secs(3600);

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub(crate) enum Command {
    /// In SAN or UCI. With `ply`, only if the game still has that many, so that a stale page cannot move.
    Move {
        r#move: String,
        ply: Option<usize>,
    },
    Undo,
    Redo,
    Resign,
    /// Offers a draw, or accepts the one on offer.
    Draw,
    DeclineDraw,
    /// For watched bots: the seconds between moves, or none to pause.
    Pace {
        seconds: Option<f64>,
    },
    /// Asks a bot again after its source has failed.
    Retry,
}

pub(super) type Letter = (Command, oneshot::Sender<Result<(), Failure>>);

pub(super) enum Company {
    Person(Box<Sitting>),
    Bots(Box<Game>),
}

pub(super) struct Play {
    pub host: Arc<Host>,
    pub id: String,
    pub order: Order,
    pub company: Company,
    /// By ply: why a bot made that move. Those past the last move are kept for a redo.
    pub thoughts: Vec<Value>,
    pub notices: Vec<String>,
    pub pace: Option<f64>,
    /// Why the bot cannot move.
    pub stuck: Option<String>,
    /// Whether the bot has just turned down a draw.
    pub declined: bool,
    /// Starts from the time, so that no state after a restart passes for one before it.
    pub version: u64,
    /// What the bot will do once its pause is over.
    decided: Option<Action>,
}

enum Event {
    Letter(Option<Letter>),
    Decided(Result<Action, TurnError>),
    Due,
}

impl Play {
    pub(super) fn new(host: Arc<Host>, id: String, order: Order, company: Company) -> Self {
        let (thoughts, notices, stuck, declined, decided) = Default::default();
        let version = std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_micros() as u64);
        Self { host, id, order, company, thoughts, notices, pace: Some(1.0), stuck, declined, version, decided }
    }

    pub(super) fn game(&self) -> &Game {
        match &self.company {
            Company::Person(sitting) => &sitting.game,
            Company::Bots(game) => game,
        }
    }

    fn game_mut(&mut self) -> &mut Game {
        match &mut self.company {
            Company::Person(sitting) => &mut sitting.game,
            Company::Bots(game) => game,
        }
    }

    pub(super) fn sitting(&self) -> Option<&Sitting> {
        if let Company::Person(sitting) = &self.company { Some(sitting) } else { None }
    }

    fn notify(&mut self, notices: impl IntoIterator<Item = impl ToString>) {
        for notice in notices.into_iter().map(|notice| notice.to_string()) {
            if !self.notices.contains(&notice) {
                self.notices.push(notice);
            }
        }
        // The oldest go, so that a failure to save is never hidden.
        self.notices.drain(..self.notices.len().saturating_sub(MOST_NOTICES));
    }

    pub(super) async fn prepare(&mut self) -> Result<(), Failure> {
        for side in Color::ALL {
            if let Some(bot) = self.game().bot(side) {
                let notices = bot.player().prepare().await?;
                self.notify(notices);
            }
        }
        Ok(())
    }

    /// Stores the game as it stands. Play goes on whatever fails, with a notice.
    pub(super) fn keep(&mut self) {
        let failures = tokio::task::block_in_place(|| {
            let mut failures =
                if let Company::Person(sitting) = &mut self.company { sitting.keep() } else { Vec::new() };
            failures.extend(Stored::write(self).err());
            failures
        });
        self.notify(failures);
    }

    async fn obey(&mut self, command: Command) -> Result<(), Failure> {
        let (person, plies) = (self.sitting().map(|sitting| sitting.human), self.game().history().plies());
        let game = self.game_mut();
        match (command, person) {
            (Command::Retry, _) => self.stuck = None,
            (Command::Pace { seconds }, None) => self.pace = seconds.map(|seconds| seconds.clamp(0.0, 60.0)),
            (Command::Pace { .. }, Some(_)) => return Err(Failure::refused("only a game between bots has a pace")),
            (_, None) => return Err(Failure::refused("you are only watching this game")),
            (Command::Move { ply: Some(ply), .. }, _) if ply != plies => {
                return Err(Failure::field("move", "the game has moved on"));
            }
            (Command::Move { r#move, .. }, _) => {
                game.play(&r#move).map_err(|error| Failure::field("move", error))?;
                self.thoughts.truncate(plies);
            }
            (Command::Undo, Some(side)) => game.undo(side).map_err(Failure::refused)?,
            (Command::Redo, _) => game.redo().map_err(Failure::refused)?,
            (Command::Resign, Some(side)) => game.resign(side),
            (Command::DeclineDraw, Some(side)) => game.decline_draw(side),
            (Command::Draw, Some(side)) => self.declined = !game.offer_draw(side).await.map_err(Failure::refused)?,
        }
        if self.game().history().plies() != plies || !self.game().is_bots_turn() {
            (self.decided, self.stuck, self.declined) =
                (None, None, self.declined && self.game().history().plies() == plies);
        }
        Ok(())
    }

    /// How long until the bot acts or a flag falls.
    fn wait(&self) -> Option<Duration> {
        let game = self.game();
        match (&self.decided, &self.company) {
            (Some(_), Company::Bots(_)) => self.pace.map(Duration::from_secs_f64),
            (Some(action), _) => {
                Some(if game.table().time.sleeps() { game.pause_left(action) } else { Duration::ZERO })
            }
            (None, Company::Bots(_)) => None,
            (None, _) => game.time_to_flag().filter(|_| game.outcome().is_none()),
        }
    }

    async fn next_event(&mut self, inbox: &mut mpsc::Receiver<Letter>) -> Event {
        let (should_think, wait) =
            (self.game().is_bots_turn() && self.decided.is_none() && self.stuck.is_none(), self.wait());
        // Thinking changes nothing in the game, so a command may interrupt it, though it must then start again.
        let grace = if should_think { UNINTERRUPTED } else { Duration::ZERO };
        tokio::select! {
            biased;
            letter = async { (tokio::time::sleep(grace).await, inbox.recv().await).1 } => Event::Letter(letter),
            action = self.game_mut().think(), if should_think => Event::Decided(action),
            () = tokio::time::sleep(wait.unwrap_or(ABANDONED)) => if wait.is_some() { Event::Due } else { Event::Letter(None) },
        }
    }

    async fn act(&mut self) {
        let (Some(action), ply) = (self.decided.take(), self.game().history().plies()) else { return };
        self.game_mut().act(&action).await;
        if let Action::Move(reply) = action
            && self.game().history().plies() > ply
        {
            self.thoughts.resize(ply, Value::Null);
            self.thoughts.push(why(&reply.decision));
            self.notify(reply.decision.notices.iter().map(ToString::to_string).chain(reply.decision.faults()));
        }
    }

    pub(super) async fn run(mut self, mut inbox: mpsc::Receiver<Letter>, publisher: watch::Sender<Snapshot>) {
        loop {
            let mut waiting = None;
            match self.next_event(&mut inbox).await {
                Event::Letter(None) => return,
                Event::Letter(Some((command, reply))) => waiting = Some((reply, self.obey(command).await)),
                Event::Decided(Ok(action)) => {
                    self.decided = Some(action);
                    continue;
                }
                Event::Decided(Err(TurnError::Over)) => {}
                Event::Decided(Err(error)) => self.stuck = Some(error.to_string()),
                Event::Due => self.act().await,
            }
            self.keep();
            self.version += 1;
            publisher.send_replace(self.snapshot());
            // Whoever asked may have gone.
            let _ = waiting.map(|(reply, result)| reply.send(result));
        }
    }
}
