//! A whole report as JSON. It is written a game at a time, so that a file of any length fits in memory.

use std::io;
use std::io::Write;

use foible_chess::text::{decode, printable_json};
use serde::{Deserialize, Serialize};

use crate::review::{GameReview, Method};

/// Format 1 lacks some keys, and the grades `book` and `forced`.
const FORMAT: u64 = 2;

#[derive(Debug, Deserialize)]
pub struct SavedReport {
    #[serde(flatten)]
    pub method: Method,
    pub games: Vec<GameReview>,
    /// One message for each game that could not be read.
    pub errors: Vec<String>,
}

impl SavedReport {
    pub const MAX_BYTES: usize = 1 << 30;

    /// None for JSON without a `format`, such as the games that a site exports.
    /// Fails with why it is not a report that this release can open.
    pub fn parse(bytes: &[u8]) -> Result<Option<Self>, String> {
        #[derive(Deserialize)]
        struct Version {
            format: Option<u64>,
        }
        let (text, refusal) = (decode(bytes), |cause| {
            format!("it is neither a Foible review nor games: {cause}")
        });
        let version = Version::deserialize(&mut serde_json::Deserializer::from_str(&text))
            .map_err(refusal)?;
        match version.format {
            None => Ok(None),
            Some(..=FORMAT) => serde_json::from_str(&text).map_err(refusal),
            Some(format) => Err(format!(
                "it has format {format}, which needs a newer Foible"
            )),
        }
    }
}

/// Writes what [`SavedReport`] reads, with one move to a line.
pub struct ReportWriter<W> {
    output: W,
    games: usize,
}

/// JSON that is safe to show in a terminal.
fn json(value: &impl Serialize) -> io::Result<String> {
    Ok(printable_json(&serde_json::to_string(value)?))
}

impl<W: Write> ReportWriter<W> {
    pub fn begin(mut output: W, method: &Method) -> io::Result<Self> {
        let keys = json(method)?;
        write!(
            output,
            "{{\"format\":{FORMAT},{},\"games\":[",
            &keys[1..keys.len() - 1]
        )?;
        Ok(Self { output, games: 0 })
    }

    pub fn add(&mut self, game: &GameReview) -> io::Result<()> {
        let head = json(&GameReview {
            moves: Vec::new(),
            ..game.clone()
        })?;
        let moves = game
            .moves
            .iter()
            .map(|mv| Ok(format!("\n  {}", json(mv)?)))
            .collect::<io::Result<Vec<_>>>()?;
        let comma = if self.games == 0 { "" } else { "," };
        self.games += 1;
        write!(
            self.output,
            "{comma}\n{}{}\n]}}",
            head.trim_end_matches("]}"),
            moves.join(",")
        )
    }

    pub fn finish(mut self, errors: &[String]) -> io::Result<W> {
        writeln!(self.output, "\n],\"errors\":{}}}", json(&errors)?)?;
        Ok(self.output)
    }
}
