//! Numbers per candidate that plugins ask for by name.

use foible_chess::openings::CATALOGUE;
use shakmaty::{Chess, Position};

use super::signals::standard_deviation;
use super::state::Turn;
use crate::contract::wire;
use crate::{Analysis, PlayError, Search};

const SHARPNESS_CANDIDATES: usize = 8;
pub const SHARPNESS_SEARCH: Search = Search {
    moves: Vec::new(),
    lines: 4,
    depth: 4,
    nodes: 20_000,
    skill: None,
};

/// The spread of the replies that [`SHARPNESS_SEARCH`] finds, in centipawns.
pub fn sharpness(replies: &Analysis) -> f64 {
    let scores = replies
        .lines
        .iter()
        .map(|line| line.score.centipawns().clamp(-1000.0, 1000.0));
    standard_deviation(&scores.collect::<Vec<_>>())
}

impl Turn<'_> {
    pub(super) async fn fact(&mut self, name: &str) -> Result<Vec<Option<f64>>, PlayError> {
        if let Some((_, values)) = self.cache.facts.iter().find(|(known, _)| known == name) {
            return Ok(values.clone());
        }
        let values = match name {
            "human-policy" => self.human_policy().await,
            "sharpness" => self.sharpness().await?,
            "named-opening" => self.by_position(|after| CATALOGUE.contains(after).into()),
            "gambit" => self.by_position(|after| CATALOGUE.gambit(after)),
            _ => vec![None; self.moves.len()],
        };
        self.cache.facts.push((name.to_owned(), values.clone()));
        Ok(values)
    }

    fn by_position(&self, fact: impl Fn(&Chess) -> f64) -> Vec<Option<f64>> {
        self.moves
            .iter()
            .map(|&mv| Some(fact(&wire::after(self.history, mv))))
            .collect()
    }

    /// The spread of the opponent's best replies, after each of the likeliest moves.
    async fn sharpness(&mut self) -> Result<Vec<Option<f64>>, PlayError> {
        let prior = self.prior().await?;
        let mut likeliest: Vec<usize> = (0..self.moves.len())
            .filter(|&index| prior.probabilities[index] > 0.0)
            .collect();
        likeliest.sort_by(|&a, &b| prior.probabilities[b].total_cmp(&prior.probabilities[a]));

        let mut spreads = vec![None; self.moves.len()];
        let (mut after, search) = (self.history.clone(), self.capped(SHARPNESS_SEARCH));
        for index in likeliest.into_iter().take(SHARPNESS_CANDIDATES) {
            after.play(self.moves[index]);
            if !after.position().legal_moves().is_empty() {
                spreads[index] = self
                    .consult_stockfish(&after, &search)
                    .await
                    .map(|replies| sharpness(&replies));
            }
            after.truncate(self.history.plies());
        }
        Ok(spreads)
    }
}
