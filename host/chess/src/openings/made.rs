//! Books that are made on the spot: the built-in ones, and those from PGN.

use std::sync::LazyLock;

use shakmaty::Chess;

use super::{Book, BookBuilder, BookError, CATALOGUE, MAX_BOOK_BYTES};
use crate::History;
use crate::pgn::Reader;

/// A PGN file that a bot names is read to this move.
const PGN_DEPTH: u32 = 40;

/// A few dozen main lines.
pub static DEFAULT_BOOK: LazyLock<Book> = LazyLock::new(|| {
    let mut builder = BookBuilder::new(PGN_DEPTH);
    for row in include_str!("../../data/default-book.tsv").lines().skip(1) {
        let parse = |(weight, moves): (&str, &str)| {
            weight
                .parse()
                .ok()
                .zip(History::default().with_moves(moves).ok())
        };
        let (weight, game) = row
            .split_once('\t')
            .and_then(parse)
            .expect("the embedded table is tested");
        builder.add_line(&Chess::default(), game.moves(), weight);
    }
    builder.finish(1)
});

/// Every named line but the traps, weighted by how many lines share a move.
pub static CATALOGUE_BOOK: LazyLock<Book> = LazyLock::new(|| {
    let mut builder = BookBuilder::new(PGN_DEPTH);
    let sound = CATALOGUE.openings.iter().filter(|opening| {
        !["Mate", "Trap"]
            .iter()
            .any(|word| opening.name.contains(word))
    });
    sound.for_each(|opening| builder.add_line(&Chess::default(), &opening.moves, 1));
    // Every first move has a name, so the rare ones must go.
    builder.without_moves_rarer_than(0.1).finish(1)
});

impl Book {
    /// Also gives a message for each game that was left out. Fails if no move is left.
    pub fn from_games(games: Reader) -> Result<(Self, Vec<String>), BookError> {
        let (mut builder, mut skipped) = (BookBuilder::new(PGN_DEPTH), Vec::new());
        for game in games.at_most(MAX_BOOK_BYTES) {
            match game {
                Ok(game) => builder.add_game(&game, None),
                Err(error) => skipped.push(error.to_string()),
            }
        }
        match builder.finish(1) {
            book if book.is_empty() => Err(BookError(
                skipped
                    .into_iter()
                    .next()
                    .unwrap_or("it holds no game".to_owned()),
            )),
            book => Ok((book, skipped)),
        }
    }
}
