//! Lines of text from a stream in any common encoding, gzipped or not.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

/// A whole game may be on one line.
pub(crate) const MAX_GAME_BYTES: usize = 4 << 20;

type Input<'a> = Box<dyn Read + Send + 'a>;

pub(crate) struct Lines<'a> {
    input: BufReader<Input<'a>>,
    bytes_read: usize,
    pub limit: usize,
}

/// The first two bytes, and the input with them put back.
fn peek(mut input: Input<'_>) -> io::Result<(Vec<u8>, Input<'_>)> {
    let mut start = Vec::new();
    input.by_ref().take(2).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(input))))
}

impl<'a> Lines<'a> {
    pub(crate) fn new(input: Input<'a>) -> io::Result<Self> {
        let (start, input) = match peek(input)? {
            (start, input) if start == [0x1f, 0x8b] => peek(Box::new(MultiGzDecoder::new(input)))?,
            plain => plain,
        };
        let transcode = |mark: &'static [u8], input: Input<'a>| -> Input<'a> {
            Box::new(DecodeReaderBytesBuilder::new().build(mark.chain(input)))
        };
        let input = BufReader::new(match start[..] {
            [0xff, 0xfe] | [0xfe, 0xff] => transcode(b"", input),
            [1..=255, 0] => transcode(b"\xff\xfe", input),
            [0, 1..=255] => transcode(b"\xfe\xff", input),
            _ => input,
        });
        Ok(Self { input, bytes_read: 0, limit: usize::MAX })
    }

    /// Each line is decoded by itself, since files are often joined from several sources.
    pub(crate) fn next(&mut self) -> io::Result<Option<String>> {
        let mut line = Vec::new();
        loop {
            let buffer = self.input.fill_buf()?;
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let taken = end.map_or(buffer.len(), |end| end + 1);
            line.extend(buffer[..taken].iter().filter(|&&byte| byte != 0));
            self.input.consume(taken);
            self.bytes_read = self.bytes_read.saturating_add(taken);
            if self.bytes_read > self.limit {
                return Err(foible_text::too_large(self.limit));
            } else if line.len() > MAX_GAME_BYTES {
                return Err(io::Error::new(io::ErrorKind::InvalidData, "a line is longer than 4 MiB"));
            } else if end.is_some() || taken == 0 {
                let any = taken > 0 || !line.is_empty();
                return Ok(any.then(|| foible_text::decode(&line).replace(['\u{feff}', '\x1a'], "")));
            }
        }
    }
}
