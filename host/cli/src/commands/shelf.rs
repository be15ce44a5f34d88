//! The games that a command is given: a PGN file, standard input, or a saved game.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use foible_game::Archive;
use foible_pgn::{Census, Reader, Record};
use foible_store::Home;
use same_file::Handle;
use shakmaty::Color;

pub(crate) type Input = Box<dyn Read + Send>;

type Sides<'a> = Box<dyn Fn(&Record) -> Vec<Color> + 'a>;

/// A file by that name, or else the saved game with that number or id.
pub(crate) fn locate(home: &Home, given: &Path) -> PathBuf {
    let saved = given.to_str().filter(|_| !given.exists()).and_then(|wanted| Archive::in_home(home).find(wanted));
    saved.map_or_else(|| given.to_owned(), |saved| saved.path)
}

pub(crate) fn label(path: &Path) -> String {
    if path == "-" { "standard input".to_owned() } else { path.display().to_string() }
}

/// The first bytes of a file or of standard input once it is unpacked, and all of it.
pub(crate) fn open(path: &Path) -> Result<(Vec<u8>, Input)> {
    let open = || -> io::Result<(Vec<u8>, Input)> {
        let input: Input = if path == "-" { Box::new(io::stdin()) } else { Box::new(std::fs::File::open(path)?) };
        foible_pgn::peek(foible_pgn::unpacked(input)?)
    };
    open().with_context(|| format!("cannot read {}", label(path)))
}

/// Refuses to write over what is being read, under any name or as standard input.
pub(crate) fn protect<'a>(input: &Path, outputs: impl IntoIterator<Item = &'a Option<PathBuf>>) -> Result<()> {
    // Opening a named pipe would wait for its other end.
    let plain_file = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let input = if input == "-" { Handle::stdin().ok() } else { plain_file(input) };
    for output in outputs.into_iter().flatten() {
        let is_input = input.is_some() && plain_file(output) == input;
        ensure!(!is_input, "{} is being read; write to another", output.display());
    }
    Ok(())
}

pub(crate) fn sides_of(name: &str, game: &Record) -> Vec<Color> {
    [Color::White, Color::Black].into_iter().filter(|&side| game.is_played_by(side, name)).collect()
}

/// Streams the games of several files in which one player has a side.
pub(crate) struct Shelf<'a> {
    paths: std::vec::IntoIter<PathBuf>,
    current: Option<(PathBuf, Reader<'static>)>,
    sides: Sides<'a>,
    /// Hears of each game or file that cannot be read.
    complain: &'a dyn Fn(String),
    census: Census,
    read: usize,
    found: usize,
}

impl<'a> Shelf<'a> {
    pub(crate) fn new(
        paths: Vec<PathBuf>,
        sides: impl Fn(&Record) -> Vec<Color> + 'a,
        complain: &'a dyn Fn(String),
    ) -> Result<Self> {
        // Found out before any work is done on the others.
        paths
            .iter()
            .filter(|path| path.is_dir() || *path != "-" && !path.exists())
            .try_for_each(|path| open(path).map(drop))?;
        Ok(Self {
            paths: paths.into_iter(),
            current: None,
            sides: Box::new(sides),
            complain,
            census: Census::default(),
            read: 0,
            found: 0,
        })
    }

    /// Once it has been read to the end.
    pub(crate) fn expect_games_by(&self, name: &str) -> Result<()> {
        match (self.read, self.found) {
            (0, _) => bail!("there is no game to read"),
            (_, 0) => bail!(self.census.no_games_by(name)),
            _ => Ok(()),
        }
    }
}

impl Iterator for Shelf<'_> {
    type Item = (Record, Vec<Color>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.current.as_mut().and_then(|(path, reader)| Some((reader.next()?, path))) {
                None => {
                    let path = self.paths.next()?;
                    self.current = Reader::open(&path)
                        .map_err(|error| (self.complain)(error.to_string()))
                        .ok()
                        .map(|reader| (path, reader));
                }
                Some((Err(error), path)) => (self.complain)(format!("{}: left out {error}", label(path))),
                Some((Ok(game), _)) => {
                    self.read += 1;
                    self.census.count(&game);
                    let sides = (self.sides)(&game);
                    if !sides.is_empty() {
                        self.found += 1;
                        return Some((game, sides));
                    }
                }
            }
        }
    }
}
