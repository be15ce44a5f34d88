//! Opens files of games, however they were packed.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::thread::JoinHandle;

use foible_chess::pgn::{Input, Reader, peek};
use foible_chess::text::narrow;

/// The files of a zip archive that are read. It may hold a README beside them.
const CONTENTS: [&str; 4] = [".pgn", ".epd", ".fen", ".json"];

/// How a message names a file, where `-` is standard input.
pub fn label(path: &Path) -> String {
    if path == "-" {
        "standard input".to_owned()
    } else {
        path.display().to_string()
    }
}

fn naming(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |cause| {
        io::Error::new(
            cause.kind(),
            format!("cannot read {}: {cause}", label(path)),
        )
    }
}

/// The first bytes of a file or of standard input once it is unpacked, and all of it.
pub fn open_input(path: &Path) -> io::Result<(Vec<u8>, Input<'static>)> {
    let open = || {
        let input: Input = if path == "-" {
            Box::new(io::stdin())
        } else {
            Box::new(File::open(path)?)
        };
        peek(unpacked(input)?)
    };
    open().map_err(naming(path))
}

/// The games in a file, or in standard input for `-`.
pub fn read_games(path: &Path) -> io::Result<Reader<'static>> {
    Reader::new(open_input(path)?.1).map_err(naming(path))
}

/// Unpacks gzip, zstd, bzip2 and zip as it goes, whatever the file is called.
pub fn unpacked(input: Input<'_>) -> io::Result<Input<'_>> {
    let (start, input) = peek(input)?;
    let plain: Input = match start[..] {
        [0x1f, 0x8b, ..] => Box::new(flate2::read::MultiGzDecoder::new(input)),
        // Lichess's database is made by pzstd, which starts with a skippable frame.
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
            Box::new(zstd::Decoder::new(input)?)
        }
        [b'B', b'Z', b'h', b'1'..=b'9', ..] => Box::new(bzip2::read::MultiBzDecoder::new(input)),
        [b'P', b'K', 3, 4, ..] => return unzipped(input),
        _ => input,
    };
    Ok(Box::new(narrow(plain)))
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
