//! Stages that reshape the distribution.

mod finishing;
pub mod habits;
mod hold_strength;
mod min_probability;
mod temperature;
mod theory;
mod top_choice;
mod window;

use foible_sdk::prelude::*;

pub const PLUGINS: PluginList = plugins![
    stage(finishing::Finishing),
    stage(habits::Habits),
    stage(hold_strength::HoldStrength),
    stage(min_probability::MinProbability),
    stage(temperature::Temperature),
    stage(theory::Theory),
    stage(top_choice::TopChoice),
    stage(window::Luck),
    stage(window::QualityWindow),
];
