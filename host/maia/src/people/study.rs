//! The features that take an engine and several more inferences.

use foible_chess::{History, Score};
use shakmaty::Move;

use super::net::STUDY_FEATURES;
use super::scales::{by_likelihood, centred, log, log_odds, squashed};
use super::sight::Sight;
use crate::Prediction;

/// The ratings of the networks that a [`Study`] adds.
pub const STUDY_NETWORKS: [u16; 2] = [1300, 1700];
const MOST_FOLLOWED: usize = 4;
const WORTH_FOLLOWING: f64 = 0.05;

/// What a closer look at a position finds.
pub struct Study {
    /// Those of [`STUDY_NETWORKS`].
    pub predictions: [Prediction; 2],
    /// The player's moves on their previous turn, and how likely each was.
    pub earlier: Vec<(Move, f64)>,
    /// For each of [`Sight::worth_following`] that has a reply: its place, the replies and Maia's view of them.
    pub followed: Vec<(usize, Vec<Move>, Prediction)>,
    /// Each move's score at one ply, and after the likely ones were searched deeper.
    pub scores: [Vec<Score>; 2],
}

impl Sight {
    /// The places of the moves after which Maia's view is worth an inference.
    pub fn worth_following(&self) -> Vec<usize> {
        let mut places = by_likelihood(&self.mean);
        places.retain(|&index| self.mean[index] >= WORTH_FOLLOWING);
        // One alone has nothing to be compared with.
        places.truncate(if places.len() > 1 { MOST_FOLLOWED } else { 0 });
        places
    }

    pub fn with_study(self, history: &History, study: &Study) -> Self {
        let (followed, remembered) = (self.followed(study), self.remembered(history, study));
        let [shallow, deep] = study.scores.each_ref().map(|scores| self.scored(scores));
        let row = |index: usize| {
            let [weak, strong] = study.predictions.each_ref().map(|one| one.policy[index]);
            let (weak, strong) = (log(weak), log(strong));
            let networks = [
                1.0,
                weak + strong - 2.0 * self.mean_log[index],
                strong - weak,
            ];
            let groups: [&[f32]; 5] = [
                &networks,
                &followed[index],
                &remembered[index],
                &shallow[index],
                &deep[index],
            ];
            <[f32; STUDY_FEATURES]>::try_from(groups.concat()).expect("the groups add up")
        };
        Self {
            studied: Some((0..self.moves.len()).map(row).collect()),
            ..self
        }
    }

    /// How people fare after a move, by Maia's value head, and how often they find its refutation.
    fn followed(&self, study: &Study) -> Vec<[f32; 6]> {
        let (mut chances, mut values, mut draws) = (Vec::new(), Vec::new(), Vec::new());
        for (index, _, prediction) in &study.followed {
            chances.push(self.mean[*index]);
            values.push(-log_odds(prediction.outcome));
            draws.push(prediction.outcome[1] as f32);
        }
        let (values, draws) = (centred(&values, &chances), centred(&draws, &chances));
        let mut rows = vec![[0.0; 6]; self.moves.len()];
        for (place, (index, replies, prediction)) in study.followed.iter().enumerate() {
            let is_refutation = |&reply: &Move| Some(reply) == self.refutations[*index];
            let found = replies.iter().position(is_refutation);
            let found = found.map(|reply| prediction.policy[reply] as f32);
            rows[*index] = [
                1.0,
                3.0 * values[place],
                10.0 * draws[place],
                found.unwrap_or(0.0),
                found.map_or(0.0, |found| 1.0 - found),
                prediction.policy.iter().copied().fold(0.0, f64::max) as f32,
            ];
        }
        rows
    }

    /// Someone who passed over a likely move last turn has probably not seen it.
    fn remembered(&self, history: &History, study: &Study) -> Vec<[f32; 4]> {
        let chance_then = |mv: Move| {
            let key = |mv: Move| (mv.role(), mv.from(), mv.to());
            let same = study.earlier.iter().find(|(then, _)| key(*then) == key(mv));
            same.map(|&(_, chance)| chance)
        };
        let own = history.moves().iter().nth_back(1);
        let surprise = own.and_then(|&own| chance_then(own)).map(log);
        let row = |(&mv, &now): (&Move, &f64)| {
            let then = chance_then(mv);
            [
                then.is_some().into(),
                3.0 * then.unwrap_or(0.0) as f32,
                then.map_or(0.0, |then| (log(then) - log(now)) / 2.0),
                surprise.map_or(0.0, |log| log / 2.0 + 0.7),
            ]
        };
        self.moves.iter().zip(&self.mean).map(row).collect()
    }

    fn scored(&self, scores: &[Score]) -> Vec<[f32; 3]> {
        let capped = |score: &Score| score.centipawns().clamp(-2500.0, 2500.0);
        let best = scores.iter().map(capped).fold(f64::MIN, f64::max);
        let cost = |score| squashed(2.0 * (best - capped(score)));
        let costs: Vec<f32> = scores.iter().map(cost).collect();
        let chance = |score: &Score| score.win_percent() as f32 / 10.0;
        let chances: Vec<f32> = scores.iter().map(chance).collect();
        let (excess, chances) = (centred(&costs, &self.mean), centred(&chances, &self.mean));
        (0..scores.len())
            .map(|index| [costs[index] / 2.0, excess[index], chances[index]])
            .collect()
    }
}
