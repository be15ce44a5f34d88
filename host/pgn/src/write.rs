//! Writes a game in PGN's export format.

use std::fmt;
use std::time::Duration;

use foible_rules::{History, Score, san};
use foible_text::printable;
use shakmaty::{Chess, Move, Position};

use crate::{Note, Record};

const WIDTH: usize = 79;
/// The tags that every game has, in their order.
const ROSTER: [&str; 7] = ["Event", "Site", "Date", "Round", "White", "Black", "Result"];

fn time(duration: Duration) -> String {
    let seconds = duration.as_secs();
    let fraction = format!(".{:03}", duration.subsec_millis());
    let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
    format!("{}:{:02}:{:02}{fraction}", seconds / 3600, seconds / 60 % 60, seconds % 60)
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
    words.extend(printable(&note.comment).replace(['{', '}'], "").split_whitespace().map(str::to_owned));
    if words.is_empty() { words } else { [vec!["{".to_owned()], words, vec!["}".to_owned()]].concat() }
}

fn numbered(position: &Chess, mv: Move, needs_number: bool) -> String {
    match (position.turn().is_white(), needs_number) {
        (true, _) => format!("{}. {}", position.fullmoves(), san(position, mv)),
        (false, true) => format!("{}... {}", position.fullmoves(), san(position, mv)),
        (false, false) => san(position, mv),
    }
}

fn variation(start: &Chess, line: &[Move]) -> Vec<String> {
    let mut position = start.clone();
    let spell = |(index, &mv): (usize, &Move)| (numbered(&position, mv, index == 0), position.play_unchecked(mv)).0;
    let words: Vec<String> = line.iter().enumerate().map(spell).collect();
    if words.is_empty() { words } else { [vec!["(".to_owned()], words, vec![")".to_owned()]].concat() }
}

impl Record {
    /// The moves with their notes, and the result. Sidelines are left out.
    pub fn movetext(&self) -> String {
        let (mut words, mut needs_number) = (comment(&self.preface), true);
        for (ply, &mv) in self.history.moves().iter().enumerate() {
            let position = self.history.position_after(ply);
            words.push(numbered(position, mv, needs_number));
            let note = self.notes.get(ply);
            words.extend(note.and_then(|note| note.glyph).map(|glyph| format!("${glyph}")));
            let note = note.map(|note| [comment(note), variation(position, &note.alternative)].concat());
            let note = note.unwrap_or_default();
            needs_number = !note.is_empty();
            words.extend(note);
        }
        words.push(self.result().to_owned());

        let (mut text, mut column) = (String::new(), 0);
        for word in words {
            if column > 0 {
                // A line that starts with % is an escape.
                let wraps = column + 1 + word.len() > WIDTH && !word.starts_with('%');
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
            writeln!(f, "[{name} \"{}\"]", printable(value).replace('\\', "\\\\").replace('"', "\\\""))
        };
        for name in ROSTER {
            let unknown = if name == "Date" { "????.??.??" } else { "?" };
            let given = self.tags.get(name).map_or(unknown, String::as_str);
            tag(name, if name == "Result" { self.result() } else { given })?;
        }
        let start = self.history.start_fen();
        if start != History::default().start_fen() {
            tag("SetUp", "1")?;
            tag("FEN", &start)?;
        }
        let is_written = |name: &str| ROSTER.contains(&name) || name == "SetUp" || name == "FEN";
        self.tags.iter().filter(|(name, _)| !is_written(name)).try_for_each(|(name, value)| tag(name, value))?;
        write!(f, "\n{}\n\n", self.movetext())
    }
}
