//! Board measurements, after Blundermind's custom controls.

mod pawns;

use foible_sdk::prelude::*;

pub const PLUGINS: PluginList = plugins![metric(pawns::PassedPawns)];
