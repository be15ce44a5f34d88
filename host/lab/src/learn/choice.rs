//! One observed move, and its likelihood under other trait strengths.
//!
//! The plugins' scores do not depend on the strengths. So one run of a bot gives all that is needed
//! to work out the style pass again, and after it a temperature.

use foible_core::{Candidate, Decision, Status, style_push};
use shakmaty::Move;

/// The share of moves that come out of the blue. Without it, one slip of the mouse would outweigh a whole game.
const SURPRISE: f64 = 0.002;

pub(crate) fn with_surprise(probability: f64, moves: usize) -> f64 {
    (1.0 - SURPRISE) * probability + SURPRISE / moves as f64
}

struct Alternative {
    base: f64,
    /// For each trait, the push of one step of strength. Empty beyond the budget.
    pushes: Vec<f32>,
}

pub(crate) struct Choice {
    alternatives: Vec<Alternative>,
    chosen: usize,
}

/// What the likelihood is a function of.
pub(crate) struct Taste<'a> {
    pub strengths: &'a [f64],
    /// The inverse of a temperature. If there is one, it has the last slope.
    pub focus: Option<f64>,
}

fn softmax(logs: impl Iterator<Item = f64> + Clone) -> Vec<f64> {
    let largest = logs.clone().fold(f64::MIN, f64::max);
    let mut weights: Vec<f64> = logs.map(|log| (log - largest).exp()).collect();
    let total: f64 = weights.iter().sum();
    weights.iter_mut().for_each(|weight| *weight /= total);
    weights
}

impl Choice {
    /// `traits` are places among the bot's steps. None if the bot could never play `chosen`, or the
    /// engine did not score every move.
    pub(crate) fn observe(decision: &Decision, traits: &[usize], chosen: Move) -> Option<Self> {
        let budget = *decision.signals.get("budget")?;
        let possible: Vec<_> = decision
            .candidates
            .iter()
            .enumerate()
            .filter(|(_, candidate)| candidate.probability > 0.0)
            .collect();
        let alternative = |&(index, candidate): &(usize, &Candidate)| {
            let push = |&step: &usize| {
                let trace = &decision.steps[step];
                let acted = trace.status == Status::Ran && trace.strength != Some(0.0);
                if acted {
                    (style_push(1.0, budget) * trace.values[index]) as f32
                } else {
                    0.0
                }
            };
            let pushes = if candidate.loss? <= budget {
                traits.iter().map(push).collect()
            } else {
                Vec::new()
            };
            Some(Alternative {
                base: candidate.probability,
                pushes,
            })
        };
        Some(Self {
            chosen: possible
                .iter()
                .position(|(_, candidate)| candidate.mv == chosen)?,
            alternatives: possible.iter().map(alternative).collect::<Option<_>>()?,
        })
    }

    /// As if an earlier step had multiplied the probabilities. There is a factor for each that is above 0.
    pub(crate) fn reweigh(&mut self, factors: impl IntoIterator<Item = f64>) {
        for (alternative, factor) in self.alternatives.iter_mut().zip(factors) {
            alternative.base *= factor;
        }
    }

    /// The logarithm of each weight after the style pass, and each move's share among those within the budget.
    fn styled(&self, strengths: &[f64]) -> (Vec<f64>, Vec<f64>) {
        let pushed = |mv: &Alternative| match mv.pushes.is_empty() {
            true => f64::NEG_INFINITY,
            false => {
                mv.base.ln()
                    + mv.pushes
                        .iter()
                        .zip(strengths)
                        .map(|(&push, by)| f64::from(push) * by)
                        .sum::<f64>()
            }
        };
        let pushed: Vec<f64> = self.alternatives.iter().map(pushed).collect();
        let mass: f64 = self
            .alternatives
            .iter()
            .filter(|mv| !mv.pushes.is_empty())
            .map(|mv| mv.base)
            .sum();
        let shares = if mass > 0.0 {
            softmax(pushed.into_iter())
        } else {
            vec![0.0; self.alternatives.len()]
        };
        let log = |(mv, share): (&Alternative, &f64)| {
            if mv.pushes.is_empty() {
                mv.base
            } else {
                (mass * share).max(f64::MIN_POSITIVE)
            }
            .ln()
        };
        (
            self.alternatives.iter().zip(&shares).map(log).collect(),
            shares,
        )
    }

    /// The log-likelihood of the move, and its slope in each parameter.
    pub(crate) fn likelihood(&self, taste: &Taste) -> (f64, Vec<f64>) {
        let (logs, shares) = self.styled(taste.strengths);
        let focused = softmax(logs.iter().map(|log| taste.focus.unwrap_or(1.0) * log));
        let likelihood = with_surprise(focused[self.chosen], logs.len());

        // How the log-likelihood moves with each move's log-weight.
        let explained = (1.0 - SURPRISE) * focused[self.chosen] / likelihood;
        let pull = |index: usize| explained * (f64::from(index == self.chosen) - focused[index]);

        let within = || {
            self.alternatives
                .iter()
                .enumerate()
                .filter(|(_, mv)| !mv.pushes.is_empty())
        };
        let pull_within: f64 = within().map(|(index, _)| pull(index)).sum();
        let mut slopes = vec![0.0; taste.strengths.len()];
        for (index, mv) in within() {
            let net = taste.focus.unwrap_or(1.0) * (pull(index) - shares[index] * pull_within);
            slopes
                .iter_mut()
                .zip(&mv.pushes)
                .for_each(|(slope, &push)| *slope += net * f64::from(push));
        }
        slopes.extend(taste.focus.map(|_| {
            logs.iter()
                .enumerate()
                .map(|(index, log)| pull(index) * log)
                .sum::<f64>()
        }));
        (likelihood.ln(), slopes)
    }
}

#[cfg(test)]
impl Choice {
    /// A made-up position, and a move that is drawn by `taste`.
    pub(crate) fn invented(seed: foible_core::Seed, taste: &Taste) -> Self {
        let alternative = |index: usize| {
            let draw = |what: usize| seed.uniform(&format!("{index} {what}"));
            let traits = if index < 5 { taste.strengths.len() } else { 0 };
            let pushes = (0..traits).map(|place| draw(place) as f32 - 0.5).collect();
            Alternative {
                base: 0.125,
                pushes,
            }
        };
        let mut choice = Self {
            alternatives: (0..8).map(alternative).collect(),
            chosen: 0,
        };
        let chances: Vec<f64> = (0..8)
            .map(|chosen| (choice.chosen = chosen, choice.likelihood(taste).0.exp()).1)
            .collect();
        Self {
            chosen: seed.draw("move", &chances),
            ..choice
        }
    }
}

#[cfg(test)]
mod tests {
    use foible_core::Seed;

    use super::*;

    #[test]
    fn the_slopes_are_those_of_the_likelihood() {
        for (seed, is_tempered) in (0..40).flat_map(|seed| [(seed, false), (seed, true)]) {
            let at = [1.5, -2.0, 0.8];
            let choice = Choice::invented(
                Seed(seed),
                &Taste {
                    strengths: &at[..2],
                    focus: None,
                },
            );
            let measure = |at: [f64; 3]| {
                choice.likelihood(&Taste {
                    strengths: &at[..2],
                    focus: is_tempered.then_some(at[2]),
                })
            };
            for (place, slope) in measure(at).1.into_iter().enumerate() {
                let nudged = |by: f64| {
                    measure(std::array::from_fn(|index| {
                        at[index] + by * f64::from(index == place)
                    }))
                    .0
                };
                assert!(
                    ((nudged(0.002) - nudged(-0.002)) / 0.004 - slope).abs() < 0.005,
                    "{seed} {is_tempered} {place}"
                );
            }
        }
    }
}
