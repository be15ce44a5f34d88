//! Runs jobs side by side and hands their results over in order.

use std::collections::VecDeque;
use std::sync::Arc;

use foible_platform::tasks::{JoinHandle, spawn};
use tokio::sync::Semaphore;

/// For each thread, how many jobs may be started while one slow job holds up the results.
const LOOKAHEAD: usize = 16;

/// Stops what is still running when the caller gives up.
struct Running<T>(VecDeque<JoinHandle<T>>);

impl<T> Drop for Running<T> {
    fn drop(&mut self) {
        self.0.iter().for_each(JoinHandle::abort);
    }
}

/// Fails with the first that `take` gives.
pub async fn in_order<T: Send + 'static, E>(
    jobs: impl IntoIterator<Item = impl Future<Output = T> + Send + 'static>,
    threads: usize,
    mut take: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let (turns, mut jobs, mut running) = (
        Arc::new(Semaphore::new(threads)),
        jobs.into_iter(),
        Running(VecDeque::new()),
    );
    loop {
        for job in jobs.by_ref().take(LOOKAHEAD * threads - running.0.len()) {
            // Taken here, so that jobs start in order whichever task the runtime polls first.
            let turn = Arc::clone(&turns).acquire_owned().await;
            running
                .0
                .push_back(spawn(async move { (job.await, drop(turn)).0 }));
            if running.0[0].is_finished() {
                break;
            }
        }
        let Some(first) = running.0.pop_front() else {
            return Ok(());
        };
        take(
            first
                .await
                .unwrap_or_else(|failure| std::panic::resume_unwind(failure.into_panic())),
        )?;
    }
}
