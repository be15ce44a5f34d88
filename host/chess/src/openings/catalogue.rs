//! The catalogue of named openings.

use std::collections::{HashMap, HashSet};
use std::sync::{LazyLock, OnceLock};

use shakmaty::san::SanPlus;
use shakmaty::zobrist::Zobrist64;
use shakmaty::{Chess, Position};

use super::Opening;
use crate::openings::gambits::Gambits;
use crate::{History, key};

pub static CATALOGUE: LazyLock<Catalogue> =
    LazyLock::new(|| Catalogue::parse(include_str!("../../data/catalogue.tsv")));

/// Looked up by position, so that a transposition finds its way back in.
pub struct Catalogue {
    pub openings: Vec<Opening>,
    positions: HashSet<Zobrist64>,
    /// The opening that ends in each position.
    named: HashMap<Zobrist64, usize>,
    gambits: Gambits,
    /// Each opening's name in the form in which names are compared.
    pub(crate) plain_names: OnceLock<Vec<String>>,
}

fn parse_row(row: &'static str) -> Option<Opening> {
    let mut columns = row.split('\t');
    let mut opening = Opening {
        eco: columns.next()?,
        name: columns.next()?,
        moves: Vec::new(),
        keys: Vec::new(),
    };
    let mut position = Chess::default();
    for word in columns
        .next()?
        .split(' ')
        .filter(|word| !word.ends_with('.'))
    {
        let mv = word.parse::<SanPlus>().ok()?.san.to_move(&position).ok()?;
        position.play_unchecked(mv);
        opening.moves.push(mv);
        opening.keys.push(key(&position));
    }
    Some(opening)
}

impl Catalogue {
    fn parse(table: &'static str) -> Self {
        let rows = table
            .lines()
            .skip(1)
            .map(|row| parse_row(row).expect("the embedded table is tested"));
        let openings: Vec<Opening> = rows.collect();
        let positions = openings
            .iter()
            .flat_map(|opening| opening.keys.iter().copied())
            .collect();
        let named = openings
            .iter()
            .enumerate()
            .filter_map(|(index, opening)| Some((*opening.keys.last()?, index)));
        Self {
            positions,
            named: named.collect(),
            gambits: Gambits::find(&openings),
            plain_names: OnceLock::new(),
            openings,
        }
    }

    /// Whether any named line passes through this position.
    pub fn contains(&self, position: &Chess) -> bool {
        self.positions.contains(&key(position))
    }

    /// The last named position that a game has reached.
    pub fn opening_of(&self, history: &History) -> Option<&Opening> {
        let index = (0..=history.plies())
            .rev()
            .find_map(|ply| self.named.get(&key(history.position_after(ply))))?;
        Some(&self.openings[*index])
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
            let mv = word
                .parse::<SanPlus>()
                .unwrap()
                .san
                .to_move(&position)
                .unwrap();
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
