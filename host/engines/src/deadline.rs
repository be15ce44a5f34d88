//! Limits on this machine's clock.

use std::sync::LazyLock;
use std::time::Duration;

use foible_core::Limit;
use foible_platform::time::{Instant, timeout};

pub fn stopwatch() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

/// A limit that expires this long from now.
pub fn limit_of(time: Duration) -> Limit {
    Limit::default().within(time, stopwatch)
}

/// Waits until the limit has expired.
pub async fn expiry(limit: &Limit) {
    match limit.time_left() {
        // A timer would round a deadline that has just passed up to the next millisecond.
        Some(Duration::ZERO) => {}
        Some(left) => drop(timeout(left, limit.stopped()).await),
        None => limit.stopped().await,
    }
}
