//! The classes of `web/src/worker/sandbox.ts`.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../sandbox")]
extern "C" {
    pub(super) type Compiled;
    /// `plan` is the linker's, as JSON.
    #[wasm_bindgen(constructor, catch)]
    pub(super) fn new(plan: &str, modules: Vec<Uint8Array>) -> Result<Compiled, JsValue>;

    pub(super) type Running;
    #[wasm_bindgen(constructor)]
    pub(super) fn new(compiled: &Compiled, log_lines: usize, log_bytes: usize) -> Running;
    #[wasm_bindgen(method, catch)]
    pub(super) fn start(this: &Running) -> Result<(), JsValue>;
    #[wasm_bindgen(method)]
    pub(super) fn refuel(this: &Running, fuel: i64);
    /// Of "fuel", "pages" or "entries".
    #[wasm_bindgen(method)]
    pub(super) fn left(this: &Running, counter: &str) -> i64;
    #[wasm_bindgen(method, js_name = takeLog)]
    pub(super) fn take_log(this: &Running) -> Vec<String>;

    /// The calls below are for this function, and its memory.
    #[wasm_bindgen(method, catch)]
    pub(super) fn select(this: &Running, function: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch)]
    pub(super) fn store(this: &Running, bytes: &[u8], align: usize) -> Result<u32, JsValue>;
    #[wasm_bindgen(method, catch)]
    pub(super) fn load(this: &Running, address: u32, length: usize) -> Result<Vec<u8>, JsValue>;
    #[wasm_bindgen(method, catch)]
    pub(super) fn call(this: &Running, arguments: &[u32]) -> Result<u32, JsValue>;
    #[wasm_bindgen(method, catch, js_name = cleanUp)]
    pub(super) fn clean_up(this: &Running, result: u32) -> Result<(), JsValue>;
}
