//! Named openings, opening books and repertoires.
//!
//! `data/catalogue.tsv` is Lichess's `chess-openings` data set, which is in the public domain (CC0).

mod book;
mod builder;
mod catalogue;
mod gambits;
mod line;
mod names;

pub use book::{Book, BookError, CATALOGUE_BOOK, DEFAULT_BOOK, MAX_BOOK_BYTES};
pub use builder::BookBuilder;
pub use catalogue::{CATALOGUE, Catalogue, Opening};
pub use foible_pgn::is_pgn_name;
pub use line::Line;
