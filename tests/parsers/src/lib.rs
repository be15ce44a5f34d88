//! What must hold for each of our parsers on any input. `./x fuzz` and the property tests share it.

mod binary;
mod bots;
mod protocols;

use std::io::Write;
use std::path::Path;

pub struct Parser {
    pub name: &'static str,
    /// Whether the input is accepted. It panics if the parser, or what that gives, is at fault.
    pub read: fn(&[u8]) -> bool,
    /// Inputs that it accepts.
    pub samples: fn() -> Vec<Vec<u8>>,
}

pub static PARSERS: [Parser; 8] = [
    protocols::UCI_COMMANDS,
    protocols::UCI_REPLIES,
    protocols::PGN,
    bots::BOT_FILES,
    bots::BLUNDERMIND,
    binary::PACKS,
    binary::POLYGLOT,
    binary::NETWORKS,
];

fn in_repository(path: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(path)
}

fn files_in(folder: &str) -> Vec<Vec<u8>> {
    let mut paths: Vec<_> = in_repository(folder)
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file())
        .collect();
    paths.sort();
    paths
        .iter()
        .map(|path| std::fs::read(path).unwrap())
        .collect()
}

/// Random changes to a packed file would hardly ever get past its checksum.
fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    packer
        .write_all(bytes)
        .and_then(|()| packer.finish())
        .unwrap()
}

/// A refusal says something, and quotes no control codes from the input.
fn refused(error: impl ToString) -> bool {
    let message = error.to_string();
    assert!(
        !message.is_empty() && !message.contains(|c: char| c.is_control() && c != '\n'),
        "{message:?}"
    );
    false
}
