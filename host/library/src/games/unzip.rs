//! The games in a zip archive.

use std::io::{self, Read, Seek, Write};
use std::thread::JoinHandle;

use foible_chess::pgn::Input;
use foible_chess::text::narrow;

/// The files of a zip archive that are read. It may hold a README beside them.
const CONTENTS: [&str; 4] = [".pgn", ".epd", ".fen", ".json"];

/// The files of the archive, one after another.
pub(super) fn unzipped<'a>(mut input: Input<'_>) -> io::Result<Input<'a>> {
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
                io::copy(&mut narrow(entry), &mut writer)?;
                writer.write_all(b"\n\n")?;
            }
        }
        has_games
            .then_some(())
            .ok_or_else(|| io::Error::other("this zip archive holds no .pgn or .epd file"))
    };
    Ok(Box::new(
        reader.chain(Unpacking(Some(std::thread::spawn(unpack)))),
    ))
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
