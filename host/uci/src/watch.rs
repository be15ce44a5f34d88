//! Listens to the GUI between `go` and `bestmove`.

use std::io;
use std::time::{Duration, Instant};

use foible_engines::Stopper;

use crate::command::{Command, Go};
use crate::inbox::Inbox;
use crate::report::send;

/// How long a search may go on after `quit`, so that a piped script still gets its repeatable move.
const QUIT_GRACE: Duration = Duration::from_secs(1);

pub(crate) struct Watch<'a> {
    inbox: &'a mut Inbox,
    stopper: Stopper,
    /// Under `infinite` and `ponder`, the move waits for the GUI's word.
    infinite: bool,
    pondering: bool,
    /// Nobody is waiting for a human pause any more.
    hurried: bool,
    /// False once the rest of the input belongs to a later `go`, or has ended.
    listening: bool,
    stop_at: Option<Instant>,
    deferred: Vec<Command>,
}

async fn reach(moment: Option<Instant>) {
    match moment {
        Some(moment) => tokio::time::sleep_until(moment.into()).await,
        None => std::future::pending().await,
    }
}

impl<'a> Watch<'a> {
    pub(crate) fn new(go: &Go, stopper: Stopper, inbox: &'a mut Inbox) -> Self {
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
        self.hurried || !self.infinite && !self.pondering && pause_until.is_none_or(|moment| moment <= Instant::now())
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

    fn heed(&mut self, command: Option<Command>) -> io::Result<()> {
        match command {
            Some(Command::IsReady) => send(["readyok"])?,
            Some(Command::PonderHit) => self.pondering = false,
            Some(Command::Stop) => {
                self.hurried = true;
                self.stopper.stop();
            }
            last @ (None | Some(Command::Quit | Command::Go(_))) => {
                self.stop_at = (last == Some(Command::Quit)).then(|| Instant::now() + QUIT_GRACE);
                (self.hurried, self.listening) = (true, false);
                self.deferred.extend(last);
            }
            Some(other) => self.deferred.push(other),
        }
        Ok(())
    }
}
