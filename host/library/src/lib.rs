//! The user's bots, packs, games and moods, and the means to get and write more.
//!
//! A [`Host`] joins the data folder to this machine's engines and sandbox.

pub mod author;
pub mod bots;
pub mod discovery;
mod download;
pub mod explorer;
pub mod games;
mod host;
pub mod http;
mod in_use;
pub mod packs;
mod plugins;
pub mod setup;
mod sources;
pub mod store;
pub mod time;

use foible_core::Seed;
pub use host::Host;
pub use plugins::{PluginError, Plugins, bound_compiling_with, is_script};

/// An unpredictable seed that is short enough to type again.
pub fn fresh_seed() -> Seed {
    Seed(rand::random::<u32>().into())
}
