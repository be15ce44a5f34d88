//! Attractors, after Blundermind.

mod attacker;

use foible_sdk::prelude::*;

pub const PLUGINS: PluginList = plugins![attractor(attacker::Attacker)];
