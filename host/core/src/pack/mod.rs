//! The pack archive and its signature.
//!
//! A pack is never unpacked. It is read into memory, checked whole, and stored as the one file that
//! it came as, so no path in it ever reaches the file system.

mod archive;
mod contents;
pub mod layout;
mod manifest;
mod signing;

pub use archive::Files;
pub use contents::{Pack, sha256};
use foible_chess::text::{decode, excerpt};
pub use layout::{EXTENSION, MANIFEST, MAX_ARCHIVE_BYTES};
pub use manifest::{Manifest, known_interface};
pub use semver::Version;
pub use signing::AuthorKey;

/// A reason for refusing a pack or an operation on one. It is printable, and names its cause.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct PackError(String);

impl PackError {
    pub fn new(message: impl std::fmt::Display) -> Self {
        Self(excerpt(&message.to_string(), 1000))
    }

    /// Says which file or pack the problem is in.
    pub fn within(self, place: impl std::fmt::Display) -> Self {
        Self::new(format!("{place}: {self}"))
    }
}

/// Reads one of the versioned JSON formats. The version comes first, because a later format's keys
/// would otherwise be reported as mistakes.
pub fn read_json<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> Result<T, PackError> {
    let text = decode(bytes);
    let mut json: serde_json::Value =
        jsonc_parser::parse_to_serde_value(&text, &Default::default()).map_err(PackError::new)?;
    // Some programs write every number with a point.
    match json["format"]
        .as_f64()
        .filter(|format| format.fract() == 0.0)
        .map(|format| format as u64)
    {
        Some(FORMAT) => {
            json["format"] = FORMAT.into();
            serde_json::from_value(json).map_err(PackError::new)
        }
        Some(later) if later > FORMAT => Err(PackError::new(format!(
            "format {later} needs a newer Foible"
        ))),
        _ => Err(PackError::new(format!("it needs \"format\": {FORMAT}"))),
    }
}

pub fn write_json(value: &impl serde::Serialize) -> Vec<u8> {
    format!(
        "{}\n",
        serde_json::to_string_pretty(value).expect("these types have only string keys")
    )
    .into_bytes()
}

/// Of the manifest, the signature, a key, an index and the record of an install.
pub const FORMAT: u64 = 1;
