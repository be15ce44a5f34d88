//! A worker, whose side of each call is in `web/src/worker/`.

pub mod assets;
pub mod files;
pub mod tasks;
pub mod time;

use wasm_bindgen::{JsCast, JsValue};

/// The words of what JavaScript has thrown.
pub fn message_of(thrown: JsValue) -> String {
    let error = thrown.dyn_into::<js_sys::Error>();
    error.map_or_else(|other| format!("{other:?}"), |error| error.message().into())
}
