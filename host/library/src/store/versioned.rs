//! JSON files that carry a `format` number.

use std::io::ErrorKind;
use std::path::Path;

use foible_chess::text::decode;
use serde::de::DeserializeOwned;

use crate::store::{StoreError, read_limited};

const MAX_BYTES: usize = 16 << 20;

/// Its content, or none if there is no such file.
/// Fails when it cannot be read, is damaged, or has a format after `newest`.
pub fn read_versioned<T: DeserializeOwned>(
    path: &Path,
    newest: u64,
) -> Result<Option<T>, StoreError> {
    let damaged = |cause: &dyn ToString| StoreError::Damaged {
        path: path.to_owned(),
        cause: cause.to_string(),
    };
    let bytes = match read_limited(path, MAX_BYTES) {
        Err(cause) if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(None);
        }
        Err(cause) if cause.kind() == ErrorKind::FileTooLarge => return Err(damaged(&cause)),
        read => read.map_err(|cause| StoreError::Read {
            path: path.to_owned(),
            cause,
        })?,
    };
    let json: serde_json::Value =
        serde_json::from_str(&decode(&bytes)).map_err(|cause| damaged(&cause))?;
    match json["format"].as_u64() {
        Some(format) if format > newest => Err(StoreError::Newer {
            path: path.to_owned(),
            format,
        }),
        _ => serde_json::from_value(json)
            .map(Some)
            .map_err(|cause| damaged(&cause)),
    }
}
