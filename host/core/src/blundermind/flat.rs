//! The flat files of Blundermind's earlier panel, rewritten in the later form.

use serde_json::{Value, json};

use crate::blundermind::config::{Config, number_in};

/// The later form's picker has half as many levels.
fn halved(level: &Value, usual: f64) -> f64 {
    number_in(level).unwrap_or(usual) / 2.0
}

fn slots(flat: &Value) -> Value {
    let slot = |slot: &Value| {
        let from_level = number_in(&slot["level"]).map(|level| level * 200.0);
        let elo = number_in(&slot["elo"])
            .or(from_level)
            .or(number_in(&flat["maia"]["elo"]))
            .unwrap_or(1200.0);
        json!({ "type": slot["type"], "pct": slot["weight"], "level": halved(&slot["level"], 8.0), "elo": elo })
    };
    flat["hybrid"]
        .as_array()
        .into_iter()
        .flatten()
        .map(slot)
        .collect()
}

/// A colour's mode and slots. The games that skip the repertoire become one more slot.
fn openings(opening: &Value, color: &str) -> (&'static str, Vec<Value>) {
    let written = opening["config"][color.to_lowercase()]
        .as_array()
        .into_iter()
        .flatten();
    let code = |slot: &Value| {
        if slot["exactEco"].is_string() {
            slot["exactEco"].clone()
        } else {
            slot["eco"].clone()
        }
    };
    let mut slots: Vec<Value> = written
        .map(|slot| json!({ "name": slot["name"], "code": code(slot), "pct": slot["weight"] }))
        .collect();
    let total: f64 = slots
        .iter()
        .map(|slot| number_in(&slot["pct"]).unwrap_or(1.0))
        .sum();
    let frequency = number_in(&opening["frequencyPct"])
        .unwrap_or(100.0)
        .clamp(0.0, 100.0);
    if frequency < 100.0 && total > 0.0 {
        slots.iter_mut().for_each(|slot| {
            slot["pct"] = json!(number_in(&slot["pct"]).unwrap_or(1.0) / total * frequency)
        });
        slots.push(json!({ "none": true, "pct": 100.0 - frequency }));
    }
    let mode = match opening["config"][format!("mode{color}")]
        .as_str()
        .or(opening["mode"].as_str())
    {
        Some("preferred" | "loyalty" | "repertoire") => "repertoire",
        Some("mainline") => "mainline",
        _ => "off",
    };
    (mode, slots)
}

pub(crate) fn widen(flat: &Value) -> Option<Value> {
    let tab = flat["tab"].as_str()?;
    let engine = [("sf", "stockfish"), ("maia", "lcmaia")]
        .into_iter()
        .find(|(old, _)| *old == tab)
        .map_or(tab, |(_, new)| new);
    let (premove, book) = (&flat["premove"], &flat["opening"]["config"]);
    let [(white_mode, white), (black_mode, black)] =
        ["White", "Black"].map(|color| openings(&flat["opening"], color));
    let panicky = [("normal", 1), ("panicky", 3)]
        .into_iter()
        .find(|(name, _)| flat["timePressure"] == *name)
        .map(|(_, value)| value);
    // These files hold no curve, so Panicky scales the one that Blundermind starts with in a ten-minute game.
    let drops = [
        (10.0, 0.0),
        (6.8, 87.0),
        (4.6, 185.0),
        (3.2, 286.0),
        (3.0, 300.0),
    ];
    let curve =
        panicky.map(|_| drops.map(|(seconds, drop)| json!({ "x": seconds, "y": 1500.0 - drop })));
    let uses_maia = !matches!(engine, "stockfish" | "lcsf");
    Some(json!({
        "engine": engine,
        "elo": number_in(&flat["maia"]["elo"]).unwrap_or(1200.0),
        "lcMaiaLcElo": flat["maia"]["elo"],
        "sfLevel": halved(&flat["stockfish"]["level"], 8.0),
        "hybridSlots": slots(flat),
        "hardFloorCp": 1000,
        "minProbPct": 0,
        "convictionPct": 0,
        "tempValue": uses_maia.then_some(&flat["maia"]["temperature"]),
        "calmPanickyValue": panicky,
        "ctrlA": curve,
        "timingMode": flat["timeBehavior"].as_str().unwrap_or("pace"),
        "pace": flat["pace"],
        "color": flat["playerColor"],
        "premoveEnabled": premove["enabled"],
        "premoveRatePct": premove["ratePct"],
        "premoveMinPct": premove["minPct"],
        "premoveOnlyLowClock": premove["onlyLowClock"],
        "premoveClockSecs": premove["clockSecs"],
        "premoveOppClockSecs": premove["oppClockSecs"],
        "premoveBustDelayMs": premove["bustDelayMs"],
        "openingModeWhite": white_mode,
        "openingModeBlack": black_mode,
        "repSlots": { "white": white, "black": black },
        "openingSource": book["source"],
        "openingDepth": number_in(&book["maxBookDepth"]).unwrap_or(20.0) / 2.0,
        "modernOnly": !book["since"].is_null(),
    }))
}

/// Notes the active settings that the later form has no place for.
pub(crate) fn report(flat: Config) {
    let (stockfish, book) = (
        flat.child("stockfish"),
        flat.child("opening").child("config"),
    );
    if matches!(flat.text("tab"), Some("sf" | "lcsf" | "hybrid")) {
        if stockfish.has("pressureLevel") {
            flat.note("stockfish.pressureLevel is left out: time pressure lowers the rating by a curve instead");
        }
        if stockfish.number("temperature", 0.0..=100.0) > Some(0.0) {
            flat.note(
                "stockfish.temperature is left out: Stockfish's lines are sampled by the rating",
            );
        }
    }
    if matches!(flat.text("timePressure"), Some("normal" | "panicky")) {
        flat.note("flat files hold no pressure curve, so Panicky scales Blundermind's usual one for a ten-minute game");
    }
    let uses_book = !matches!(flat.child("opening").text("mode"), None | Some("none"));
    if uses_book
        && book
            .number("strictness", 0.0..=1.0)
            .is_some_and(|strictness| strictness < 1.0)
    {
        flat.note("opening.config.strictness is left out: the bot keeps to its line for as long as it can");
    }
    if uses_book
        && book
            .text("deviationResponse")
            .is_some_and(|response| response != "engine")
    {
        flat.note(
            "opening.config.deviationResponse is left out: off its line, the bot turns to its book and then its source",
        );
    }
}
