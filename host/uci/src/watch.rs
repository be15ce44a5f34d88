//! Listens to the GUI between `go` and `bestmove`.

use std::io;
use std::time::{Duration, Instant};

use foible::bot::Stopper;

use crate::command::{GoCommand, UciCommand};
use crate::inbox::Inbox;
use crate::report::send;

/// How long a search may go on when more input follows at once, so that a piped script still gets
/// its repeatable move: briefly after `quit` or an open-ended `go`, and otherwise longer.
const SHORT_GRACE: Duration = Duration::from_secs(1);
const LONG_GRACE: Duration = Duration::from_secs(20);

pub(crate) struct Watch<'a> {
    inbox: &'a mut Inbox,
    stopper: std::sync::Arc<Stopper>,
    /// Under `infinite` and `ponder`, the move waits for the GUI's word.
    infinite: bool,
    pondering: bool,
    /// Nobody is waiting for a human pause any more.
    hurried: bool,
    /// False once the input has ended.
    listening: bool,
    stop_at: Option<Instant>,
    deferred: Vec<UciCommand>,
}

async fn reach(moment: Option<Instant>) {
    match moment {
        Some(moment) => tokio::time::sleep_until(moment.into()).await,
        None => std::future::pending().await,
    }
}

impl<'a> Watch<'a> {
    pub(crate) fn new(
        go: &GoCommand,
        stopper: std::sync::Arc<Stopper>,
        inbox: &'a mut Inbox,
    ) -> Self {
        let (infinite, pondering) = (go.infinite, go.ponder);
        Self {
            inbox,
            stopper,
            infinite,
            pondering,
            hurried: false,
            listening: true,
            stop_at: None,
            deferred: Vec::new(),
        }
    }

    pub(crate) async fn during<T>(&mut self, work: impl Future<Output = T>) -> io::Result<T> {
        let mut work = std::pin::pin!(work);
        loop {
            tokio::select! {
                biased;
                result = &mut work => return Ok(result),
                command = self.inbox.next(), if self.listening => self.heed(command)?,
                () = reach(self.stop_at) => {
                    self.stopper.stop();
                    self.stop_at = None;
                }
            }
        }
    }

    pub(crate) fn may_answer(&self, pause_until: Option<Instant>) -> bool {
        self.hurried
            || !self.infinite
                && !self.pondering
                && pause_until.is_none_or(|moment| moment <= Instant::now())
    }

    pub(crate) async fn hold(&mut self, pause_until: Option<Instant>) -> io::Result<()> {
        while !self.may_answer(pause_until) {
            tokio::select! {
                command = self.inbox.next() => self.heed(command)?,
                () = reach(pause_until), if !self.infinite && !self.pondering => {}
            }
        }
        Ok(())
    }

    /// Returns the commands that had to wait.
    pub(crate) fn finish(self) {
        self.inbox.put_back(self.deferred);
    }

    fn heed(&mut self, command: Option<UciCommand>) -> io::Result<()> {
        let superseded = self
            .deferred
            .iter()
            .any(|command| matches!(command, UciCommand::Go(_)));
        match command {
            Some(UciCommand::IsReady) => send(["readyok"])?,
            Some(UciCommand::PonderHit) if !superseded => self.pondering = false,
            Some(UciCommand::Stop) => {
                self.hurry(Duration::ZERO);
                self.deferred.extend(superseded.then_some(UciCommand::Stop));
            }
            Some(go @ UciCommand::Go(_)) => {
                self.hurry(if self.infinite || self.pondering {
                    SHORT_GRACE
                } else {
                    LONG_GRACE
                });
                self.deferred.push(go);
            }
            last @ (None | Some(UciCommand::Quit)) => {
                self.hurry(if last.is_some() || self.infinite || self.pondering {
                    SHORT_GRACE
                } else {
                    LONG_GRACE
                });
                self.listening = false;
                self.deferred.extend(last);
            }
            Some(other) => self.deferred.push(other),
        }
        Ok(())
    }

    fn hurry(&mut self, grace: Duration) {
        self.hurried = true;
        self.stop_at = self
            .stop_at
            .into_iter()
            .chain([Instant::now() + grace])
            .min();
    }
}
