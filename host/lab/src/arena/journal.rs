//! An event's PGN file, which is also all that it takes to resume it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io;
use std::io::{BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};

use foible_chess::pgn::{Reader, Record};
use foible_core::Seed;

use super::standings::number_of;
use crate::arena::{ArenaError, Standings, Tournament};

pub(crate) const EVENT: &str = "Foible arena";
const RUN: &str = "ArenaRun";
/// How many games the whole run had when this one was played.
const TOTAL: &str = "ArenaGames";
const SEED: &str = "ArenaSeed";
const SOFTWARE: &str = "ArenaSoftware";

/// None if another run has it. Anyone may still read it.
fn open_alone(path: &Path) -> io::Result<Option<File>> {
    let mut options = File::options();
    // Windows cannot shorten a file that is open for appending.
    options.read(true).write(true).create(true).truncate(false);
    // There a lock would keep readers out too.
    #[cfg(windows)]
    {
        const SHARE_READING: u32 = 1;
        const SHARING_VIOLATION: i32 = 32;
        std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, SHARE_READING);
        match options.open(path) {
            Err(error) if error.raw_os_error() == Some(SHARING_VIOLATION) => Ok(None),
            opened => opened.map(Some),
        }
    }
    #[cfg(not(windows))]
    {
        let file = options.open(path)?;
        Ok(file.try_lock().is_ok().then_some(file))
    }
}

/// Refuses a game that other software played than the rest of the run.
fn expect_software(game: &Record, expected: &str, path: &Path) -> Result<(), ArenaError> {
    match software_of(game) {
        found if found == expected => Ok(()),
        found => Err(failure(path)(format!(
            "its games were played by {found}, not by {expected}; their results cannot be mixed"
        ))),
    }
}

fn software_of(game: &Record) -> &str {
    game.tag(SOFTWARE).unwrap_or("Foible 0.1.0")
}

fn failure<E: ToString>(path: &Path) -> impl Fn(E) -> ArenaError {
    move |cause| ArenaError::File {
        path: path.to_owned(),
        cause: cause.to_string(),
    }
}

/// How many bytes hold whole games. A kill can leave part of one after them.
fn whole_length(file: &mut File) -> io::Result<u64> {
    file.rewind()?;
    let (mut lines, mut line) = (BufReader::new(&*file), Vec::new());
    let (mut read, mut whole, mut after_moves) = (0, 0, false);
    while lines.read_until(b'\n', &mut line)? > 0 {
        read += line.len() as u64;
        let text = line.trim_ascii();
        let has_result = ["1-0", "0-1", "1/2-1/2"]
            .iter()
            .any(|result| text.ends_with(result.as_bytes()));
        let is_tag = text.starts_with(b"[") && !text.starts_with(b"[%");
        after_moves = has_result && !is_tag || after_moves && text.is_empty();
        if after_moves {
            whole = read;
        }
        line.clear();
    }
    file.rewind().map(|()| whole)
}

fn whole_games<'a>(
    file: &'a mut File,
    path: &'a Path,
) -> Result<impl Iterator<Item = Result<Record, ArenaError>>, ArenaError> {
    let length = whole_length(file).map_err(failure(path))?;
    Ok(Reader::new(file.take(length))
        .map_err(failure(path))?
        .map(|game| game.map_err(failure(path))))
}

/// An editor or a kill may have taken it off.
fn end_with_blank_line(file: &mut File, length: u64) -> io::Result<()> {
    let mut end = Vec::new();
    file.seek(io::SeekFrom::Start(length.saturating_sub(2)))?;
    file.read_to_end(&mut end)?;
    let present = if length == 0 {
        2
    } else {
        end.iter().rev().take_while(|&&byte| byte == b'\n').count()
    };
    file.write_all(&b"\n\n"[present..])
}

pub struct Merged {
    /// As PGN, by number.
    pub games: BTreeMap<usize, String>,
    pub standings: Standings,
    /// How many of the run's games are in none of the files.
    pub missing: usize,
}

pub struct Journal {
    file: File,
    path: PathBuf,
    /// The tags that tie a game to its run.
    stamp: [(&'static str, String); 4],
    /// The games that the file held already.
    pub done: BTreeSet<usize>,
}

impl Journal {
    /// The seed of the run in a file, if there is one.
    pub fn seed_in(path: &Path) -> Option<Seed> {
        Reader::new(File::open(path).ok()?)
            .ok()?
            .next()?
            .ok()?
            .tag(SEED)?
            .parse()
            .ok()
            .map(Seed)
    }

    /// Opens or makes the file, and adds the games in it to `standings`.
    /// Fails when it holds anything but games of this event, or is in use. It is then left as it was.
    pub async fn open(
        path: &Path,
        event: &Tournament,
        standings: &mut Standings,
    ) -> Result<Self, ArenaError> {
        let software = event.software().await?;
        let mut file = open_alone(path)
            .map_err(failure(path))?
            .ok_or_else(|| failure(path)("another run is writing to it"))?;
        let foreign = || {
            failure(path)(
                "it holds something other than this run; give the same bots and flags to resume it, or name another file",
            )
        };
        let (run, mut done) = (event.fingerprint(), BTreeSet::new());
        for game in whole_games(&mut file, path)? {
            let game = game?;
            game.tag(RUN)
                .map_or(Ok(()), |_| expect_software(&game, &software, path))?;
            let number = number_of(&game)
                .filter(|_| game.tag(RUN) == Some(&run))
                .ok_or_else(foreign)?;
            if done.insert(number) {
                standings.add(&game);
            }
        }

        let (length, opening, mut rest) = (
            whole_length(&mut file).map_err(failure(path))?,
            format!("[Event \"{EVENT}\"]"),
            Vec::new(),
        );
        file.seek(io::SeekFrom::Start(length))
            .and_then(|_| (&file).take(opening.len() as u64).read_to_end(&mut rest))
            .map_err(failure(path))?;
        if !opening.as_bytes().starts_with(&rest) {
            return Err(foreign());
        }
        file.set_len(length)
            .and_then(|()| end_with_blank_line(&mut file, length))
            .map_err(failure(path))?;
        let total = event.games().count().to_string();
        let stamp = [
            (SEED, event.seed.to_string()),
            (RUN, run),
            (TOTAL, total),
            (SOFTWARE, software),
        ];
        Ok(Self {
            file,
            path: path.to_owned(),
            stamp,
            done,
        })
    }

    /// Fails when the file cannot be written. Resuming drops any part of the game that was.
    pub fn append(&mut self, mut game: Record) -> Result<(), ArenaError> {
        self.stamp
            .iter()
            .for_each(|(name, value)| game.set(name, value));
        self.file
            .write_all(game.to_string().as_bytes())
            .map_err(failure(&self.path))
    }
}

/// The games in the files of one run's shards, each once and by number.
/// Fails when a file cannot be read, or belongs to another run.
pub fn merge(paths: &[PathBuf]) -> Result<Merged, ArenaError> {
    let (mut games, mut run, mut software, mut total) = (BTreeMap::new(), None, None, 0);
    for path in paths {
        let mut file = File::open(path).map_err(failure(path))?;
        for game in whole_games(&mut file, path)? {
            let game = game?;
            let (number, stamp) = number_of(&game)
                .zip(game.tag(RUN))
                .ok_or_else(|| failure(path)("it is not from `foible arena`"))?;
            expect_software(
                &game,
                software.get_or_insert_with(|| software_of(&game).to_owned()),
                path,
            )?;
            if run.get_or_insert_with(|| stamp.to_owned()) != stamp {
                return Err(failure(path)(
                    "it is from another run; shards need the same bots, flags and --seed",
                ));
            }
            total = total.max(
                game.tag(TOTAL)
                    .and_then(|total| total.parse::<usize>().ok())
                    .unwrap_or(0),
            );
            games.insert(number, game.to_string());
        }
    }
    let mut standings = Standings::default();
    let parsed = games
        .values()
        .flat_map(|text| Reader::new(text.as_bytes()).into_iter().flatten().flatten());
    parsed.for_each(|game| standings.add(&game));
    Ok(Merged {
        missing: total.saturating_sub(games.len()),
        games,
        standings,
    })
}
