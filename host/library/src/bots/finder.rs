//! Finds what a bot file names, on this machine.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foible_chess::openings::{Book, MAX_BOOK_BYTES, MAX_TRAPS_BYTES, Traps};
use foible_chess::pgn::{Reader, is_pgn_name};
use foible_core::file::{BookReader, Finder, Located};
use foible_core::pack::{Pack, Version};
use foible_core::{OwnNetwork, Plugin, Problem};
use foible_maia::MAX_MAIA1_BYTES;

use crate::Host;
use crate::games::unpacked;
use crate::store::read_limited;

fn text(error: impl ToString) -> String {
    error.to_string()
}

fn read(file: &Located, limit: usize) -> Result<Vec<u8>, String> {
    match file {
        Located::Disk(path) => read_limited(path, limit).map_err(text),
        Located::Packed(pack, path) => Ok(pack.file(path).unwrap_or_default().to_vec()),
    }
}

/// Packed or not.
fn games(bytes: Vec<u8>) -> Result<Reader<'static>, String> {
    unpacked(Box::new(Cursor::new(bytes)))
        .and_then(Reader::new)
        .map_err(text)
}

/// Reads PGN if the name says so, and Polyglot otherwise.
fn read_book(file: &Located) -> Result<(Book, Vec<String>), String> {
    let bytes = read(file, MAX_BOOK_BYTES)?;
    match is_pgn_name(&file.to_string()) {
        true => Book::from_games(games(bytes)?).map_err(text),
        false => Ok((Book::from_polyglot(bytes).map_err(text)?, Vec::new())),
    }
}

impl Finder for Host {
    fn script(&self, file_name: &str, text: &str) -> Result<Plugin, Problem> {
        self.plugins.script(file_name, text)
    }

    fn network(&self, file: &Located) -> Result<Arc<OwnNetwork>, String> {
        let label = file.to_string();
        let name = label
            .rsplit(['/', '\\'])
            .next()
            .unwrap_or_default()
            .trim_end_matches(".pb.gz");
        let network = read(file, MAX_MAIA1_BYTES).and_then(|bytes| {
            let content = [name.as_bytes(), b"\n", &bytes].concat();
            self.own_networks
                .get_or_load(&content, || OwnNetwork::read(name, &bytes))
        });
        network.map_err(|cause| format!("the network {label} is refused: {cause}"))
    }

    fn traps(&self, file: &Located) -> Result<Arc<Traps>, String> {
        let bytes = read(file, MAX_TRAPS_BYTES)?;
        let load = || Traps::from_games(games(bytes.clone())?).map_err(text);
        self.trap_files.get_or_load(&bytes, load)
    }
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
