//! Plugins that look ahead, or at the opponent.

mod coach;
mod mirror;
mod sharpness;
mod stalemate;
mod swindle;
mod trapper;

use foible_sdk::prelude::*;

pub const PLUGINS: PluginList = plugins![
    source(coach::Coach),
    signal(mirror::Mirror),
    signal(sharpness::Sharpness),
    source(swindle::Swindle),
    attractor(trapper::Trapper),
];
