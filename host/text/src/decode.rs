//! Files as editors really save them.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decodes UTF-8 or UTF-16, with or without a byte order mark, and anything else as Windows-1252.
pub fn decode(bytes: &[u8]) -> String {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or(match bytes {
        [0, second, ..] if *second != 0 => (UTF_16BE, 0),
        [first, 0, ..] if *first != 0 => (UTF_16LE, 0),
        _ => (UTF_8, 0),
    });
    let body = &bytes[mark..];
    let encoding = if encoding == UTF_8 && str::from_utf8(body).is_err() { WINDOWS_1252 } else { encoding };
    encoding.decode_without_bom_handling(body).0.trim_start_matches('\u{feff}').to_owned()
}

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

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn every_encoding_reads_the_same() {
        let text = "{\"name\": \"Café\"}";
        let marked = format!("\u{feff}{text}");
        for source in [text, &marked] {
            assert_eq!(decode(source.as_bytes()), text);
            assert_eq!(decode(&source.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), text);
            assert_eq!(decode(&source.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>()), text);
        }
        assert_eq!(decode(b"{\"name\": \"Caf\xe9\"}"), text);
        assert_eq!(decode(b""), "");
    }
}
