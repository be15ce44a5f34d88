//! Gets at the text in a file of games, however it was wrapped.

use std::io;
use std::io::{Cursor, Read};

use serde::Deserialize;

use crate::text::{decode, narrow, read_at_most};

/// JSON cannot be read a game at a time, so it has a limit of its own.
const MAX_JSON_BYTES: usize = 256 << 20;
const PACKINGS: [&str; 4] = [".gz", ".zst", ".bz2", ".zip"];
pub type Input<'a> = Box<dyn Read + Send + 'a>;

/// Whether a file of this name holds PGN, packed or not.
pub fn is_pgn_name(name: &str) -> bool {
    let name = name.to_lowercase();
    let bare = PACKINGS
        .iter()
        .find_map(|packing| name.strip_suffix(packing));
    bare.unwrap_or(&name).ends_with(".pgn") || name.ends_with(".zip")
}

/// The first bytes, and the input with them put back.
pub fn peek(mut input: Input<'_>) -> io::Result<(Vec<u8>, Input<'_>)> {
    let mut start = Vec::new();
    input.by_ref().take(256).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(input))))
}

/// Whether a text that starts so is JSON. PGN may start with a brace too, but then as a comment.
pub fn is_json_object(start: &[u8]) -> bool {
    let after_brace = start
        .trim_ascii_start()
        .strip_prefix(b"{")
        .unwrap_or_default();
    let Some(key) = after_brace.trim_ascii_start().strip_prefix(b"\"") else {
        return false;
    };
    let end = key.iter().position(|&byte| byte == b'"');
    end.is_some_and(|end| key[end + 1..].trim_ascii_start().starts_with(b":"))
}

/// Chess.com's monthly archive, one game of it, or one line of Lichess's export.
#[derive(Deserialize)]
struct ExportedGames {
    #[serde(default)]
    games: Vec<ExportedGames>,
    pgn: Option<String>,
    rules: Option<String>,
}

impl ExportedGames {
    fn write_to(self, text: &mut String) {
        match (self.pgn, self.rules) {
            (Some(pgn), _) => text.extend([&pgn, "\n\n"]),
            // A bughouse game comes without its moves. This has it refused by name.
            (None, Some(rules)) => text.extend([format!("[Variant {rules:?}] *\n\n")]),
            (None, None) => {}
        }
        self.games.into_iter().for_each(|game| game.write_to(text));
    }
}

/// The PGN in an input that may be UTF-16 or JSON.
pub(crate) fn pgn_text(input: Input<'_>) -> io::Result<Input<'_>> {
    let (start, input) = peek(Box::new(narrow(input)))?;
    if !is_json_object(&start) {
        return Ok(input);
    }
    let json = decode(&read_at_most(input, MAX_JSON_BYTES)?);
    let mut text = String::new();
    for export in serde_json::Deserializer::from_str(&json).into_iter::<ExportedGames>() {
        let export = export.map_err(|cause| {
            io::Error::other(format!("it is not JSON that holds games: {cause}"))
        })?;
        export.write_to(&mut text);
    }
    if text.is_empty() {
        return Err(io::Error::other(
            "it is JSON, but has no game with a \"pgn\"",
        ));
    }
    Ok(Box::new(Cursor::new(text)))
}
