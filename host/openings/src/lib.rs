//! The catalogue of named openings.
//!
//! `data/catalogue.tsv` is Lichess's `chess-openings` data set, which is in the public domain (CC0).

mod gambits;

use std::collections::HashSet;
use std::sync::LazyLock;

use shakmaty::san::SanPlus;
use shakmaty::zobrist::Zobrist64;
use shakmaty::{Chess, EnPassantMode, Position};

use crate::gambits::Gambits;

pub static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| Catalogue::parse(include_str!("../data/catalogue.tsv")));

/// Looked up by position, so that a transposition finds its way back in.
pub struct Catalogue {
    positions: HashSet<Zobrist64>,
    gambits: Gambits,
}

struct Opening {
    name: &'static str,
    /// The position after each ply.
    keys: Vec<Zobrist64>,
}

fn key(position: &Chess) -> Zobrist64 {
    position.zobrist_hash(EnPassantMode::Legal)
}

fn parse_row(row: &'static str) -> Option<Opening> {
    let mut columns = row.split('\t').skip(1);
    let (name, movetext) = (columns.next()?, columns.next()?);
    let mut position = Chess::default();
    let keys = movetext.split(' ').filter(|word| !word.ends_with('.')).map(|word| {
        position.play_unchecked(word.parse::<SanPlus>().ok()?.san.to_move(&position).ok()?);
        Some(key(&position))
    });
    Some(Opening { name, keys: keys.collect::<Option<_>>()? })
}

impl Catalogue {
    fn parse(table: &'static str) -> Self {
        let rows = table.lines().skip(1).map(|row| parse_row(row).expect("the embedded table is tested"));
        let openings: Vec<Opening> = rows.collect();
        let positions = openings.iter().flat_map(|opening| opening.keys.iter().copied()).collect();
        Self { positions, gambits: Gambits::find(&openings) }
    }

    /// Whether any named line passes through this position.
    pub fn contains(&self, position: &Chess) -> bool {
        self.positions.contains(&key(position))
    }

    /// How much the side that has just moved is playing a named gambit of its own: 1 for the offer
    /// itself, 1 / (1 + n) when the offer is n moves away, 0.5 after it, and otherwise 0.
    pub fn gambit(&self, position: &Chess) -> f64 {
        self.gambits.nearness(key(position))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(moves: &str) -> Chess {
        moves.split(' ').fold(Chess::default(), |position, word| {
            let mv = word.parse::<SanPlus>().unwrap().san.to_move(&position).unwrap();
            position.play(mv).unwrap()
        })
    }

    #[test]
    fn a_transposition_is_found() {
        assert!(CATALOGUE.contains(&after("Nf3 Nc6 e4 e5 Bb5")));
        assert!(!CATALOGUE.contains(&after("a3 h6 Ra2")));
    }

    #[test]
    fn a_gambit_belongs_to_the_side_that_offers_it() {
        for (moves, expected) in [
            ("e4 e5 f4", 1.0),
            ("e4 e5 Nf3 Nc6 Bc4 Bc5 b4", 1.0),
            ("d4 Nf6 c4 c5 d5 b5", 1.0),
            ("e4 e5 f4 d5", 1.0),
            ("e4 e5 Nf3 Nc6 Bc4", 0.5),
            ("e4 e5 Nf3 Nc6 Bc4 Bc5 b4 Bxb4 c3", 0.5),
            ("e4 e5 Nf3 Nc6 Bc4 Bc5 b4 Bb6", 0.0),
            ("a3 h6 Ra2", 0.0),
        ] {
            assert_eq!(CATALOGUE.gambit(&after(moves)), expected, "{moves}");
        }
    }
}
