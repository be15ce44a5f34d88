//! Installs, updates and removes packs.

mod local;
#[cfg(not(target_family = "wasm"))]
mod remote;

pub use local::{CheckedPack, check, install_fetched, remove};
#[cfg(not(target_family = "wasm"))]
pub use remote::{
    Update, add_index, inspect, install, install_listed, remove_index, search, update,
};
