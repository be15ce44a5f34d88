//! Finds what a bot file names, on this machine.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foible_chess::openings::{Book, MAX_BOOK_BYTES};
use foible_chess::pgn::{Reader, is_pgn_name};
use foible_core::Plugin;
use foible_core::file::{BookReader, Finder, Located};
use foible_core::pack::{Pack, Version};

use crate::Host;
use crate::games::unpacked;
use crate::store::read_limited;

fn text(error: impl ToString) -> String {
    error.to_string()
}

/// Reads PGN, packed or not, if the name says so, and Polyglot otherwise.
fn read_book(file: &Located) -> Result<(Book, Vec<String>), String> {
    let (name, bytes) = match file {
        Located::Disk(path) => (
            path.display().to_string(),
            read_limited(path, MAX_BOOK_BYTES).map_err(text)?,
        ),
        Located::Packed(pack, path) => (path.clone(), pack.file(path).unwrap_or_default().to_vec()),
    };
    if !is_pgn_name(&name) {
        return Ok((Book::from_polyglot(bytes).map_err(text)?, Vec::new()));
    }
    let games = unpacked(Box::new(Cursor::new(bytes))).and_then(Reader::new);
    Book::from_games(games.map_err(text)?).map_err(text)
}

impl Finder for Host {
    fn built_in_plugins(&self) -> Result<&[Plugin], String> {
        self.plugins.built_in().map_err(text)
    }

    fn plugins_in(&self, component: &Located) -> Result<Vec<Plugin>, String> {
        let plugins = match component {
            Located::Disk(path) => self.plugins.in_file(path),
            Located::Packed(pack, path) => self
                .plugins
                .compile(path.as_ref(), pack.file(path).unwrap_or_default()),
        };
        plugins.map_err(text)
    }

    fn installed_pack(&self, name: &str, version: Option<&Version>) -> Result<Arc<Pack>, String> {
        self.pack(name, version).map_err(text)
    }

    fn find_file(&self, path: &Path) -> Option<PathBuf> {
        std::path::absolute(path).ok().filter(|path| path.is_file())
    }

    fn book_reader(&self) -> BookReader {
        read_book
    }
}
