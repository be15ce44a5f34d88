//! Stages that reshape the distribution.

mod temperature;

use foible_sdk::prelude::*;

pub const PLUGINS: PluginList = plugins![stage(temperature::Temperature)];
