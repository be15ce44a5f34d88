//! When a search has to end early.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::Poll;
use std::time::Duration;

use futures_util::task::AtomicWaker;

/// Gives the time since some moment that never changes.
pub type Stopwatch = fn() -> Duration;

/// A deadline that can also be brought forward from outside. The default never expires.
#[derive(Clone, Debug, Default)]
pub struct Limit {
    deadline: Option<(Duration, Stopwatch)>,
    stopper: Option<Arc<Stopper>>,
}

/// Expires the [`Limit`] that it came with.
#[derive(Debug, Default)]
pub struct Stopper {
    is_stopped: AtomicBool,
    waiting: AtomicWaker,
}

impl Stopper {
    pub fn stop(&self) {
        self.is_stopped.store(true, Ordering::SeqCst);
        self.waiting.wake();
    }
}

impl Limit {
    /// Only one task at a time may wait for it to be [stopped](Self::stopped).
    pub fn stoppable() -> (Self, Arc<Stopper>) {
        let stopper = Arc::<Stopper>::default();
        (
            Self {
                deadline: None,
                stopper: Some(Arc::clone(&stopper)),
            },
            stopper,
        )
    }

    /// This limit, but expiring no later than `time` from now.
    pub fn within(&self, time: Duration, stopwatch: Stopwatch) -> Self {
        let left = self.time_left().map_or(time, |left| left.min(time));
        let deadline = stopwatch()
            .checked_add(left)
            .map(|deadline| (deadline, stopwatch));
        Self {
            deadline,
            stopper: self.stopper.clone(),
        }
    }

    /// This limit, but with only half of the time that is left.
    pub fn halved(&self) -> Self {
        match self.time_left().zip(self.deadline) {
            Some((left, (_, stopwatch))) => self.within(left / 2, stopwatch),
            None => self.clone(),
        }
    }

    /// None if it has no deadline.
    pub fn time_left(&self) -> Option<Duration> {
        self.deadline
            .map(|(deadline, stopwatch)| deadline.saturating_sub(stopwatch()))
    }

    fn is_stopped(&self) -> bool {
        self.stopper
            .as_ref()
            .is_some_and(|stopper| stopper.is_stopped.load(Ordering::SeqCst))
    }

    pub fn has_expired(&self) -> bool {
        self.time_left() == Some(Duration::ZERO) || self.is_stopped()
    }

    /// Waits for its stopper. Waiting for its deadline takes a timer, which the caller brings.
    pub async fn stopped(&self) {
        std::future::poll_fn(|context| {
            if let Some(stopper) = &self.stopper {
                stopper.waiting.register(context.waker());
            }
            if self.is_stopped() {
                Poll::Ready(())
            } else {
                Poll::Pending
            }
        })
        .await
    }
}
