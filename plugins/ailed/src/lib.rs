//! Mood, the signal chain and plans, after Ailed.

mod dynamics;
mod equalizer;
mod noise_gate;
mod psyche;
mod risk_seeking;
mod saturation;
mod thinking;

use foible_sdk::prelude::*;

pub const PLUGINS: PluginList = plugins![
    signal(psyche::Psyche),
    stage(noise_gate::NoiseGate),
    stage(dynamics::Dynamics),
    stage(equalizer::Equalizer),
    stage(equalizer::LossEqualizer),
    stage(saturation::Saturation),
    stage(risk_seeking::RiskSeeking),
    stage(thinking::Thinking),
];
