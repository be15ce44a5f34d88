//! Writes a game in PGN's export format.

use std::fmt;
use std::time::Duration;

use shakmaty::{Chess, Move, Position};

use crate::pgn::{Note, Record, Variation, note};
use crate::text::printable;
use crate::{History, Score, move_number, san};

const WIDTH: usize = 79;
/// The tags that every game has, in their order.
const ROSTER: [&str; 7] = ["Event", "Site", "Date", "Round", "White", "Black", "Result"];

fn time(duration: Duration) -> String {
    let seconds = duration.as_secs();
    let fraction = format!(".{:03}", duration.subsec_millis());
    let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
    format!(
        "{}:{:02}:{:02}{fraction}",
        seconds / 3600,
        seconds / 60 % 60,
        seconds % 60
    )
}

/// The words of a note's comment. A command counts as one, so that no line break splits it.
fn comment(note: &Note) -> Vec<String> {
    let commands = [("clk", note.clock), ("emt", note.elapsed)].into_iter();
    let eval = note.eval.map(|eval| match eval {
        Score::Cp(centipawns) => format!("[%eval {:.2}]", f64::from(centipawns) / 100.0),
        Score::Mate(moves) => format!("[%eval #{moves}]"),
    });
    let times = commands.filter_map(|(name, at)| Some(format!("[%{name} {}]", time(at?))));
    let mut words: Vec<String> = eval.into_iter().chain(times).collect();
    words.extend(
        printable(&note.comment)
            .replace(['{', '}'], "")
            .split_whitespace()
            .map(str::to_owned),
    );
    if words.is_empty() {
        words
    } else {
        [vec!["{".to_owned()], words, vec!["}".to_owned()]].concat()
    }
}

fn remark(text: &str) -> Vec<String> {
    comment(&Note {
        comment: text.to_owned(),
        ..Note::default()
    })
}

/// Adds a move and what is said about it. Black's move gets its number only after an interruption.
fn write_move(words: &mut Vec<String>, position: &Chess, mv: Option<Move>, note: &Note) {
    let is_interrupted = words
        .last()
        .is_none_or(|word| ["}", "(", ")"].contains(&word.as_str()));
    let spelt = mv.map_or("--".to_owned(), |mv| san(position, mv));
    let is_numbered = position.turn().is_white() || is_interrupted;
    words.push(if is_numbered {
        format!("{} {spelt}", move_number(position))
    } else {
        spelt
    });
    words.extend(note.glyphs.iter().map(|glyph| format!("${glyph}")));
    words.extend(comment(note));
    note.variations
        .iter()
        .for_each(|variation| write_variation(words, position, variation));
}

fn write_variation(words: &mut Vec<String>, start: &Chess, variation: &Variation) {
    // Other programs refuse a variation without a move.
    if variation.moves.is_empty() {
        return words.extend(remark(&format!(
            "{} {}",
            variation.preface, variation.unplayable
        )));
    }
    words.push("(".to_owned());
    words.extend(remark(&variation.preface));
    let mut position = start.clone();
    for (mv, note) in &variation.moves {
        write_move(words, &position, *mv, note);
        position = note::after(&position, *mv).unwrap_or(position);
    }
    words.extend(remark(&variation.unplayable));
    words.push(")".to_owned());
}

impl Record {
    /// The moves with their notes, and the result.
    pub fn movetext(&self) -> String {
        let (mut words, blank) = (comment(&self.preface), Note::default());
        for (ply, &mv) in self.history.moves().iter().enumerate() {
            write_move(
                &mut words,
                self.history.position_after(ply),
                Some(mv),
                self.notes.get(ply).unwrap_or(&blank),
            );
        }
        words.push(self.result().to_owned());

        let (mut text, mut column) = (String::new(), 0);
        for word in words {
            if column > 0 {
                // A line that starts with % is an escape, and one with this tag starts the next game.
                let may_lead = !word.starts_with('%') && !word.starts_with("[Event");
                let wraps = column + 1 + word.len() > WIDTH && may_lead;
                text.push(if wraps { '\n' } else { ' ' });
                column = if wraps { 0 } else { column + 1 };
            }
            column += word.len();
            text += &word;
        }
        text
    }
}

/// Ends with a blank line, so that games can follow one another.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut tag = |name: &str, value: &str| {
            writeln!(
                f,
                "[{name} \"{}\"]",
                printable(value).replace('\\', "\\\\").replace('"', "\\\"")
            )
        };
        for name in ROSTER {
            let unknown = if name == "Date" { "????.??.??" } else { "?" };
            let given = self.tags.get(name).map_or(unknown, String::as_str);
            tag(
                name,
                if name == "Result" {
                    self.result()
                } else {
                    given
                },
            )?;
        }
        let start = self.history.start_fen();
        if start != History::default().start_fen() || self.history.is_chess960() {
            tag("SetUp", "1")?;
            tag("FEN", &start)?;
        }
        let is_written = |name: &str| ROSTER.contains(&name) || name == "SetUp" || name == "FEN";
        self.tags
            .iter()
            .filter(|(name, _)| !is_written(name))
            .try_for_each(|(name, value)| tag(name, value))?;
        write!(f, "\n{}\n\n", self.movetext())
    }
}
