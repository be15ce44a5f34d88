//! Strength beyond what imitation gives, from looking deeper at the moves that people consider.

use std::sync::Arc;

use foible_chess::Score;

use super::evaluation::nodes_for;
use super::state::{Turn, normalised};
use crate::appraisal::{self, likeliest};
use crate::calibration::MaiaRung;
use crate::{Analysis, Search};

/// A move with less than this share of the likeliest one's weight is not calculated.
const WORTH_CALCULATING: f64 = 0.01;
/// A move that was not calculated costs at least this much more than the best that was, in points.
const UNCALCULATED: f64 = 2.0;
/// A smaller cost than this many points is mostly the search's noise.
const NOISE: f64 = 3.0;
/// The share of moves that are played without calculation, so that no plausible move gets zero.
const ON_IMPULSE: f64 = 0.02;

/// Divides each weight by a power of its cost. Against an exponential, that gives the same strength
/// and leaves people's errors far more probability.
fn tilted(weights: &[f64], costs: &[f64], tilt: f64) -> Vec<f64> {
    let each = weights.iter().zip(costs);
    let tilted = each.map(|(weight, cost)| weight * (1.0 + cost / NOISE).powf(-tilt));
    normalised(&tilted.collect::<Vec<_>>())
}

/// Against the best of the moves that were calculated. None if a move has no score.
fn costs(scores: &[Option<Score>], is_calculated: impl Fn(usize) -> bool) -> Option<Vec<f64>> {
    let scores: Vec<Score> = scores.iter().copied().collect::<Option<_>>()?;
    let calculated = (0..scores.len()).filter(|&index| is_calculated(index));
    let calculated = calculated.map(|index| scores[index]);
    let best = calculated.max_by(|a, b| a.centipawns().total_cmp(&b.centipawns()))?;
    let cost = |(index, score): (usize, &Score)| {
        score.cost_against(best).max(0.0)
            + if is_calculated(index) {
                0.0
            } else {
                UNCALCULATED
            }
    };
    Some(scores.iter().enumerate().map(cost).collect())
}

impl Turn<'_> {
    /// Tilts the weights toward the better moves, and gives the deep search if there was one.
    /// Without Stockfish they stay as they are.
    pub(super) async fn calculate(
        &mut self,
        weights: &mut Vec<f64>,
        rung: MaiaRung,
    ) -> Option<Arc<Analysis>> {
        if rung.tilt == 0.0 {
            return None;
        }
        let impulse = normalised(weights);
        let glance = appraisal::glance(self.restriction());
        let glance = self.consult_capped(glance).await?;
        let cautious = self.cautious(&glance);
        let scores = self.scores_in(&appraisal::merge(&cautious, &glance, None));
        let mut found = costs(&scores, |_| true)?;

        // Gently, since a sacrifice looks bad at a glance.
        let promise = tilted(&impulse, &found, rung.tilt.min(1.0));
        let depth = self.seed.round("depth", rung.depth);
        let search = Search {
            moves: likeliest(&self.moves, &promise, rung.lines, WORTH_CALCULATING),
            ..Search::all_moves(depth, nodes_for(depth))
        };
        let closer_look = self.consult_capped(search).await;
        if let Some(deep) = &closer_look {
            let scores = self.scores_in(&appraisal::merge(&cautious, &glance, Some(deep)));
            let is_calculated = |index: usize| deep.line(self.moves[index]).is_some();
            found = costs(&scores, is_calculated).unwrap_or(found);
        }

        let considered = tilted(&impulse, &found, rung.tilt).into_iter().zip(impulse);
        let mixed = |(considered, impulse)| (1.0 - ON_IMPULSE) * considered + ON_IMPULSE * impulse;
        *weights = considered.map(mixed).collect();
        closer_look
    }
}
