//! Mood and the signal chain, after Ailed.

mod psyche;

use foible_sdk::prelude::*;

pub const PLUGINS: PluginList = plugins![signal(psyche::Psyche)];
