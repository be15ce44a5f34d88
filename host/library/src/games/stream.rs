//! The games that a command is given: PGN files, standard input, or saved games.

use std::io;
use std::path::{Path, PathBuf};

use foible_chess::pgn::{Census, Reader, Record};
use same_file::Handle;
use shakmaty::Color;

use super::input::{label, open_input, read_games};

type Sides<'a> = Box<dyn Fn(&Record) -> Vec<Color> + 'a>;

/// Refuses to write over what is being read, under any name or as standard input.
pub fn protect<'a>(
    input: &Path,
    outputs: impl IntoIterator<Item = &'a Option<PathBuf>>,
) -> io::Result<()> {
    // Opening a named pipe would wait for its other end.
    let plain_file = |path: &Path| {
        path.is_file()
            .then(|| Handle::from_path(path).ok())
            .flatten()
    };
    let input = if input == "-" {
        Handle::stdin().ok()
    } else {
        plain_file(input)
    };
    for output in outputs.into_iter().flatten() {
        let is_input = input.is_some() && plain_file(output) == input;
        if is_input {
            return Err(io::Error::other(format!(
                "{} is being read; write to another",
                output.display()
            )));
        }
    }
    Ok(())
}

/// Streams the games of several files in which one player has a side.
pub struct GameStream<'a> {
    paths: std::vec::IntoIter<PathBuf>,
    current: Option<(PathBuf, Reader<'static>)>,
    sides: Sides<'a>,
    /// Hears of each game or file that cannot be read.
    complain: &'a dyn Fn(String),
    census: Census,
    read: usize,
    found: usize,
}

impl<'a> GameStream<'a> {
    pub fn new(
        paths: Vec<PathBuf>,
        sides: impl Fn(&Record) -> Vec<Color> + 'a,
        complain: &'a dyn Fn(String),
    ) -> io::Result<Self> {
        // Found out before any work is done on the others.
        paths
            .iter()
            .filter(|path| path.is_dir() || *path != "-" && !path.exists())
            .try_for_each(|path| open_input(path).map(drop))?;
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
    pub fn expect_games_by(&self, name: &str) -> io::Result<()> {
        match (self.read, self.found) {
            (0, _) => Err(io::Error::other("there is no game to read")),
            (_, 0) => Err(io::Error::other(self.census.no_games_by(name))),
            _ => Ok(()),
        }
    }
}

impl Iterator for GameStream<'_> {
    type Item = (Record, Vec<Color>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self
                .current
                .as_mut()
                .and_then(|(path, reader)| Some((reader.next()?, path)))
            {
                None => {
                    let path = self.paths.next()?;
                    self.current = read_games(&path)
                        .map_err(|error| (self.complain)(error.to_string()))
                        .ok()
                        .map(|reader| (path, reader));
                }
                Some((Err(error), path)) => {
                    (self.complain)(format!("{}: left out {error}", label(path)))
                }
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
