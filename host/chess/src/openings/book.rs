//! Opening books, held in Polyglot's format whatever they were made from.

use shakmaty::zobrist::Zobrist64;
use shakmaty::{Chess, EnPassantMode, Move, Position};

use crate::History;

pub const MAX_BOOK_BYTES: usize = 256 << 20;
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BookError(pub(super) String);

/// Key, move, weight and four unused bytes, all big-endian.
pub(crate) type Entry = [u8; 16];

/// Entries in the order of their keys.
#[derive(Debug)]
pub struct Book(pub(crate) Vec<u8>);

pub(crate) fn polyglot_key(position: &Chess) -> u64 {
    position
        .zobrist_hash::<Zobrist64>(EnPassantMode::PseudoLegal)
        .0
}

/// Castling is the king's move onto its rook, which is also how shakmaty holds it.
pub(crate) fn polyglot_move(mv: Move) -> u16 {
    let promotion = mv.promotion().map_or(0, |role| role as u16 - 1);
    promotion << 12 | u16::from(mv.from().unwrap_or(mv.to())) << 6 | u16::from(mv.to())
}

fn key_of(entry: &Entry) -> u64 {
    u64::from_be_bytes(std::array::from_fn(|index| entry[index]))
}

impl Book {
    pub fn from_polyglot(bytes: Vec<u8>) -> Result<Self, BookError> {
        let cause = match bytes.as_chunks() {
            ([], []) => "it is empty",
            (_, [_, ..]) => {
                "it is not a Polyglot book, or is cut short: its size is not a multiple of 16"
            }
            (entries, _) if !entries.is_sorted_by_key(key_of) => {
                "it is not a Polyglot book: its keys are out of order"
            }
            _ => return Ok(Self(bytes)),
        };
        Err(BookError(cause.to_owned()))
    }

    pub fn as_polyglot(&self) -> &[u8] {
        &self.0
    }

    /// The number of moves in it.
    pub fn len(&self) -> usize {
        self.0.len() / size_of::<Entry>()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The legal moves that have any weight here, in the order of their UCI spelling.
    pub fn moves(&self, history: &History) -> Vec<(Move, f64)> {
        let (entries, key) = (self.0.as_chunks().0, polyglot_key(history.position()));
        let from_key = &entries[entries.partition_point(|entry| key_of(entry) < key)..];
        let here = &from_key[..from_key.partition_point(|entry| key_of(entry) == key)];
        let weight = |mv: Move| {
            let entries = here
                .iter()
                .filter(|entry| entry[8..10] == polyglot_move(mv).to_be_bytes());
            entries
                .map(|entry| f64::from(u16::from_be_bytes([entry[10], entry[11]])))
                .sum::<f64>()
        };
        history
            .legal_moves()
            .into_iter()
            .map(|mv| (mv, weight(mv)))
            .filter(|&(_, weight)| weight > 0.0)
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::openings::{CATALOGUE_BOOK, DEFAULT_BOOK};
    use crate::pgn::Reader;

    fn spelt(book: &Book, moves: &str) -> Vec<(String, f64)> {
        let history = History::default().with_moves(moves).unwrap();
        book.moves(&history)
            .into_iter()
            .map(|(mv, weight)| (crate::uci(mv).to_string(), weight))
            .collect()
    }

    #[test]
    fn keys_are_polyglots_own() {
        let key = |moves| polyglot_key(History::default().with_moves(moves).unwrap().position());
        assert_eq!(
            [key(""), key("e4 d5 e5 f5")],
            [0x463b_9618_1691_fc9c, 0x22a4_8b5a_8e47_ff78]
        );
    }

    #[test]
    fn a_pgn_book_counts_games_follows_variations_and_names_what_it_skips() {
        let pgn = "1. e4 e5 (1... c5 2. Nf3) * 1. e4 e5 * 1. d4 * 1. c4 Ke7 *";
        let (book, skipped) = Book::from_games(Reader::new(pgn.as_bytes()).unwrap()).unwrap();
        assert_eq!(
            spelt(&book, ""),
            [("d2d4".to_owned(), 1.0), ("e2e4".to_owned(), 2.0)]
        );
        assert_eq!(spelt(&book, "e4 c5"), [("g1f3".to_owned(), 1.0)]);
        assert!(skipped[0].starts_with("game 4"));
    }

    #[test]
    fn damage_is_refused() {
        let whole = DEFAULT_BOOK.as_polyglot();
        for bytes in [
            &[][..],
            &whole[..100],
            &[&whole[160..], &whole[..160]].concat(),
        ] {
            assert!(Book::from_polyglot(bytes.to_vec()).is_err());
        }
        assert!(
            Book::from_polyglot(whole.to_vec()).is_ok()
                && Book::from_games(Reader::new(whole).unwrap()).is_err()
        );
    }

    #[test]
    fn the_built_in_books_offer_only_serious_first_moves() {
        for book in [&*DEFAULT_BOOK, &*CATALOGUE_BOOK] {
            let first = spelt(book, "");
            assert!(
                first.len() >= 2
                    && first
                        .iter()
                        .all(|(mv, _)| "e2e4 d2d4 c2c4 g1f3".contains(mv)),
                "{first:?}"
            );
        }
    }
}
