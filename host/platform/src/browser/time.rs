//! The clock.

use std::time::Duration;

use gloo_timers::future::TimeoutFuture;
use send_wrapper::SendWrapper;
pub use web_time::{Instant, UNIX_EPOCH};

pub struct Elapsed;

pub fn sleep(time: Duration) -> impl Future<Output = ()> + Send {
    // A timer that is set for longer would go off at once.
    let milliseconds = time.as_micros().div_ceil(1000).min(i32::MAX as u128);
    SendWrapper::new(TimeoutFuture::new(milliseconds as u32))
}

pub async fn timeout<T>(time: Duration, work: impl Future<Output = T>) -> Result<T, Elapsed> {
    tokio::select! {
        biased;
        done = work => Ok(done),
        // An answer may be waiting behind the timer, if a long computation has held up both.
        () = async { sleep(time).await; super::tasks::yield_now().await } => Err(Elapsed),
    }
}
