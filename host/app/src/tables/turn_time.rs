//! How long the turn in progress has taken. It is noted every second, so that a restart gives none of it back.
//!
//! It has a file of its own, since a write to the table's would take the game from another tab.

use std::path::{Path, PathBuf};
use std::time::Duration;

use foible::platform::files;

use super::claim::Stamp;

pub(super) const EXTENSION: &str = "turn";
pub(super) const NOTE_EVERY: Duration = Duration::from_secs(1);

fn path(table: &Path) -> PathBuf {
    table.with_extension(EXTENSION)
}

/// `stamp` is that of the table's file.
pub(super) fn note(table: &Path, stamp: Stamp, taken: Duration) {
    let json = serde_json::json!([stamp, taken]).to_string();
    // If it fails, a restart gives a little time back.
    let _ = files::replace(&path(table), json.as_bytes());
}

pub(super) fn noted(table: &Path, stamp: Stamp) -> Option<Duration> {
    let (of, taken): (Stamp, _) = serde_json::from_slice(&files::read(&path(table)).ok()?).ok()?;
    (of == stamp).then_some(taken)
}
