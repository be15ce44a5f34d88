//! The pack archive, its signature, and the installed packs.
//!
//! A pack is never unpacked. It is read into memory, checked whole, and stored as the one file that
//! it came as, so no path in it ever reaches the file system.

mod archive;
mod folder;
mod index;
mod installed;
mod layout;
mod manifest;
mod pack;
mod signing;

pub use folder::create_folder;
pub use index::{INDEX_FILE, Index, IndexEntry};
pub use installed::{Installed, Source};
use layout::EXTENSION;
pub use layout::{MANIFEST, MAX_ARCHIVE_BYTES};
pub use manifest::Manifest;
pub use pack::{Pack, sha256};
pub use semver::Version;
pub use signing::Key;

/// A reason for refusing a pack or an operation on one. It is printable, and names its cause.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct PackError(String);

impl PackError {
    pub fn new(message: impl std::fmt::Display) -> Self {
        Self(foible_text::excerpt(&message.to_string(), 1000))
    }

    /// Says which file or pack the problem is in.
    pub fn within(self, place: impl std::fmt::Display) -> Self {
        Self::new(format!("{place}: {self}"))
    }
}

impl From<foible_store::StoreError> for PackError {
    fn from(error: foible_store::StoreError) -> Self {
        Self::new(error)
    }
}

/// Reads one of the versioned JSON formats. The version comes first, because a later format's keys
/// would otherwise be reported as mistakes.
fn read_json<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> Result<T, PackError> {
    let text = foible_text::decode(bytes);
    let mut json: serde_json::Value =
        jsonc_parser::parse_to_serde_value(&text, &Default::default()).map_err(PackError::new)?;
    // Some programs write every number with a point.
    match json["format"].as_f64().filter(|format| format.fract() == 0.0).map(|format| format as u64) {
        Some(FORMAT) => {
            json["format"] = FORMAT.into();
            serde_json::from_value(json).map_err(PackError::new)
        }
        Some(later) if later > FORMAT => Err(PackError::new(format!("format {later} needs a newer Foible"))),
        _ => Err(PackError::new(format!("it needs \"format\": {FORMAT}"))),
    }
}

fn write_json(value: &impl serde::Serialize) -> Vec<u8> {
    format!("{}\n", serde_json::to_string_pretty(value).expect("these types have only string keys")).into_bytes()
}

/// Of the manifest, the signature, a key, an index and the record of an install.
const FORMAT: u64 = 1;
