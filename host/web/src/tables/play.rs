//! The task that owns one game.

use std::time::Duration;

use axum::http::StatusCode;
use foible_game::{Action, Game, SAVE_AGAIN, Sitting, TurnError};
use foible_store::StoreError;
use serde::Deserialize;
use shakmaty::Color;
use tokio::sync::{mpsc, oneshot, watch};

use super::claim::Claim;
use super::order::Order;
use super::stored::Stored;
use super::thoughts::Thoughts;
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
    pub id: String,
    pub order: Order,
    pub company: Company,
    pub claim: Claim,
    pub thoughts: Thoughts,
    pub notices: Vec<String>,
    /// Until it is, saving is tried again and again. `failures` say why it is not.
    pub is_saved: bool,
    pub failures: Vec<String>,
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
    SaveAgain,
}

/// Another server has played on in this game, so what this task holds is out of date.
pub(super) struct Overtaken;

impl Play {
    pub(super) fn new(id: String, order: Order, company: Company, (claim, thoughts): (Claim, Thoughts)) -> Self {
        let (notices, failures, stuck, declined, decided) = Default::default();
        let version = std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_micros() as u64);
        Self {
            id,
            order,
            company,
            claim,
            thoughts,
            notices,
            is_saved: true,
            failures,
            pace: Some(1.0),
            stuck,
            declined,
            version,
            decided,
        }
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
        self.notices.drain(..self.notices.len().saturating_sub(MOST_NOTICES));
    }

    pub(super) async fn prepare(&mut self) -> Result<(), Failure> {
        for side in Color::ALL {
            if let Some(bot) = self.game().bot(side) {
                let (notices, bot) = (bot.player().prepare().await?, bot.player().bot());
                let slow = format!(
                    "{} searches very deeply, so a move can take minutes, or wait for other such bots",
                    bot.name()
                );
                let slow = bot.searches_deeply().then_some(slow);
                self.notify(notices.iter().map(ToString::to_string).chain(slow));
            }
        }
        Ok(())
    }

    /// Stores the game as it stands. Play goes on whatever fails, with a notice.
    pub(super) fn keep(&mut self) -> Result<(), Overtaken> {
        let failures = tokio::task::block_in_place(|| self.write())?;
        let (passing, lasting): (Vec<_>, Vec<_>) = failures.into_iter().partition(StoreError::may_pass);
        self.is_saved = passing.is_empty();
        self.failures =
            passing.iter().map(|failure| format!("{failure}; saving is tried again until it works")).collect();
        self.notify(lasting);
        Ok(())
    }

    fn write(&mut self) -> Result<Vec<StoreError>, Overtaken> {
        // Where no lock can be made, the writes fail too, and say why.
        let _turn = foible_store::lock(self.claim.path());
        if !self.claim.holds() {
            return Err(Overtaken);
        }
        let mut failures = if let Company::Person(sitting) = &mut self.company { sitting.keep() } else { Vec::new() };
        failures.extend(self.thoughts.save().and(Stored::write(self)).err());
        Ok(failures)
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
                self.thoughts.set(plies, serde_json::Value::Null);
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
        // A bot that is about to move will save anyway.
        let should_save = !self.is_saved && !should_think && (self.decided.is_none() || wait.is_none());
        tokio::select! {
                    biased;
                    letter = async { (tokio::time::sleep(grace).await, inbox.recv().await).1 } => Event::Letter(letter),
                    action = self.game_mut().think(), if should_think => Event::Decided(action),
                    () = tokio::time::sleep(SAVE_AGAIN), if should_save => Event::SaveAgain,
        () = tokio::time::sleep(wait.unwrap_or(ABANDONED)) => if wait.is_some() { Event::Due } else { Event::Letter(None) },
                }
    }

    async fn act(&mut self) {
        let (Some(action), ply) = (self.decided.take(), self.game().history().plies()) else { return };
        self.game_mut().act(&action).await;
        if let Action::Move(reply) = action
            && self.game().history().plies() > ply
        {
            self.thoughts.set(ply, why(&reply.decision));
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
                Event::SaveAgain => {}
            }
            self.version += 1;
            if self.keep().is_err() {
                let overtaken = Failure::new(StatusCode::CONFLICT, "the game has moved on in another window");
                return drop(waiting.map(|(reply, _)| reply.send(Err(overtaken))));
            }
            publisher.send_replace(self.snapshot());
            // Whoever asked may have gone.
            let _ = waiting.map(|(reply, result)| reply.send(result));
        }
    }
}
