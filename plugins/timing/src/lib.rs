//! Think times, and the pressure that comes with a lack of them.
//!
//! A mode sets `think-time`, and modifiers after it scale it.

pub mod human;
mod limits;
mod modes;
mod modifiers;
mod pressure;

use foible_sdk::prelude::*;

pub const PLUGINS: PluginList = plugins![
    signal(modes::InstantTime),
    signal(modes::FixedTime),
    signal(modes::ComplexityTime),
    signal(modes::MirrorTime),
    signal(human::HumanTime),
    signal(modifiers::Blink),
    signal(modifiers::ClockMirror),
    signal(modifiers::Reconsider),
    signal(modifiers::Jitter),
    signal(limits::ThinkLimits),
    signal(pressure::TimePressure),
];

const THINK_TIME: (&str, &str) = ("think-time", "Seconds that the move should take");

fn mode(name: &str, summary: &str) -> About {
    About::new(name, summary)
        .writes(THINK_TIME.0, THINK_TIME.1)
        .writes(
            "loose-timing",
            "1 if this mode leaves room for jitter, pauses and blinks, else 0",
        )
}

fn set_time(turn: &Turn, seconds: f64, loose: bool) {
    turn.publish("think-time", seconds);
    turn.publish("loose-timing", loose.into());
}

fn modifier(name: &str, summary: &str) -> About {
    About::new(name, summary)
        .reads(THINK_TIME.0)
        .writes(THINK_TIME.0, THINK_TIME.1)
}

/// Changes the think time, if an earlier step set one.
fn modify(turn: &Turn, change: impl FnOnce(f64) -> f64) {
    if let Some(seconds) = turn.signal("think-time") {
        turn.publish("think-time", change(seconds));
    }
}

fn between(share: f64, low: f64, high: f64) -> f64 {
    low + share * (high - low)
}

/// How likely a person is to play each candidate. Without Maia, the source's priors stand in.
fn human_policy(turn: &Turn) -> Vec<f64> {
    turn.candidates
        .iter()
        .map(|candidate| {
            turn.fact("human-policy", candidate)
                .unwrap_or(candidate.prior)
        })
        .collect()
}

fn entropy(probabilities: impl Iterator<Item = f64>) -> f64 {
    probabilities
        .filter(|&p| p > 0.0)
        .map(|p| -p * p.log2())
        .sum()
}

#[cfg(test)]
fn seconds(scene: foible_sdk::testing::Scene, plugin: impl Signal + 'static) -> f64 {
    scene.run(signal(plugin)).signal("think-time").unwrap()
}
