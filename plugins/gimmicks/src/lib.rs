//! Chess Gimmicks' way of playing weakly, and the general stages that gimmick bots are made of.

mod dilute;
mod eval_band;
mod greed;
mod loss_ceiling;
mod mate_guard;
mod rank;
mod require;
mod select;
mod tactical_blindness;
mod tie_break;

use foible_sdk::prelude::*;

pub const PLUGINS: PluginList = plugins![
    stage(dilute::Dilute),
    stage(eval_band::EvalBand),
    stage(greed::Greed),
    stage(loss_ceiling::LossCeiling),
    stage(mate_guard::MateGuard),
    stage(rank::EngineRank),
    stage(require::Require),
    stage(select::Select),
    stage(tactical_blindness::TacticalBlindness),
    stage(tie_break::TieBreak),
];

/// The host always gives a rating; this is for a test that does not care.
fn rating(turn: &Turn) -> f64 {
    turn.signal("rating").unwrap_or(1500.0)
}

/// A table of ratings and values, read with straight lines between its rows and flat beyond them.
fn by_rating(turn: &Turn, table: &[(f64, f64)]) -> f64 {
    let rating = rating(turn).clamp(table[0].0, table[table.len() - 1].0);
    let row = table
        .windows(2)
        .find(|pair| rating <= pair[1].0)
        .unwrap_or(table);
    row[0].1 + (row[1].1 - row[0].1) * (rating - row[0].0) / (row[1].0 - row[0].0)
}

/// The entry that a choice parameter names, in a table whose names are its options.
fn chosen<T: Copy>(turn: &Turn, param: &str, table: &[(&str, &str, T)]) -> T {
    table
        .iter()
        .find(|(name, ..)| *name == turn.text(param))
        .expect("the host checks choices")
        .2
}

/// A choice parameter over such a table, with each option's meaning in its summary.
fn choice<T>(name: &str, table: &[(&str, &str, T)]) -> Param {
    let meanings: Vec<String> = table
        .iter()
        .map(|(option, meaning, _)| format!("{option}: {meaning}"))
        .collect();
    Param::choice(
        name,
        &meanings.join(". "),
        table.iter().map(|(option, ..)| *option),
    )
}
