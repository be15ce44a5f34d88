//! Opens files of games, however they were packed.

use std::fs::File;
use std::io;
use std::path::Path;

use foible_chess::pgn::{Input, Reader, Record, peek};
use foible_chess::text::narrow;
use shakmaty::Color;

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

pub fn sides_of(name: &str, game: &Record) -> Vec<Color> {
    [Color::White, Color::Black]
        .into_iter()
        .filter(|&side| game.is_played_by(side, name))
        .collect()
}

/// Unpacks gzip, zstd, bzip2 and zip as it goes, whatever the file is called.
pub fn unpacked(input: Input<'_>) -> io::Result<Input<'_>> {
    let (start, input) = peek(input)?;
    let plain: Input = match start[..] {
        [0x1f, 0x8b, ..] => Box::new(flate2::read::MultiGzDecoder::new(input)),
        // Lichess's database is made by pzstd, which starts with a skippable frame.
        #[cfg(not(target_family = "wasm"))]
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
            Box::new(zstd::Decoder::new(input)?)
        }
        [b'B', b'Z', b'h', b'1'..=b'9', ..] => Box::new(bzip2::read::MultiBzDecoder::new(input)),
        #[cfg(not(target_family = "wasm"))]
        [b'P', b'K', 3, 4, ..] => return super::unzip::unzipped(input),
        #[cfg(target_family = "wasm")]
        [0x28, 0xb5, 0x2f, 0xfd, ..]
        | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..]
        | [b'P', b'K', 3, 4, ..] => {
            return Err(io::Error::other(
                "it is a zip or zstd archive; unpack it first",
            ));
        }
        _ => input,
    };
    Ok(Box::new(narrow(plain)))
}
