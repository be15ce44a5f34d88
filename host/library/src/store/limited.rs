//! Reads a file up to a limit.

use std::fs::File;
use std::io;
use std::path::Path;

use foible_chess::text::{read_at_most, too_large};

/// Reads a whole file, but never more than `limit` bytes of it.
/// Fails [`io::ErrorKind::FileTooLarge`] past the limit, and whatever opening or reading gives.
pub fn read_limited(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    if file.metadata().is_ok_and(|file| file.len() > limit as u64) {
        return Err(too_large(limit));
    }
    read_at_most(file, limit)
}
