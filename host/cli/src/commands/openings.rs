//! `foible openings` and `foible book`

use std::cell::RefCell;
use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use foible::chess::openings::{BookBuilder, CATALOGUE, Opening};
use foible::chess::pgn::Record;
use foible::library::games::{GameStream, protect, sides_of};
use foible::library::store::write_atomically;
use foible::text::printable;
use serde::Serialize;
use shakmaty::Color;

use crate::output::Output;
use crate::view::table::TextTable;

#[derive(clap::Args)]
pub(crate) struct OpeningsArgs {
    /// A name or an ECO code, for the lines that it stands for in a repertoire; or any words of a name [default: every family]
    name: Vec<String>,
}

#[derive(Serialize)]
struct ListedOpening {
    eco: &'static str,
    name: &'static str,
    moves: String,
}

#[derive(Serialize)]
struct WrittenBook {
    path: String,
    games: usize,
    moves: usize,
}

fn moves(opening: &Opening) -> String {
    let mut record = Record::default();
    opening.moves.iter().for_each(|&mv| record.history.play(mv));
    record
        .movetext()
        .replace('\n', " ")
        .trim_end_matches([' ', '*'])
        .to_owned()
}

pub(crate) fn list(args: OpeningsArgs, out: &mut Output) -> Result<()> {
    let name = args.name.join(" ");
    let found = if name.is_empty() {
        let mut families: Vec<_> = CATALOGUE
            .openings
            .iter()
            .filter(|opening| !opening.name.contains([':', ',']))
            .collect();
        families.sort_by_key(|opening| (opening.name, opening.moves.len()));
        families.dedup_by_key(|opening| opening.name);
        families
    } else {
        let is_code = name.as_bytes().get(1).is_some_and(u8::is_ascii_digit);
        if is_code {
            CATALOGUE.by_eco(&name)
        } else {
            let by_words = |unknown| {
                Some(CATALOGUE.with_words(&name))
                    .filter(|found| !found.is_empty())
                    .ok_or(unknown)
            };
            CATALOGUE.by_name(&name).or_else(by_words)
        }
        .map_err(|message| anyhow!(message))?
    };
    let mut table = TextTable::default();
    found
        .iter()
        .for_each(|opening| table.row([opening.eco, opening.name, &moves(opening)]));
    let entry = |opening: &&Opening| ListedOpening {
        eco: opening.eco,
        name: opening.name,
        moves: moves(opening),
    };
    Ok(out.result(&found.iter().map(entry).collect::<Vec<_>>(), table)?)
}

#[derive(clap::Args)]
pub(crate) struct BookArgs {
    /// PGN files, or - for standard input
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// The Polyglot book to write
    #[arg(short, long, value_name = "FILE.bin")]
    output: PathBuf,
    /// The last move to take from each game
    #[arg(long, default_value_t = 20)]
    depth: u32,
    /// Leave out the moves that were played less often
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_games: u32,
    /// Take only this player's moves
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
}

pub(crate) fn make_book(args: BookArgs, out: &mut Output) -> Result<()> {
    let is_polyglot = args
        .output
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("bin"));
    ensure!(
        is_polyglot,
        "a book's name must end in .bin, so that bots can tell it from PGN"
    );
    args.games
        .iter()
        .try_for_each(|games| protect(games, [&Some(args.output.clone())]))?;
    let (mut builder, mut games, out) = (BookBuilder::new(args.depth), 0, RefCell::new(out));
    let complain = |remark: String| out.borrow_mut().notices([remark]);
    let sides = |game: &Record| {
        args.player
            .as_ref()
            .map_or(Color::ALL.into(), |name| sides_of(name, game))
    };
    let mut stream = GameStream::new(args.games.clone(), sides, &complain)?;
    for (game, sides) in stream.by_ref() {
        builder.add_game(&game, (sides.len() == 1).then(|| sides[0]));
        games += 1;
    }
    stream.expect_games_by(args.player.as_deref().unwrap_or_default())?;
    let book = builder.finish(args.min_games);
    ensure!(
        !book.is_empty(),
        "no move is left; lower --min-games or raise --depth"
    );
    write_atomically(&args.output, book.as_polyglot())?;
    let (path, moves) = (args.output.display().to_string(), book.len());
    let text = format!(
        "{} holds {moves} moves from {games} games",
        printable(&path)
    );
    Ok(out
        .borrow()
        .result(&WrittenBook { path, games, moves }, text)?)
}
