//! Signals about the clocks, the rating and the game so far.

mod adjust_rating;
mod clock_lead;
mod counter;
mod finish_line;
mod hustle;
mod panicky;
mod tally;

use foible_sdk::prelude::*;

pub const PLUGINS: PluginList = plugins![
    signal(adjust_rating::AdjustRating),
    signal(clock_lead::ClockLead),
    signal(counter::Counter),
    signal(finish_line::FinishLine),
    signal(hustle::Hustle),
    signal(panicky::Panicky),
    signal(tally::Tally),
];
