//! Who plays in a file, for when a name is not among them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use shakmaty::Color;

use crate::pgn::Record;
use crate::text::{did_you_mean, excerpt};

/// Keeps a month of Lichess within memory.
const MOST_NAMES: usize = 100_000;
const LISTED: usize = 8;

#[derive(Default)]
pub struct Census(BTreeMap<String, usize>);

impl Census {
    pub fn count(&mut self, game: &Record) {
        for name in Color::ALL
            .into_iter()
            .filter_map(|side| game.player(side))
            .map(|name| excerpt(name, 100))
        {
            if self.0.len() < MOST_NAMES || self.0.contains_key(&name) {
                *self.0.entry(name).or_default() += 1;
            }
        }
    }

    /// The message for a name that played no game.
    pub fn no_games_by(&self, name: &str) -> String {
        let mut names: Vec<(&String, &usize)> = self.0.iter().collect();
        names.sort_by_key(|&(_, games)| Reverse(games));
        let listed: Vec<String> = names
            .iter()
            .take(LISTED)
            .map(|(name, games)| format!("\"{name}\" ({games})"))
            .collect();
        let hint = did_you_mean(name, self.0.keys().map(String::as_str))
            .map_or(String::new(), |hint| format!("; {hint}"));
        match listed.join(", ") {
            listed if listed.is_empty() => {
                format!(
                    "there is no game by \"{}\", and no game that could be read names its players",
                    excerpt(name, 100)
                )
            }
            listed => format!(
                "there is no game by \"{}\"{hint}\nthe commonest names are {listed}",
                excerpt(name, 100)
            ),
        }
    }
}
