//! Files, time and tasks, in a process or in a browser's worker.
//!
//! Both halves offer the same names, so the crates above are written once.

#[cfg(target_family = "wasm")]
mod browser;
pub mod names;
#[cfg(not(target_family = "wasm"))]
mod native;

#[cfg(target_family = "wasm")]
pub use browser::*;
#[cfg(not(target_family = "wasm"))]
pub use native::*;
