//! A bot that plays like a given player.

mod file;
mod habits;
mod holdout;
mod portfolio;
mod repertoire;
mod run;
mod words;

use foible_core::Decision;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

pub use self::habits::{Habits, OpeningHabit};
pub use self::holdout::{Forecast, Holdout};
pub use self::portfolio::Portfolio;
pub use self::run::fit;

/// Past this many centipawns, moves show how someone finishes or gives up, not what they like.
const DECIDED: f64 = 600.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum RatingBasis {
    Given,
    Tags,
    Errors,
    /// There was neither a tag nor a move to go by.
    Assumed,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Trait {
    #[serde(rename = "use")]
    pub plugin: String,
    pub strength: f64,
    /// Half the width of its 95% interval.
    pub margin: f64,
}

#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct ThinkingSpeed {
    /// The player's think times over those of people in the same positions and on the same clocks.
    pub factor: f64,
    pub moves: usize,
}

#[derive(Serialize, JsonSchema)]
pub struct Fit {
    pub games: usize,
    /// Those that the traits were fitted on.
    pub moves: usize,
    pub rating: f64,
    pub rating_basis: RatingBasis,
    /// How strong the bot is, since an imitation plays weaker than the person.
    pub label: f64,
    /// What sets the player apart from others of that rating, a sentence for each finding.
    pub character: Vec<String>,
    pub habits: Habits,
    /// The strongest first.
    pub traits: Vec<Trait>,
    pub temperature: f64,
    pub pace: Option<ThinkingSpeed>,
    pub held_out: Option<Holdout>,
    pub bot: Value,
}

fn is_undecided(decision: &Decision) -> bool {
    let best = decision
        .candidates
        .iter()
        .filter_map(|candidate| Some(candidate.eval?.centipawns()))
        .reduce(f64::max);
    best.is_some_and(|best| best.abs() <= DECIDED)
}

fn rounded(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}
