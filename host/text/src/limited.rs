//! Reads that stop at a limit.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Reads a whole file, but never more than `limit` bytes of it.
///
/// # Errors
///
/// [`io::ErrorKind::FileTooLarge`] past the limit, and whatever opening or reading gives.
pub fn read_limited(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    if file.metadata().is_ok_and(|file| file.len() > limit as u64) {
        return Err(too_large(limit));
    }
    read_at_most(file, limit)
}

/// # Errors
///
/// As [`read_limited`].
pub fn read_at_most(input: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit { Err(too_large(limit)) } else { Ok(bytes) }
}

pub fn too_large(limit: usize) -> io::Error {
    let size = if limit < 1 << 20 { format!("{} KiB", limit >> 10) } else { format!("{} MiB", limit >> 20) };
    io::Error::new(io::ErrorKind::FileTooLarge, format!("it is larger than the limit of {size}"))
}
