//! Work of seconds or minutes, kept out of the games' way.

use std::sync::Arc;

use foible::engines::cores;
use foible::lab::measure::Bench;
use foible::{Host, Seed};
use tokio::runtime::Handle;
use tokio::sync::oneshot;

/// On a thread of its own, so that no game waits for it. It stops when the receiver is dropped.
pub(crate) fn aside<T: Send + 'static>(
    work: impl AsyncFnOnce() -> T + Send + 'static,
) -> oneshot::Receiver<T> {
    let ((mut sender, receiver), runtime) = (oneshot::channel(), Handle::current());
    tokio::task::spawn_blocking(move || {
        runtime.block_on(async {
            tokio::select! {
                done = work() => drop(sender.send(done)),
                () = sender.closed() => {}
            }
        })
    });
    receiver
}

/// One core stays free for the games.
pub(crate) fn bench<'a>(host: Arc<Host>, progress: &'a dyn Fn(&[&String])) -> Bench<'a> {
    Bench {
        host,
        seed: Seed(0),
        threads: (cores() - 1).max(1),
        progress,
    }
}
