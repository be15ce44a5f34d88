//! Lines of text from a stream of any length.

use std::collections::VecDeque;
use std::io;
use std::io::{BufRead, BufReader};

use crate::pgn::input::Input;
use crate::text::{decode, too_large};

/// A whole game may be on one line.
pub(crate) const MAX_GAME_BYTES: usize = 4 << 20;
const PARAGRAPH_BYTES: usize = 16 << 10;

pub(crate) struct Lines<'a> {
    input: BufReader<Input<'a>>,
    decoded: VecDeque<String>,
    /// It is given once the lines before it have been.
    failure: Option<io::Error>,
    bytes_read: usize,
    pub limit: usize,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(input: Input<'a>) -> Self {
        Self {
            input: BufReader::new(input),
            decoded: VecDeque::new(),
            failure: None,
            bytes_read: 0,
            limit: usize::MAX,
        }
    }

    pub(crate) fn next(&mut self) -> io::Result<Option<String>> {
        if self.decoded.is_empty() && self.failure.is_none() {
            self.decode_paragraph();
        }
        match self.decoded.pop_front() {
            None => self.failure.take().map_or(Ok(None), Err),
            line => Ok(line),
        }
    }

    /// Files are often joined from several sources, so one encoding need not hold for all of it.
    /// A single line says too little about its encoding, and a game's tags together say enough.
    fn decode_paragraph(&mut self) {
        let mut paragraph = Vec::new();
        while paragraph.len() < PARAGRAPH_BYTES {
            match self.read_line() {
                Ok(line) => {
                    paragraph.extend(&line);
                    let is_tag = line.trim_ascii_end().ends_with(b"]");
                    if line.trim_ascii().is_empty() || !is_tag && self.is_at_a_tag() {
                        break;
                    }
                }
                Err(failure) => {
                    self.failure = Some(failure);
                    break;
                }
            }
        }
        // Joined files keep their byte order marks, and DOS ended a file with 1A.
        let text = decode(&paragraph).replace(['\u{feff}', '\x1a', '\0'], "");
        self.decoded
            .extend(text.split_inclusive('\n').map(str::to_owned));
        if text.is_empty() && !paragraph.is_empty() {
            self.decoded.push_back(text);
        }
    }

    /// A file that is joined on may start with its byte order mark.
    fn is_at_a_tag(&self) -> bool {
        matches!(self.input.buffer(), [b'[', ..] | [0xef, 0xbb, 0xbf, ..])
    }

    /// With LF in place of its LF, CR or CRLF. It is empty at the end.
    fn read_line(&mut self) -> io::Result<Vec<u8>> {
        let mut line = Vec::new();
        loop {
            let buffer = self.input.fill_buf()?;
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let is_cr = end.is_some_and(|end| buffer[end] == b'\r');
            let taken = end.map_or(buffer.len(), |end| end + 1);
            line.extend(&buffer[..taken]);
            self.input.consume(taken);
            self.bytes_read = self.bytes_read.saturating_add(taken);
            if is_cr {
                line.pop();
                line.push(b'\n');
                if self.input.fill_buf()?.starts_with(b"\n") {
                    self.input.consume(1);
                }
            }
            if self.bytes_read > self.limit {
                return Err(too_large(self.limit));
            } else if line.len() > MAX_GAME_BYTES {
                return Err(io::Error::new(
                    io::ErrorKind::InvalidData,
                    "a line is longer than 4 MiB",
                ));
            } else if end.is_some() || taken == 0 {
                return Ok(line);
            }
        }
    }
}
