//! Work that takes turns on the one thread.

use std::any::Any;
use std::fmt;
use std::pin::Pin;
use std::task::{Context, Poll};

use futures_util::future::{AbortHandle, abortable};
use send_wrapper::SendWrapper;
use tokio::sync::oneshot;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;

#[wasm_bindgen(raw_module = "../turns")]
extern "C" {
    #[wasm_bindgen(js_name = nextTurn)]
    async fn next_turn();
}

pub struct JoinHandle<T> {
    result: oneshot::Receiver<T>,
    stopper: AbortHandle,
}

/// A panic ends the whole worker, so a task can only have been stopped.
pub struct Aborted;

impl Aborted {
    pub fn into_panic(self) -> Box<dyn Any + Send> {
        Box::new(self.to_string())
    }
}

impl fmt::Display for Aborted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the task was stopped")
    }
}

impl<T> JoinHandle<T> {
    pub fn abort(&self) {
        self.stopper.abort();
    }

    pub fn is_finished(&self) -> bool {
        !self.result.is_empty()
    }
}

impl<T> Future for JoinHandle<T> {
    type Output = Result<T, Aborted>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<Self::Output> {
        let result = Pin::new(&mut self.result).poll(context);
        result.map_err(|_| Aborted)
    }
}

pub fn spawn<T: 'static>(work: impl Future<Output = T> + 'static) -> JoinHandle<T> {
    let ((sender, result), (work, stopper)) = (oneshot::channel(), abortable(work));
    spawn_local(async { _ = work.await.map(|done| sender.send(done)) });
    JoinHandle { result, stopper }
}

pub async fn spawn_blocking<T>(work: impl FnOnce() -> T) -> Result<T, Aborted> {
    Ok(work())
}

pub fn block_in_place<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Lets messages and timers in, and not only other tasks.
pub fn yield_now() -> impl Future<Output = ()> + Send {
    SendWrapper::new(next_turn())
}

/// It stops when the receiver is dropped.
pub fn aside<T: 'static>(work: impl AsyncFnOnce() -> T + 'static) -> oneshot::Receiver<T> {
    let (mut sender, receiver) = oneshot::channel();
    spawn_local(async {
        tokio::select! {
            done = work() => drop(sender.send(done)),
            () = sender.closed() => {}
        }
    });
    receiver
}
