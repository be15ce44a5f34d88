//! A file of openings for games to start from: PGN, or lines of EPD or FEN.

use std::fmt::Write;
use std::io::Read;

use crate::pgn::lines::Lines;
use crate::pgn::{Reader, input};
use crate::text::{read_at_most, too_large};
use crate::{History, MAX_GIVEN_PLIES, uci};

pub const MAX_STARTS_BYTES: usize = 64 << 20;

/// Held as text and played out on demand, since a [`History`] takes a hundred times the room.
#[derive(Clone, Debug, Default)]
pub struct Starts {
    /// For each: its FEN unless that is the usual one, a bar, and its moves.
    text: String,
    ends: Vec<u32>,
}

impl Starts {
    /// Fails when the input is too large or unreadable, or at the first opening that is not legal.
    pub fn read(input: impl Read + Send) -> Result<Self, String> {
        // All of it first, so that a file past the limit is refused before any move is played.
        let text =
            input::pgn_text(Box::new(input)).and_then(|text| read_at_most(text, MAX_STARTS_BYTES));
        let text = text.map_err(|cause| cause.to_string())?;

        let mut starts = Self::default();
        if holds_positions(&text) {
            let mut lines = Lines::new(Box::new(text.as_slice()));
            for number in 1.. {
                let Some(line) = lines.next().map_err(|cause| cause.to_string())? else {
                    break;
                };
                if !is_remark(&line) {
                    let start =
                        History::from_fen(&fen_in(&line)).map_err(|error| error.to_string());
                    start
                        .and_then(|start| starts.add(&start))
                        .map_err(|cause| format!("line {number}: {cause}"))?;
                }
            }
        } else {
            for game in Reader::new(text.as_slice()).map_err(|cause| cause.to_string())? {
                let game = game.map_err(|error| error.to_string())?;
                starts
                    .add(&game.history)
                    .map_err(|cause| format!("game {}: {cause}", game.number))?;
            }
        }
        if starts.ends.is_empty() {
            Err("it holds no opening".to_owned())
        } else {
            Ok(starts)
        }
    }

    fn add(&mut self, opening: &History) -> Result<(), String> {
        if opening.plies() > MAX_GIVEN_PLIES {
            return Err(format!("it has more than {MAX_GIVEN_PLIES} plies"));
        } else if let Some(ending) = opening.ending() {
            return Err(format!("it is over already, by {ending}"));
        }
        if opening.position_after(0) != &shakmaty::Chess::default() {
            self.text += &opening.start_fen();
        }
        self.text.push('|');
        opening
            .moves()
            .iter()
            .try_for_each(|&mv| write!(self.text, "{} ", uci(mv)))
            .map_err(|error| error.to_string())?;
        self.ends.push(
            self.text
                .len()
                .try_into()
                .map_err(|_| too_large(MAX_STARTS_BYTES).to_string())?,
        );
        Ok(())
    }

    /// Counting from 0, and round again after the last.
    pub fn nth(&self, index: usize) -> History {
        let index = index % self.ends.len();
        let from = index
            .checked_sub(1)
            .map_or(0, |previous| self.ends[previous]);
        let (fen, moves) = self.text[from as usize..self.ends[index] as usize]
            .split_once('|')
            .unwrap_or_default();
        let start = if fen.is_empty() {
            Some(History::default())
        } else {
            History::from_fen(fen).ok()
        };
        start
            .and_then(|start| start.with_moves(moves).ok())
            .expect("only legal openings are kept")
    }

    /// The same for the same openings, however their file was written.
    pub fn as_text(&self) -> &str {
        &self.text
    }
}

pub(super) fn is_remark(line: &str) -> bool {
    let line = line.trim_start();
    line.is_empty() || line.starts_with(['#', ';', '%']) || line.starts_with("//")
}

/// Whether an early line starts with a board. In PGN, a board stands only in a tag.
pub(super) fn holds_positions(text: &[u8]) -> bool {
    let lines = text
        .split(|byte| matches!(byte, b'\n' | b'\r'))
        .map(<[u8]>::trim_ascii);
    let mut first_words = lines
        .filter_map(|line| line.split(u8::is_ascii_whitespace).next())
        .take(1000);
    first_words.any(|word| word.iter().filter(|&&byte| byte == b'/').count() == 7)
}

/// An EPD's operations follow its four fields. The counters come bare, as in FEN, or as `hmvc` and `fmvn`.
pub(super) fn fen_in(line: &str) -> String {
    let words: Vec<&str> = line
        .split([' ', '\t', '\u{a0}', '\n', ';'])
        .filter(|word| !word.is_empty())
        .collect();
    let (fields, rest) = words.split_at(words.len().min(4));
    let bare: Vec<&str> = rest
        .iter()
        .copied()
        .take_while(|word| word.parse::<u64>().is_ok())
        .collect();
    let operand = |opcode: &str| Some(rest.windows(2).find(|pair| pair[0] == opcode)?[1]);
    let halfmoves = bare.first().copied().or(operand("hmvc")).unwrap_or("0");
    let fullmoves = bare.get(1).copied().or(operand("fmvn")).unwrap_or("1");
    if fields.len() < 4 {
        fields.join(" ")
    } else {
        format!("{} {halfmoves} {fullmoves}", fields.join(" "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BOARD: &str = "4k3/8/8/8/8/8/4P3/4K3 w - -";

    #[test]
    fn counters_come_bare_or_as_operations() {
        let text = format!(
            "# Three\n{BOARD} id \"7 up\";\n\n{BOARD} 4 9\n{BOARD} bm e4; hmvc 4; fmvn 9;\n"
        );
        let starts = Starts::read(text.as_bytes()).unwrap();
        let counters = [0, 1, 2, 3].map(|index| starts.nth(index).fen().replace(BOARD, ""));
        assert_eq!(counters, [" 0 1", " 4 9", " 4 9", " 0 1"]);
    }

    #[test]
    fn a_bad_opening_is_named_by_its_place() {
        let error = |text: String| Starts::read(text.as_bytes()).unwrap_err();
        assert!(
            error(format!("{BOARD}\r\n\r\n8/8/8/8/8/8/8/4K3 w - -"))
                .starts_with("line 3: illegal FEN")
        );
        assert_eq!(
            error("1. e4 *\n1. f3 e5 2. g4 Qh4# *".into()),
            "game 2: it is over already, by checkmate"
        );
    }

    #[test]
    fn openings_take_little_more_room_than_their_text() {
        let text = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 *\n".repeat(1000);
        let starts = Starts::read(text.as_bytes()).unwrap();
        assert!(starts.text.len() + size_of_val(starts.ends.as_slice()) < 2 * text.len());
        assert_eq!(starts.nth(999).plies(), 6);
    }
}
