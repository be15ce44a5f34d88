//! Runs plugin components under the contract's limits: with wasmtime, or on a browser's own engine.
//!
//! A component can compute and call `log`, and nothing else.

#[cfg(target_family = "wasm")]
mod browser;
mod component;
mod error;
mod instance;
mod interpreter;
mod log;
#[cfg(not(target_family = "wasm"))]
mod native;
mod script;

#[cfg(target_family = "wasm")]
use browser as runtime;
pub use error::LoadError;
pub use interpreter::{Interpreter, ScriptError};
#[cfg(not(target_family = "wasm"))]
use native as runtime;
#[cfg(not(target_family = "wasm"))]
pub use native::{TRIAL_COMMAND, Trial};
pub use runtime::Sandbox;
pub use script::ScriptWord;
