//! The opening moves that a player makes more or less often than others would in the same positions.

use std::collections::BTreeMap;

use foible_core::Decision;
use foible_plugins_shaping::habits::{FADES, force, name};
use serde::Serialize;
use shakmaty::{ByColor, Color, Move, Position};

/// The deviation of the normal prior on the logarithm of a habit's factor.
const SPREAD: f64 = 0.5;
const ROUNDS: usize = 20;
/// Every habit steps at once, so each takes only a part of its step.
const STEP: f64 = 0.6;
const SLIGHTEST: f64 = 0.05;
/// A habit is worth a mention if it is this many standard errors from none.
const SURE: f64 = 3.0;

/// One position, as the `habits` step sees it.
pub(super) struct Opportunity {
    side: Color,
    force: f64,
    /// The name and the probability of each move that the bot could play.
    moves: Vec<(String, f64)>,
    played: String,
}

#[derive(Clone, Debug, Serialize, schemars::JsonSchema)]
pub struct OpeningHabit {
    #[serde(rename = "move")]
    pub name: String,
    /// What the odds of that move are multiplied by.
    pub factor: f64,
    /// Whether chance is very unlikely to explain it.
    pub is_sure: bool,
}

/// For each colour, the surest first.
#[derive(Clone, Debug, Default, Serialize, schemars::JsonSchema)]
pub struct Habits {
    pub white: Vec<OpeningHabit>,
    pub black: Vec<OpeningHabit>,
}

impl Opportunity {
    pub(super) fn of(decision: &Decision, played: Move) -> Self {
        let possible = decision
            .candidates
            .iter()
            .filter(|one| one.probability > 0.0);
        Self {
            side: decision.position.turn(),
            force: force(decision.position.fullmoves().get(), FADES),
            moves: possible
                .map(|one| (name(one.mv.into()), one.probability))
                .collect(),
            played: name(played.into()),
        }
    }

    /// Adds to each habit's slope and curvature.
    fn tell<'a>(&'a self, logs: &BTreeMap<&str, f64>, sums: &mut BTreeMap<&'a str, [f64; 2]>) {
        let mut weights: BTreeMap<&str, f64> = BTreeMap::new();
        for (name, chance) in &self.moves {
            let log = logs.get(name.as_str()).unwrap_or(&0.0);
            *weights.entry(name).or_default() += chance * (self.force * log).exp();
        }
        let total: f64 = weights.values().sum();
        for (name, weight) in weights {
            let (chance, [slope, curvature]) = (weight / total, sums.entry(name).or_default());
            *slope += self.force * (f64::from(name == self.played) - chance);
            *curvature += self.force.powi(2) * chance * (1.0 - chance);
        }
    }
}

fn estimate(occasions: &[&Opportunity]) -> Vec<OpeningHabit> {
    let (mut logs, mut precisions) = (BTreeMap::new(), BTreeMap::new());
    for _ in 0..ROUNDS {
        let mut sums = BTreeMap::new();
        occasions.iter().for_each(|one| one.tell(&logs, &mut sums));
        for (name, [slope, curvature]) in sums {
            let (log, precision) = (logs.entry(name).or_insert(0.0), curvature + SPREAD.powi(-2));
            *log += (STEP * (slope - *log / SPREAD.powi(2)) / precision).clamp(-0.5, 0.5);
            precisions.insert(name, precision);
        }
    }
    let evidence = |&(name, log): &(&str, f64)| log.abs() * precisions[name].sqrt();
    let mut found: Vec<_> = logs
        .into_iter()
        .filter(|(_, log)| log.abs() >= SLIGHTEST)
        .collect();
    found.sort_by(|a, b| evidence(b).total_cmp(&evidence(a)));
    let habit = |found: &(&str, f64)| OpeningHabit {
        name: found.0.to_owned(),
        factor: super::rounded(found.1.exp()).max(0.01),
        is_sure: evidence(found) >= SURE,
    };
    found.iter().map(habit).collect()
}

impl Habits {
    pub(super) fn fit<'a>(occasions: impl Iterator<Item = &'a Opportunity> + Clone) -> Self {
        let ByColor { white, black } = ByColor::new_with(|side| {
            // Later moves are hardly touched, and would only slow the fit.
            let own = occasions
                .clone()
                .filter(|one| one.side == side && one.force > 0.05);
            estimate(&own.collect::<Vec<_>>())
        });
        Self { white, black }
    }

    pub fn of(&self, side: Color) -> &[OpeningHabit] {
        side.fold_wb(&self.white, &self.black)
    }

    /// What the step multiplies each of an occasion's moves by.
    pub(super) fn factors(&self, occasion: &Opportunity) -> Vec<f64> {
        let factor = |(name, _): &(String, f64)| {
            let habit = self
                .of(occasion.side)
                .iter()
                .find(|habit| habit.name == *name);
            habit.map_or(1.0, |habit| habit.factor.powf(occasion.force))
        };
        occasion.moves.iter().map(factor).collect()
    }

    /// As the step's parameter has it.
    pub(super) fn list(&self, side: Color) -> String {
        let entry = |habit: &OpeningHabit| format!("{} {}", habit.name, habit.factor);
        self.of(side)
            .iter()
            .map(entry)
            .collect::<Vec<_>>()
            .join(", ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_that_is_played_more_than_expected_is_a_habit_and_one_game_proves_nothing() {
        let occasion = |index: usize| Opportunity {
            side: Color::White,
            force: 1.0,
            moves: [("Bf4", 0.2), ("c4", 0.4), ("e3", 0.4)]
                .map(|(name, p)| (name.into(), p))
                .into(),
            played: ["Bf4", "c4", "Bf4", "e3"][index % 4].into(),
        };
        let occasions: Vec<Opportunity> = (0..800).map(occasion).collect();
        let habits = Habits::fit(occasions.iter());
        let factors = habits.factors(&occasions[0]);
        assert!((factors[0] / factors[1] - 4.0).abs() < 0.2, "{factors:?}");
        assert!(
            habits.white[0].name == "Bf4" && habits.white[0].is_sure && habits.black.is_empty()
        );
        assert!(
            Habits::fit(occasions[..1].iter())
                .white
                .iter()
                .all(|habit| !habit.is_sure)
        );
    }
}
