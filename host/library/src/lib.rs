//! The user's bots, packs, games and moods, and the means to get and write more.
//!
//! A [`Host`] joins the data folder to this machine's engines and sandbox.

pub mod author;
pub mod bots;
#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod components;
#[cfg(not(target_family = "wasm"))]
pub mod discovery;
#[cfg(not(target_family = "wasm"))]
mod download;
#[cfg(not(target_family = "wasm"))]
pub mod explorer;
pub mod games;
mod host;
#[cfg(not(target_family = "wasm"))]
pub mod http;
mod in_use;
pub mod packs;
mod plugins;
#[cfg(not(target_family = "wasm"))]
pub mod setup;
mod sources;
pub mod store;
pub mod time;

#[cfg(target_family = "wasm")]
use browser::{self as components, self as discovery, self as download, self as explorer};
#[cfg(not(target_family = "wasm"))]
pub use components::{BUILT_IN, INTERPRETER, bound_compiling_with};
use foible_core::Seed;
pub use host::Host;
pub use plugins::{PluginError, Plugins, is_script};

/// An unpredictable seed that is short enough to type again.
pub fn fresh_seed() -> Seed {
    Seed(rand::random::<u32>().into())
}
