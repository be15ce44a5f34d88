//! When a search has to end early.

use std::time::{Duration, Instant};

use tokio::sync::watch;

/// A deadline that can also be brought forward from outside. The default never expires.
#[derive(Clone, Debug, Default)]
pub struct Limit {
    deadline: Option<Instant>,
    stopped: Option<watch::Receiver<bool>>,
}

/// Expires the [`Limit`] that it came with.
#[derive(Debug)]
pub struct Stopper(watch::Sender<bool>);

impl Stopper {
    pub fn stop(&self) {
        self.0.send_replace(true);
    }
}

impl Limit {
    pub fn stoppable() -> (Self, Stopper) {
        let (sender, receiver) = watch::channel(false);
        (Self { deadline: None, stopped: Some(receiver) }, Stopper(sender))
    }

    /// This limit, but expiring no later than `time` from now.
    pub fn within(&self, time: Duration) -> Self {
        let deadline = [self.deadline, Instant::now().checked_add(time)].into_iter().flatten().min();
        Self { deadline, stopped: self.stopped.clone() }
    }

    /// This limit, but with only half of the time that is left.
    pub fn halved(&self) -> Self {
        self.deadline.map_or_else(
            || self.clone(),
            |deadline| self.within(deadline.saturating_duration_since(Instant::now()) / 2),
        )
    }

    /// None if it has no deadline.
    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub fn has_expired(&self) -> bool {
        self.deadline.is_some_and(|deadline| deadline <= Instant::now())
            || self.stopped.as_ref().is_some_and(|stopped| *stopped.borrow())
    }

    pub async fn expired(&self) {
        // A timer would round a deadline that has just passed up to the next millisecond.
        if self.has_expired() {
            return;
        }
        let stop = async { self.stopped.clone()?.wait_for(|stopped| *stopped).await.ok().map(drop) };
        let timeout = async {
            tokio::time::sleep_until(self.deadline?.into()).await;
            Some(())
        };
        tokio::select! {
            Some(()) = stop => {}
            Some(()) = timeout => {}
            else => std::future::pending().await,
        }
    }
}
