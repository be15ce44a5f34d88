//! Named openings, opening books and repertoires.
//!
//! `data/catalogue.tsv` is Lichess's `chess-openings` data set, which is in the public domain (CC0).

mod book;
mod builder;
mod catalogue;
mod gambits;
mod line;
mod made;
mod names;
mod opening;
mod traps;

pub use book::{Book, BookError, MAX_BOOK_BYTES};
pub use builder::BookBuilder;
pub use catalogue::{CATALOGUE, Catalogue};
pub use line::{OpeningLine, written_games};
pub use made::{CATALOGUE_BOOK, DEFAULT_BOOK};
pub use opening::Opening;
pub use traps::{MAX_TRAPS_BYTES, Traps};
