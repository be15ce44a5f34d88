//! A source of time that tests and matches can replace, so that they never sleep.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use foible_platform::time::{Instant, UNIX_EPOCH, sleep};

/// Its clones tell the same time.
#[derive(Clone, Debug)]
pub struct Timekeeper {
    /// The time since 1970 at which it was made.
    origin: Duration,
    /// None if time moves only when it is told to.
    running_since: Option<Instant>,
    sleeps: bool,
    skipped_nanos: Arc<AtomicU64>,
}

impl Timekeeper {
    pub fn real() -> Self {
        Self {
            sleeps: true,
            ..Self::hurried()
        }
    }

    /// Real time, in which every wait is skipped over.
    pub fn hurried() -> Self {
        Self {
            running_since: Some(Instant::now()),
            ..Self::simulated(UNIX_EPOCH.elapsed().unwrap_or_default())
        }
    }

    /// Starts at `origin` after 1970, and moves only by waits and by [`advance`](Self::advance).
    pub fn simulated(origin: Duration) -> Self {
        Self {
            origin,
            running_since: None,
            sleeps: false,
            skipped_nanos: Arc::default(),
        }
    }

    /// Whether work takes no time, so that nothing needs a deadline.
    pub fn is_simulated(&self) -> bool {
        self.running_since.is_none()
    }

    pub fn sleeps(&self) -> bool {
        self.sleeps
    }

    /// The time since 1970. It never goes back.
    pub fn now(&self) -> Duration {
        let run = self
            .running_since
            .map_or(Duration::ZERO, |start| start.elapsed());
        self.origin + run + Duration::from_nanos(self.skipped_nanos.load(Ordering::Relaxed))
    }

    pub fn advance(&self, time: Duration) {
        self.skipped_nanos.fetch_add(
            time.as_nanos().try_into().unwrap_or(u64::MAX),
            Ordering::Relaxed,
        );
    }

    pub async fn wait_until(&self, moment: Duration) {
        let left = moment.saturating_sub(self.now());
        if self.sleeps && !left.is_zero() {
            sleep(left).await
        } else {
            self.advance(left)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn simulated_time_moves_only_by_waiting_and_never_back() {
        let time = Timekeeper::simulated(Duration::from_secs(86_400));
        time.clone().wait_until(Duration::from_secs(90_061)).await;
        time.wait_until(Duration::ZERO).await;
        assert_eq!(time.now(), Duration::from_secs(90_061));
    }
}
