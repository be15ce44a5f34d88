//! Reads that stop at a limit.

use std::io;
use std::io::Read;

/// All of the input, or [`io::ErrorKind::FileTooLarge`] past the limit.
pub fn read_at_most(input: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        Err(too_large(limit))
    } else {
        Ok(bytes)
    }
}

pub fn too_large(limit: usize) -> io::Error {
    let size = if limit < 1 << 20 {
        format!("{} KiB", limit >> 10)
    } else {
        format!("{} MiB", limit >> 20)
    };
    io::Error::new(
        io::ErrorKind::FileTooLarge,
        format!("it is larger than the limit of {size}"),
    )
}
