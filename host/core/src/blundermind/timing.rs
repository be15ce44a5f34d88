//! The signals: think time, and the rating under time pressure.

use serde_json::{Value, json};

use crate::blundermind::BotDraft;
use crate::blundermind::config::Config;

/// The gate of a step that does nothing in an untimed game.
pub(crate) fn timed() -> Value {
    json!({ "clock": { "min": 0 } })
}

pub(crate) fn panicky(config: Config) -> Option<f64> {
    if config.has("calmPanickyValue") {
        config.slider("calmPanickyValue")
    } else {
        config.child("attractorValues").slider("pressure")
    }
}

/// The step, and whether the modifiers apply to it.
fn mode(config: Config) -> (Value, bool) {
    let number = |key, range, usual| config.number(key, range).unwrap_or(usual);
    match config.text("timingMode").unwrap_or("fixed") {
        "instant" => (json!({ "use": "instant-time" }), false),
        "mirror" => (
            json!({ "use": "mirror-time", "with": { "offset": number("mirrorOffsetPct", -100.0..=100.0, 0.0) } }),
            true,
        ),
        // That mode is Blundermind's own fit to human clock times.
        "complexity" if config.text("cplxBaseMode") == Some("clock") => {
            config.note("cplxBaseMode \"clock\" plays as human-time, Foible's fit to people's clocks; cplxBase, cplxMin and cplxMax are left out");
            (json!({ "use": "human-time" }), false)
        }
        "complexity" => {
            let (base, min, max) = (
                number("cplxBase", 0.1..=60.0, 3.0),
                number("cplxMin", 0.0..=1.0, 0.4),
                number("cplxMax", 1.0..=6.0, 2.5),
            );
            (
                json!({ "use": "complexity-time", "with": { "base": base, "min": min, "max": max } }),
                true,
            )
        }
        "pace" => {
            // The base grows by 35% for each bit of entropy, to at most two and a half times.
            let base = 300.0 / number("pace", 5.0..=120.0, 40.0);
            let seconds =
                json!({ "by": "entropy", "points": [[0, base], [1.5 / 0.35, 2.5 * base]] });
            (
                json!({ "use": "fixed-time", "with": { "seconds": seconds } }),
                true,
            )
        }
        other => {
            if other != "fixed" {
                config.note(format!(
                    "the timing mode \"{other}\" is unknown, so the delay is fixed"
                ));
            }
            (
                json!({ "use": "fixed-time", "with": { "seconds": number("fixedDelayMs", 0.0..=300_000.0, 5000.0) / 1000.0 } }),
                false,
            )
        }
    }
}

pub(crate) fn convert(config: Config, draft: &mut BotDraft) {
    let (mode, is_loose) = mode(config);
    let is_on = |key| config.flag(key).unwrap_or(true);
    let step = |plugin: &str, is_wanted: bool| is_wanted.then(|| json!({ "use": plugin }));
    let slider = |plugin: &str, strength: Option<f64>| {
        strength.map(|strength| json!({ "use": plugin, "strength": strength }))
    };
    let blinks = is_on("behavBlink") && mode["use"] != "instant-time";
    let rush = config.is_on("weaponizerEnabled").then(|| {
        let seconds = config.number("weaponizerMinSec", 0.0..=5.0).unwrap_or(0.0);
        let when =
            json!({ "opponent-clock": { "max": config.number("weaponizerTriggerSec", 1.0..=120.0).unwrap_or(15.0) } });
        json!({ "use": "fixed-time", "id": "flag-hunt", "with": { "seconds": seconds }, "when": when })
    });
    let pressure = config.curve("ctrlA", "pressureOffA").and_then(|points| {
        let highest = points.iter().map(|[_, y]| *y).fold(0.0, f64::max);
        let drops: Vec<[f64; 2]> = points.iter().map(|&[x, y]| [x, y - highest]).collect();
        let elo = json!({ "by": "think-time", "axis": "log", "points": drops });
        let step = json!({ "use": "adjust-rating", "id": "pressure-rating", "with": { "elo": elo }, "when": timed() });
        drops.iter().any(|[_, drop]| *drop < 0.0).then_some(step)
    });
    let steps = [
        Some(mode),
        step("clock-mirror", is_loose && is_on("behavClockMirror")),
        slider("hustle", config.child("attractorValues").slider("hustle")),
        step("reconsider", is_loose && is_on("behavReconsider")),
        step("jitter", is_loose),
        step("blink", blinks),
        rush,
        step("think-limits", true),
        pressure,
        slider("panicky", panicky(config)),
    ];
    draft.signals.extend(steps.into_iter().flatten());
    for key in ["pressureDepth", "deficitWeight"]
        .into_iter()
        .filter(|key| config.has(key))
    {
        config.note(format!("{key} has no counterpart, so it is left out"));
    }
}
