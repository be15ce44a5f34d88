//! The loop of a game's task: commands become events, and actions become state.

use std::time::Duration;

use axum::http::StatusCode;
use foible::library::games::SAVE_AGAIN;
use foible::platform::time::{Instant, sleep, timeout};
use foible::session::{Next, TurnError};
use foible::{Action, Event};
use serde::Deserialize;
use serde_json::Value;
use tokio::sync::{mpsc, oneshot, watch};

use super::task::GameTask;
use super::turn_time::NOTE_EVERY;
use super::view::Snapshot;
use crate::error::Refusal;
use crate::why::why;

const UNINTERRUPTED: Duration = Duration::from_secs(3);
/// With no word from anybody for this long, the task ends. The game's file brings it back.
const ABANDONED: Duration = Duration::from_secs(3600);

/// Two bots play on for this long after the last look at their game.
const UNSEEN: Duration = Duration::from_secs(3);

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub(crate) enum GameCommand {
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
    Mute {
        muted: bool,
    },
    /// For watched bots: the seconds between moves, or none to pause.
    Pace {
        seconds: Option<f64>,
    },
    /// Asks a bot again after its source has failed.
    Retry,
}

pub(super) type CommandWithReply = (GameCommand, oneshot::Sender<Result<(), Refusal>>);

enum Wakeup {
    /// None when nobody can send another.
    Command(Option<CommandWithReply>),
    Decided(Result<Vec<Action>, TurnError>),
    Due,
    SaveAgain,
    NoteTime,
}

impl GameTask {
    async fn obey(&mut self, command: GameCommand) -> Result<(), Refusal> {
        let plies = self.game.session().history().plies();
        let event = match (command, self.game.session().person()) {
            (GameCommand::Retry, _) => {
                self.stuck = None;
                return Ok(());
            }
            (GameCommand::Pace { seconds }, None) => {
                self.pace = seconds.map(|seconds| seconds.clamp(0.0, 60.0));
                return Ok(());
            }
            (GameCommand::Pace { .. }, Some(_)) => {
                return Err(Refusal::refused("only a game between bots has a pace"));
            }
            (GameCommand::Mute { muted }, _) => Event::Mute(muted),
            (_, None) => return Err(Refusal::refused("you are only watching this game")),
            (GameCommand::Move { ply: Some(ply), .. }, _) if ply != plies => {
                return Err(Refusal::field("move", "the game has moved on"));
            }
            (GameCommand::Move { r#move, .. }, _) => Event::Move(r#move),
            (GameCommand::Undo, Some(side)) => Event::Takeback(side),
            (GameCommand::Redo, _) => Event::Redo,
            (GameCommand::Resign, Some(side)) => Event::Resign(side),
            (GameCommand::DeclineDraw, Some(side)) => Event::DeclineDraw(side),
            (GameCommand::Draw, Some(side)) => Event::OfferDraw(side),
        };

        let is_move = matches!(event, Event::Move(_));
        let refuse = |error| {
            if is_move {
                Refusal::field("move", error)
            } else {
                Refusal::refused(error)
            }
        };
        let actions = self.game.send(event).await.map_err(refuse)?;
        if is_move {
            self.thoughts.set(plies, Value::Null);
        }
        let has_moved = self.game.session().history().plies() != plies;
        self.declined &= !has_moved;
        if has_moved || !self.game.session().is_bots_turn() {
            self.stuck = None;
        }
        self.carry_out(actions);
        Ok(())
    }

    fn carry_out(&mut self, actions: Vec<Action>) {
        for action in actions {
            match action {
                Action::Play(played) => {
                    let why = serde_json::to_value(why(&played.decision)).unwrap_or_default();
                    self.thoughts.set(played.ply, why);
                }
                Action::Notify(remark) => self.notify([remark]),
                Action::DeclineDraw => self.declined = true,
                Action::End(_) => self.declined = false,
                Action::Speak { .. }
                | Action::Resign
                | Action::AcceptDraw
                | Action::Save
                | Action::Count(_) => {}
            }
        }
    }

    /// How long until the bot acts or a flag falls.
    fn wait(&self) -> Option<Duration> {
        match self.game.session().next() {
            Next::Act(_) if self.game.session().person().is_none() => {
                self.pace.map(Duration::from_secs_f64)
            }
            Next::Act(_) if !self.game.time().sleeps() => Some(Duration::ZERO),
            Next::Act(moment) | Next::Flag(moment) => Some(self.game.until(moment)),
            Next::Think | Next::Prepare | Next::Nothing => None,
        }
    }

    async fn wake_up(
        &mut self,
        inbox: &mut mpsc::Receiver<CommandWithReply>,
        looks: &mut watch::Receiver<Instant>,
    ) -> Wakeup {
        let (next, wait) = (self.game.session().next(), self.wait());
        let should_think = next == Next::Think && self.stuck.is_none();
        // Thinking changes nothing in the game, so a command may interrupt it, though it must then start again.
        let grace = if should_think {
            UNINTERRUPTED
        } else {
            Duration::ZERO
        };
        let command = async {
            sleep(grace).await;
            inbox.recv().await
        };
        // A bot that is about to move will save anyway.
        let will_move = should_think || matches!(next, Next::Act(_)) && wait.is_some();
        let is_ticking =
            self.game.session().flag_falls_at().is_some() && self.game.session().person().is_some();
        let notes_time = is_ticking && self.is_saved && !should_think;
        let (is_watched, since) = (self.game.session().person().is_none(), Instant::now());
        let due = async {
            sleep(wait.unwrap_or(ABANDONED)).await;
            wait?;
            let is_seen =
                |look: &Instant| !is_watched || since.saturating_duration_since(*look) <= UNSEEN;
            timeout(ABANDONED, looks.wait_for(is_seen))
                .await
                .ok()?
                .ok()
                .map(drop)
        };
        tokio::select! {
            biased;
            command = command => Wakeup::Command(command),
            actions = self.game.send(Event::Tick), if should_think => Wakeup::Decided(actions),
            () = sleep(SAVE_AGAIN), if !self.is_saved && !will_move => Wakeup::SaveAgain,
            due = due => due.map_or(Wakeup::Command(None), |()| Wakeup::Due),
            () = sleep(NOTE_EVERY), if notes_time => Wakeup::NoteTime,
        }
    }

    fn take(&mut self, result: Result<Vec<Action>, TurnError>) {
        match result {
            Ok(actions) => self.carry_out(actions),
            Err(error) => self.stuck = Some(error.to_string()),
        }
    }

    pub(super) async fn run(
        mut self,
        mut inbox: mpsc::Receiver<CommandWithReply>,
        publisher: watch::Sender<Snapshot>,
        mut looks: watch::Receiver<Instant>,
    ) {
        loop {
            let mut waiting = None;
            match self.wake_up(&mut inbox, &mut looks).await {
                Wakeup::Command(None) => return,
                Wakeup::Command(Some((command, reply))) => {
                    waiting = Some((reply, self.obey(command).await))
                }
                Wakeup::Decided(result) => {
                    let has_spoken = result
                        .iter()
                        .flatten()
                        .any(|action| matches!(action, Action::Speak { .. }));
                    self.take(result);
                    // Nothing else shows until its pause is over.
                    if matches!(self.game.session().next(), Next::Act(_)) && !has_spoken {
                        continue;
                    }
                }
                Wakeup::Due => {
                    let result = self.game.tick().await;
                    self.take(result);
                }
                Wakeup::SaveAgain => {}
                Wakeup::NoteTime if self.note_turn_time().is_ok() => continue,
                Wakeup::NoteTime => return,
            }

            self.version += 1;
            if self.keep().is_err() {
                let overtaken = Refusal::new(
                    StatusCode::CONFLICT,
                    "the game has moved on in another window",
                );
                return drop(waiting.map(|(reply, _)| reply.send(Err(overtaken))));
            }
            publisher.send_replace(self.snapshot());
            // Whoever asked may have gone.
            let _ = waiting.map(|(reply, result)| reply.send(result));
        }
    }
}
