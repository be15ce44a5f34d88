//! The strengths that best explain many choices, given a normal prior on each.

use std::ops::RangeInclusive;

use crate::arena::inverse;
use crate::learn::choice::{Choice, Taste};

const MOST_STEPS: usize = 40;
/// A gain in log-likelihood that is not worth another step.
const SETTLED: f64 = 0.01;
/// A trait stays only if it is this many standard errors from 0. Among fifty, a few pass 2 by chance.
const SIGNIFICANT: f64 = 3.0;

#[derive(Clone)]
pub(crate) struct Parameter {
    pub value: f64,
    /// The standard error, once it has been estimated.
    pub error: f64,
    centre: f64,
    spread: f64,
    range: RangeInclusive<f64>,
    is_free: bool,
}

impl Parameter {
    pub(crate) fn around(centre: f64, spread: f64, range: RangeInclusive<f64>) -> Self {
        Self {
            value: centre,
            error: spread,
            centre,
            spread,
            range,
            is_free: true,
        }
    }
}

#[derive(Clone)]
pub(crate) struct Model {
    /// The strengths, and then the focus if it has one.
    pub parameters: Vec<Parameter>,
    pub has_focus: bool,
}

/// The objective at one point. Slopes and covariance are over the free parameters.
struct Survey {
    objective: f64,
    slopes: Vec<f64>,
    covariance: Vec<Vec<f64>>,
}

impl Model {
    fn traits(&self) -> usize {
        self.parameters.len() - usize::from(self.has_focus)
    }

    fn free(&self) -> Vec<usize> {
        (0..self.parameters.len())
            .filter(|&index| self.parameters[index].is_free)
            .collect()
    }

    /// The outer product of the slopes stands in for the curvature.
    fn survey(&self, choices: &[Choice]) -> Survey {
        let (free, values) = (
            self.free(),
            self.parameters
                .iter()
                .map(|parameter| parameter.value)
                .collect::<Vec<_>>(),
        );
        let taste = Taste {
            strengths: &values[..self.traits()],
            focus: values.get(self.traits()).copied(),
        };
        let (mut objective, mut slopes, mut information) =
            (0.0, Vec::new(), vec![vec![0.0; free.len()]; free.len()]);
        for (place, &index) in free.iter().enumerate() {
            let Parameter {
                value,
                centre,
                spread,
                ..
            } = self.parameters[index];
            objective -= ((value - centre) / spread).powi(2) / 2.0;
            slopes.push((centre - value) / spread.powi(2));
            information[place][place] = spread.powi(-2);
        }
        for choice in choices {
            let (log, own) = choice.likelihood(&taste);
            objective += log;
            for (place, &index) in free.iter().enumerate() {
                slopes[place] += own[index];
                information[place]
                    .iter_mut()
                    .zip(&free)
                    .for_each(|(cell, &other)| *cell += own[index] * own[other]);
            }
        }
        Survey {
            objective,
            slopes,
            covariance: inverse(information),
        }
    }

    fn stepped(&self, survey: &Survey, size: f64) -> Self {
        let mut next = self.clone();
        for (row, index) in survey.covariance.iter().zip(self.free()) {
            let Parameter { value, range, .. } = &mut next.parameters[index];
            let step: f64 = row
                .iter()
                .zip(&survey.slopes)
                .map(|(cell, slope)| cell * slope)
                .sum();
            *value = (*value + size * step).clamp(*range.start(), *range.end());
        }
        next
    }

    /// Moves to the likeliest values, and gives the covariance of the free ones.
    pub(crate) fn maximise(&mut self, choices: &[Choice]) -> Vec<Vec<f64>> {
        let mut here = self.survey(choices);
        for _ in 0..MOST_STEPS {
            let tries = [1.0, 0.5, 0.2, 0.05]
                .into_iter()
                .map(|size| self.stepped(&here, size));
            let mut tries = tries.map(|model| (model.survey(choices), model));
            let Some(better) = tries.find(|(there, _)| there.objective > here.objective + SETTLED)
            else {
                break;
            };
            (here, *self) = better;
        }
        for (place, index) in self.free().into_iter().enumerate() {
            self.parameters[index].error = here.covariance[place][place].sqrt();
        }
        here.covariance
    }

    /// As [`maximise`](Self::maximise), with every trait that could be chance set to 0.
    ///
    /// They go one at a time, so that of two that say the same thing, one stays.
    pub(crate) fn select(&mut self, choices: &[Choice]) {
        loop {
            let (mut covariance, free) = (self.maximise(choices), self.free());
            while let Some(weakest) = self.weakest(&free, &covariance) {
                // The others take up its share, as far as the curvature predicts.
                let (column, value) = (
                    covariance[weakest].clone(),
                    self.parameters[free[weakest]].value,
                );
                for (place, row) in covariance.iter_mut().enumerate() {
                    let share = column[place] / column[weakest];
                    self.parameters[free[place]].value -= share * value;
                    row.iter_mut()
                        .zip(&column)
                        .for_each(|(cell, by)| *cell -= share * by);
                }
                self.parameters[free[weakest]].is_free = false;
            }
            for Parameter {
                value,
                range,
                is_free,
                ..
            } in &mut self.parameters
            {
                *value = if *is_free {
                    value.clamp(*range.start(), *range.end())
                } else {
                    0.0
                };
            }
            if self.free() == free {
                return;
            }
        }
    }

    fn weakest(&self, free: &[usize], covariance: &[Vec<f64>]) -> Option<usize> {
        let traits = (0..free.len())
            .filter(|&place| free[place] < self.traits() && self.parameters[free[place]].is_free);
        let evidence = |place: usize| {
            self.parameters[free[place]].value.abs() / covariance[place][place].sqrt()
        };
        traits
            .filter(|&place| evidence(place) < SIGNIFICANT)
            .min_by(|&a, &b| evidence(a).total_cmp(&evidence(b)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fitted(count: u64) -> Vec<f64> {
        let truth = Taste {
            strengths: &[3.0, 0.0, -2.0, 0.0],
            focus: Some(1.0),
        };
        let choices: Vec<Choice> = (0..count)
            .map(|seed| Choice::invented(foible_core::Seed(seed), &truth))
            .collect();
        let mut parameters = vec![Parameter::around(0.0, 2.5, -5.0..=5.0); 4];
        parameters.push(Parameter::around(1.0, 0.3, 0.5..=2.0));
        let mut model = Model {
            parameters,
            has_focus: true,
        };
        model.select(&choices);
        model.parameters[..4]
            .iter()
            .map(|parameter| parameter.value.round())
            .collect()
    }

    #[test]
    fn true_traits_are_found_and_the_rest_are_exactly_zero() {
        assert_eq!(fitted(3000), [3.0, 0.0, -2.0, 0.0]);
    }

    #[test]
    fn a_few_moves_show_nothing() {
        assert_eq!(fitted(5), [0.0; 4]);
    }
}
