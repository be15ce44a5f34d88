//! Gets at the text in a file of games, however it was packed or wrapped.

use std::io::{self, Cursor, Read, Seek, Write};
use std::thread::JoinHandle;

use serde::Deserialize;

/// JSON cannot be read a game at a time, so it has a limit of its own.
const MAX_JSON_BYTES: usize = 256 << 20;
const PACKINGS: [&str; 4] = [".gz", ".zst", ".bz2", ".zip"];
/// The files of a zip archive that are read. It may hold a README beside them.
const CONTENTS: [&str; 4] = [".pgn", ".epd", ".fen", ".json"];

pub(crate) type Input<'a> = Box<dyn Read + Send + 'a>;

/// Whether a file of this name holds PGN, packed or not.
pub fn is_pgn_name(name: &str) -> bool {
    let name = name.to_lowercase();
    let bare = PACKINGS.iter().find_map(|packing| name.strip_suffix(packing));
    bare.unwrap_or(&name).ends_with(".pgn") || name.ends_with(".zip")
}

/// The first bytes, and the input with them put back.
///
/// # Errors
///
/// When the input cannot be read.
pub fn peek(mut input: Input<'_>) -> io::Result<(Vec<u8>, Input<'_>)> {
    let mut start = Vec::new();
    input.by_ref().take(256).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(input))))
}

/// Unpacks gzip, zstd, bzip2 and zip as it goes, whatever the file is called.
///
/// # Errors
///
/// When the input cannot be read.
pub fn unpacked(input: Input<'_>) -> io::Result<Input<'_>> {
    let (start, input) = peek(input)?;
    let plain: Input = match start[..] {
        [0x1f, 0x8b, ..] => Box::new(flate2::read::MultiGzDecoder::new(input)),
        // Lichess's database is made by pzstd, which starts with a skippable frame.
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Box::new(zstd::Decoder::new(input)?),
        [b'B', b'Z', b'h', b'1'..=b'9', ..] => Box::new(bzip2::read::MultiBzDecoder::new(input)),
        [b'P', b'K', 3, 4, ..] => return unzipped(input),
        _ => input,
    };
    Ok(Box::new(foible_text::narrow(plain)))
}

/// The files of the archive, one after another.
fn unzipped<'a>(mut input: Input<'_>) -> io::Result<Input<'a>> {
    // A zip's table of contents is at its end, and the input may be a pipe.
    let mut spool = tempfile::tempfile()?;
    io::copy(&mut input, &mut spool)?;
    spool.rewind()?;
    let mut archive = zip::ZipArchive::new(spool)?;

    // An open entry borrows its archive, so a thread holds both.
    let (reader, mut writer) = io::pipe()?;
    let unpack = move || {
        let mut has_games = false;
        for index in 0..archive.len() {
            let entry = archive.by_index(index)?;
            let name = String::from_utf8_lossy(entry.name_raw()).to_lowercase();
            if CONTENTS.iter().any(|kind| name.ends_with(kind)) && !name.starts_with("__macosx/") {
                has_games = true;
                io::copy(&mut foible_text::narrow(entry), &mut writer)?;
                writer.write_all(b"\n\n")?;
            }
        }
        has_games.then_some(()).ok_or_else(|| io::Error::other("this zip archive holds no .pgn or .epd file"))
    };
    Ok(Box::new(reader.chain(Unpacking(Some(std::thread::spawn(unpack))))))
}

/// Reads as empty, or as the error that ended the thread.
struct Unpacking(Option<JoinHandle<io::Result<()>>>);

impl Read for Unpacking {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        match self.0.take().map(JoinHandle::join) {
            Some(Ok(result)) => result.map(|()| 0),
            Some(Err(_)) => Err(io::Error::other("the zip archive is damaged")),
            None => Ok(0),
        }
    }
}

/// Whether a text that starts so is JSON. PGN may start with a brace too, but then as a comment.
pub fn is_json_object(start: &[u8]) -> bool {
    let after_brace = start.trim_ascii_start().strip_prefix(b"{").unwrap_or_default();
    let Some(key) = after_brace.trim_ascii_start().strip_prefix(b"\"") else { return false };
    let end = key.iter().position(|&byte| byte == b'"');
    end.is_some_and(|end| key[end + 1..].trim_ascii_start().starts_with(b":"))
}

/// Chess.com's monthly archive, one game of it, or one line of Lichess's export.
#[derive(Deserialize)]
struct Export {
    #[serde(default)]
    games: Vec<Export>,
    pgn: Option<String>,
    rules: Option<String>,
}

impl Export {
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

/// The PGN in an input that is packed, or JSON, or both.
pub(crate) fn pgn_text(input: Input<'_>) -> io::Result<Input<'_>> {
    let (start, input) = peek(unpacked(input)?)?;
    if !is_json_object(&start) {
        return Ok(input);
    }
    let json = foible_text::decode(&foible_text::read_at_most(input, MAX_JSON_BYTES)?);
    let mut text = String::new();
    for export in serde_json::Deserializer::from_str(&json).into_iter::<Export>() {
        let export = export.map_err(|cause| io::Error::other(format!("it is not JSON that holds games: {cause}")))?;
        export.write_to(&mut text);
    }
    if text.is_empty() {
        return Err(io::Error::other("it is JSON, but has no game with a \"pgn\""));
    }
    Ok(Box::new(Cursor::new(text)))
}
