//! The results of an event, in memory that does not grow with its games.

use std::collections::BTreeMap;

use foible_chess::pgn::Record;
use serde::Serialize;

use crate::arena::elo::{Pairing, fit_ratings};
use crate::arena::{Entrant, Estimate, Tally};

/// Why a game does not count.
pub(crate) const FAULT: &str = "ArenaFault";

pub(crate) fn number_of(game: &Record) -> Option<usize> {
    game.tag("Round")?.parse::<usize>().ok()?.checked_sub(1)
}

#[derive(Default)]
pub struct Standings {
    /// Each name with its label.
    players: Vec<(String, Option<f64>)>,
    /// From the side of the earlier player.
    pairings: BTreeMap<[usize; 2], Tally>,
    /// How many games ended in each way.
    pub endings: BTreeMap<String, u32>,
    losses_on_time: BTreeMap<usize, u32>,
    pub games: usize,
    /// How many more were played, and do not count because a plugin failed in them.
    pub faulted: usize,
}

#[derive(Serialize)]
pub struct Placing {
    pub name: String,
    pub label: Option<f64>,
    /// On the scale at which the labels are right on average. With no labels, the mean is 0.
    pub rating: Estimate,
    pub games: u32,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    pub losses_on_time: u32,
}

impl Standings {
    pub fn of(entrants: &[Entrant]) -> Self {
        Self {
            players: entrants
                .iter()
                .map(|entrant| (entrant.name.clone(), entrant.label))
                .collect(),
            ..Self::default()
        }
    }

    fn place(&mut self, game: &Record, side: &str) -> usize {
        let name = game.tags.get(side).cloned().unwrap_or_default();
        self.players
            .iter()
            .position(|(known, _)| *known == name)
            .unwrap_or_else(|| {
                self.players.push((
                    name,
                    game.tag(&format!("{side}Elo"))
                        .and_then(|label| label.parse().ok()),
                ));
                self.players.len() - 1
            })
    }

    pub fn add(&mut self, game: &Record) {
        let (white, black) = (self.place(game, "White"), self.place(game, "Black"));
        if game.tag(FAULT).is_some() {
            self.faulted += 1;
            return;
        }
        let Some(score) = game.white_score().filter(|_| white != black) else {
            return;
        };
        let (pair, first_score) = if white < black {
            ([white, black], score)
        } else {
            ([black, white], 1.0 - score)
        };
        self.pairings
            .entry(pair)
            .or_default()
            .add(number_of(game).unwrap_or(2 * self.games) / 2, first_score);
        *self
            .endings
            .entry(game.tag("Ending").unwrap_or("unknown").to_owned())
            .or_default() += 1;
        if game.tag("Termination") == Some("time forfeit") {
            let flagged = if game.history.fen().contains(" w ") {
                white
            } else {
                black
            };
            *self.losses_on_time.entry(flagged).or_default() += 1;
        }
        self.games += 1;
    }

    /// The two names of each pairing, with the first one's results.
    pub fn pairings(&self) -> impl Iterator<Item = ([&str; 2], &Tally)> {
        self.pairings
            .iter()
            .map(|(pair, tally)| (pair.map(|place| self.players[place].0.as_str()), tally))
    }

    /// In the order of entry.
    pub fn rows(&self) -> Vec<Placing> {
        let labels: Vec<f64> = self
            .players
            .iter()
            .filter_map(|(_, label)| *label)
            .collect();
        let anchors: Vec<bool> = self
            .players
            .iter()
            .map(|(_, label)| label.is_some() || labels.is_empty())
            .collect();
        let mean = labels.iter().sum::<f64>() / labels.len().max(1) as f64;
        let pairing = |(&players, tally)| Pairing {
            players,
            tally,
            handicap: 0.0,
        };
        let fitted = fit_ratings(
            &anchors,
            &self.pairings.iter().map(pairing).collect::<Vec<_>>(),
        );
        let row = |(place, (name, label)): (usize, &(String, Option<f64>))| {
            let count = |result: usize| -> u32 {
                let own = self
                    .pairings
                    .iter()
                    .filter(|(pair, _)| pair.contains(&place));
                own.map(|(pair, tally)| {
                    tally.results[if pair[0] == place { result } else { 2 - result }]
                })
                .sum()
            };
            let [losses, draws, wins] = [0, 1, 2].map(count);
            let rating = Estimate {
                value: mean + fitted[place].value,
                ..fitted[place]
            };
            let losses_on_time = self.losses_on_time.get(&place).copied().unwrap_or(0);
            Placing {
                name: name.clone(),
                label: *label,
                rating,
                games: wins + draws + losses,
                wins,
                draws,
                losses,
                losses_on_time,
            }
        };
        self.players.iter().enumerate().map(row).collect()
    }
}
