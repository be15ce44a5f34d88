//! Work that runs side by side.

use tokio::runtime::Handle;
use tokio::sync::oneshot;
pub use tokio::task::{JoinHandle, block_in_place, spawn, spawn_blocking, yield_now};

/// On a thread of its own, so that no game waits for it. It stops when the receiver is dropped.
pub fn aside<T: Send + 'static>(
    work: impl AsyncFnOnce() -> T + Send + 'static,
) -> oneshot::Receiver<T> {
    let ((mut sender, receiver), runtime) = (oneshot::channel(), Handle::current());
    spawn_blocking(move || {
        runtime.block_on(async {
            tokio::select! {
                done = work() => drop(sender.send(done)),
                () = sender.closed() => {}
            }
        })
    });
    receiver
}
