//! Packs on this machine and elsewhere: an author's folder, indexes, and what is installed.

#[cfg(not(target_family = "wasm"))]
mod fetch;
mod folder;
mod index;
mod installed;
#[cfg(not(target_family = "wasm"))]
mod key;

#[cfg(not(target_family = "wasm"))]
pub use fetch::{fetch_by_name, fetch_index, fetch_pack, index_address, source_of};
use foible_core::pack::PackError;
pub use folder::{build_pack, create_folder, open_pack};
pub use index::{INDEX_FILE, Index, IndexEntry};
pub use installed::{Installed, PackSource};
#[cfg(not(target_family = "wasm"))]
pub use key::{create_key, load_key};

use crate::store::StoreError;

impl From<StoreError> for PackError {
    fn from(error: StoreError) -> Self {
        Self::new(error)
    }
}
