//! Positions, one to a line: a FEN or an EPD, a FEN with `moves` after it, moves alone, or PGN.
//!
//! Nothing is read ahead, so the next line may depend on the answer to this one.

use std::io::{self, BufRead, BufReader, Read};

use super::Reader;
use super::starts::{fen_in, holds_positions, is_remark};
use crate::text::{decode, narrow, too_large};
use crate::{History, MAX_GIVEN_PLIES};

const MAX_BYTES: usize = 1 << 20;
const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];

pub struct PositionLine {
    /// Where it starts, from 1.
    pub line: usize,
    text: String,
}

fn has_result(text: &str) -> bool {
    (text.split_whitespace().next_back()).is_some_and(|word| RESULTS.contains(&word))
}

fn game_in(pgn: &str) -> Result<History, String> {
    let mut games = Reader::new(pgn.as_bytes()).map_err(|error| error.to_string())?;
    match (games.next(), games.next()) {
        (Some(game), None) => game
            .map(|game| game.history)
            .map_err(|error| error.to_string()),
        (None, _) => Err("it holds neither a position nor a game".to_owned()),
        _ => Err("it holds more than one game; give each a line of its own".to_owned()),
    }
}

impl PositionLine {
    /// The game up to its last position. Fails with why there is none.
    pub fn history(&self) -> Result<History, String> {
        let text = self.text.trim();
        let history = if holds_positions(text.lines().next().unwrap_or_default().as_bytes()) {
            let (fen, moves) = text.split_once(" moves").unwrap_or((text, ""));
            let start = History::from_fen(&fen_in(fen)).map_err(|error| error.to_string())?;
            start.with_moves(moves).map_err(|error| error.to_string())?
        } else if has_result(text) || text.contains(['[', '{', '(', '$']) {
            game_in(text)?
        } else {
            History::default()
                .with_moves(text)
                .map_err(|error| error.to_string())?
        };
        let too_long = || format!("it has more than {MAX_GIVEN_PLIES} plies");
        Some(history)
            .filter(|history| history.plies() <= MAX_GIVEN_PLIES)
            .ok_or_else(too_long)
    }
}

pub struct PositionLines<'a> {
    input: Box<dyn BufRead + 'a>,
    lines: usize,
}

impl<'a> PositionLines<'a> {
    pub fn new(input: impl Read + 'a) -> Self {
        Self {
            input: Box::new(BufReader::new(narrow(input))),
            lines: 0,
        }
    }

    fn line(&mut self, room: usize) -> io::Result<Option<String>> {
        let mut bytes = Vec::new();
        self.input
            .by_ref()
            .take(room as u64 + 1)
            .read_until(b'\n', &mut bytes)?;
        self.lines += 1;
        if bytes.len() > room {
            return Err(io::Error::other(format!(
                "line {}: {}",
                self.lines,
                too_large(MAX_BYTES)
            )));
        }
        Ok((!bytes.is_empty()).then(|| decode(&bytes)))
    }

    fn entry(&mut self) -> io::Result<Option<PositionLine>> {
        let mut text = loop {
            match self.line(MAX_BYTES)? {
                Some(text) if is_remark(&text) => {}
                Some(text) => break text,
                None => return Ok(None),
            }
        };
        // A line of tags alone opens a game as files have it, which runs on to its result.
        let (line, runs_on) = (
            self.lines,
            text.trim().starts_with('[') && text.trim().ends_with(']'),
        );
        while runs_on && !has_result(&text) {
            let Some(more) = self.line(MAX_BYTES.saturating_sub(text.len()))? else {
                break;
            };
            text += &more;
        }
        Ok(Some(PositionLine { line, text }))
    }
}

/// A failure to read is the last item that makes sense.
impl Iterator for PositionLines<'_> {
    type Item = io::Result<PositionLine>;

    fn next(&mut self) -> Option<Self::Item> {
        self.entry().transpose()
    }
}
