//! The bot's game, as far as the GUI has described it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use foible::library::games::Stakes;
use foible::library::store::StoreError;
use foible::library::time::Timekeeper;
use foible::session::{Conditions, GameResult, Go, Next, Referee, Report, Session, TurnError};
use foible::{Action, Event, History, Host, Player};
use shakmaty::{ByColor, Color, Position};

pub(crate) struct GuiGame {
    pub session: Session,
    host: Arc<Host>,
    time: Timekeeper,
    mood_lasts: bool,
    /// The `info string` lines that its voice has yet to send.
    pub speech: Vec<String>,
    /// A result that has yet to move the lasting mood.
    pub owed: Option<OwedResult>,
}

pub(crate) struct OwedResult {
    stakes: Stakes,
    result: GameResult,
    at: Duration,
}

impl OwedResult {
    /// Gives the reason if it fails.
    fn settle(&mut self) -> Option<StoreError> {
        self.stakes.settle(None, self.result, self.at).pop()
    }

    /// Tries again, and says whether that is the end of it.
    pub(crate) fn settles_now(&mut self) -> bool {
        self.settle();
        self.stakes.are_settled()
    }
}

fn seat(player: Player, side: Color, now: Duration) -> Session {
    let conditions = Conditions {
        referee: Referee::Gui,
        ..Conditions::default()
    };
    Session::against(History::default(), (player, side), "?", conditions, now)
}

impl GuiGame {
    /// Also gives the reason if the lasting mood cannot be read.
    pub(crate) fn new(
        host: Arc<Host>,
        player: Player,
        mood_lasts: bool,
    ) -> (Self, Vec<StoreError>) {
        let time = Timekeeper::hurried();
        let (player, failures) =
            Stakes::new(player.bot(), &host.home, mood_lasts, false).recall(player, time.now());
        (
            Self {
                session: seat(player, Color::White, time.now()),
                host,
                time,
                mood_lasts,
                speech: Vec::new(),
                owed: None,
            },
            failures,
        )
    }

    pub(crate) fn player(&self) -> &Player {
        self.session
            .opponent()
            .expect("one seat is the bot's")
            .player()
    }

    /// A move's own notices are in its decision, so only its voice's are taken from here.
    fn listen(&mut self, actions: &[Action]) {
        let remarks: Vec<String> = self
            .session
            .planned()
            .iter()
            .flat_map(|decision| decision.remarks())
            .collect();
        for action in actions {
            match action {
                Action::Speak { line, .. } => self.speech.push(format!("info string says: {line}")),
                Action::Notify(fault) if !remarks.contains(fault) => {
                    self.speech.push(format!("info string error: {fault}"))
                }
                _ => {}
            }
        }
    }

    /// Fails if a result could not move the lasting mood.
    async fn send(&mut self, event: Event) -> Result<(), String> {
        let now = self.time.now();
        let actions = self
            .session
            .handle(event, now)
            .await
            .map_err(|error| error.to_string())?;
        self.listen(&actions);
        for action in actions {
            if let Action::Count(result) = action {
                let stakes =
                    Stakes::new(self.player().bot(), &self.host.home, self.mood_lasts, false);
                let mut owed = OwedResult {
                    stakes,
                    result,
                    at: now,
                };
                if let Some(failure) = owed.settle() {
                    self.owed = Some(owed);
                    return Err(failure.to_string());
                }
            }
        }
        Ok(())
    }

    /// Some GUIs also send the position in which the opponent has ended the game.
    pub(crate) async fn show(&mut self, history: History) -> Result<(), String> {
        let control = self.session.control();
        self.send(Event::Report(Report {
            history,
            control,
            clocks: ByColor::default(),
            taken: None,
        }))
        .await
    }

    /// Has the bot decide, for whichever side is to move. Gives the end of its pause.
    pub(crate) async fn think(
        &mut self,
        report: Report,
        go: Go,
        is_muted: bool,
    ) -> Result<Instant, TurnError> {
        let side = report.history.position().turn();
        if self.session.bot(side).is_none() {
            self.session = seat(self.player().clone(), side, self.time.now());
        }
        for event in [Event::Mute(is_muted), Event::Report(report), Event::Go(go)] {
            let actions = self.session.handle(event, self.time.now()).await?;
            self.listen(&actions);
        }
        let Next::Act(due) = self.session.next() else {
            return Ok(Instant::now());
        };
        Ok(Instant::now() + due.saturating_sub(self.time.now()))
    }

    /// Makes the move, even if the GUI has cut its pause short.
    pub(crate) async fn play(&mut self) -> Result<(), String> {
        if let Next::Act(due) = self.session.next() {
            self.time.wait_until(due).await;
        }
        self.send(Event::Tick).await
    }

    pub(crate) async fn consider_premove(&mut self) -> Result<(), String> {
        match self.session.next() {
            Next::Prepare => self.send(Event::Tick).await,
            _ => Ok(()),
        }
    }
}
