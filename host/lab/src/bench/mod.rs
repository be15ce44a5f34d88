//! What a move costs on this machine. Some of it launches the running program, which must be `foible`.

mod costs;
mod over_uci;
mod web;

pub use costs::{Costs, all_costs, plugin_costs, positions};
pub use web::{WEB_GAMES, WebCosts, web_costs};
