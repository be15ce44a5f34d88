//! Who offers each gambit, and when.
//!
//! A name alone does not say: the "Queen's Gambit Declined" is no gambit for Black. The offer is
//! taken to be the last move of the shortest line that bears the gambit's name.

use std::collections::HashMap;

use shakmaty::zobrist::Zobrist64;

use crate::openings::Opening;

const AFTER_THE_OFFER: f64 = 0.5;

pub(crate) struct Gambits(HashMap<Zobrist64, f64>);

/// Each gambit that a name mentions, as the name up to that word, and the rest of the name.
fn mentions(name: &str) -> impl Iterator<Item = (&str, &str)> {
    name.match_indices("ambit")
        .map(move |(start, word)| name.split_at(start + word.len()))
}

impl Gambits {
    pub(crate) fn find(openings: &[Opening]) -> Self {
        let mut offers: HashMap<&str, usize> = HashMap::new();
        for opening in openings {
            for (gambit, rest) in mentions(opening.name) {
                let answered = rest.starts_with(" Accepted") || rest.starts_with(" Declined");
                let ply = opening.keys.len().saturating_sub(1 + usize::from(answered));
                offers
                    .entry(gambit)
                    .and_modify(|earliest| *earliest = ply.min(*earliest))
                    .or_insert(ply);
            }
        }

        let mut nearness: HashMap<Zobrist64, f64> = HashMap::new();
        for opening in openings {
            for offer in mentions(opening.name).map(|(gambit, _)| offers[gambit]) {
                for (ply, &key) in opening
                    .keys
                    .iter()
                    .enumerate()
                    .filter(|(ply, _)| ply % 2 == offer % 2)
                {
                    let value = offer
                        .checked_sub(ply)
                        .map_or(AFTER_THE_OFFER, |plies| 1.0 / (1 + plies / 2) as f64);
                    nearness
                        .entry(key)
                        .and_modify(|nearest| *nearest = value.max(*nearest))
                        .or_insert(value);
                }
            }
        }
        Self(nearness)
    }

    pub(crate) fn nearness(&self, key: Zobrist64) -> f64 {
        self.0.get(&key).copied().unwrap_or(0.0)
    }
}
