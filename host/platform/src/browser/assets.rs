//! The site's large files, which are downloaded only when they are needed.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::future::poll_fn;
use std::pin::pin;
use std::task::Poll;

use js_sys::Uint8Array;
use send_wrapper::SendWrapper;
use wasm_bindgen::prelude::*;

use super::message_of;

#[wasm_bindgen(raw_module = "../assets")]
extern "C" {
    #[wasm_bindgen(catch)]
    async fn download(name: &str) -> Result<JsValue, JsValue>;
    /// Whether it has been downloaded before, or the browser is online.
    #[wasm_bindgen(js_name = isWithinReach)]
    pub fn is_within_reach(name: &str) -> bool;
}

thread_local! {
    static AT_HAND: RefCell<HashMap<&'static str, Result<Vec<u8>, String>>> = RefCell::default();
    static MISSED: Cell<Option<&'static str>> = const { Cell::new(None) };
}

/// Fails with a message for the visitor.
pub fn fetch(name: &str) -> impl Future<Output = Result<Vec<u8>, String>> + Send {
    SendWrapper::new(async {
        let bytes = download(name).await.map_err(message_of)?;
        Ok(Uint8Array::from(bytes).to_vec())
    })
}

/// For code that cannot wait, within [`supplying`].
pub fn at_hand(name: &'static str) -> Result<Vec<u8>, String> {
    let known = AT_HAND.with_borrow(|known| known.get(name).cloned());
    known.unwrap_or_else(|| {
        MISSED.set(Some(name));
        Err(format!("{name} has not been downloaded yet"))
    })
}

/// Runs `work`. If it misses an asset, it is dropped, and starts again after the download.
/// So it must ask for its assets before it changes anything.
pub async fn supplying<F: Future>(work: impl Fn() -> F) -> F::Output {
    loop {
        let mut attempt = pin!(work());
        let ended = poll_fn(|context| {
            MISSED.set(None);
            let polled = attempt.as_mut().poll(context);
            MISSED
                .take()
                .map_or(polled.map(Ok), |name| Poll::Ready(Err(name)))
        });
        match ended.await {
            Ok(done) => {
                // The next request tries a failed download again.
                AT_HAND.with_borrow_mut(|known| known.retain(|_, bytes| bytes.is_ok()));
                return done;
            }
            Err(name) => {
                let bytes = fetch(name).await;
                AT_HAND.with_borrow_mut(|known| known.insert(name, bytes));
            }
        }
    }
}
