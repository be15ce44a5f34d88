//! The engine, its strength, and the budget and floor.

use foible_chess::text::excerpt;
use serde_json::{Value, json};

use crate::blundermind::config::Config;
use crate::blundermind::{BotDraft, ImportError};

const RATINGS: std::ops::RangeInclusive<f64> = 200.0..=3600.0;
const FLOOR_OFF: f64 = 1000.0;

/// A kind of source, its share of the moves, and its rating.
type HybridSlot = (&'static str, f64, f64);

/// Blundermind's picker runs from 1 to 10, for every second skill level.
fn stockfish_rating(config: Config, level_key: &str) -> f64 {
    config.number("flounderElo", RATINGS).unwrap_or_else(|| {
        let skill = 2.0 * config.number(level_key, 0.0..=10.0).unwrap_or(5.0);
        let rating = ((650.0 + (skill - 1.0) * 1950.0 / 19.0) / 25.0).round() * 25.0;
        config.note(format!(
            "Stockfish skill {skill} plays as its nominal rating, {rating}, so that games repeat and style acts; \
             for Stockfish's own handicap, add \"skill\": {skill} to that source"
        ));
        rating
    })
}

/// Some of Stockfish's moves are played one or two levels away, and a level is about 100 points.
fn varied_stockfish(config: Config) -> Vec<HybridSlot> {
    let rating = stockfish_rating(config, "sfLevel");
    let [near, far] =
        ["sfvar1", "sfvar2"].map(|key| config.number(key, 0.0..=50.0).unwrap_or(0.0) / 2.0);
    let shares = [
        (100.0 - 2.0 * (near + far), 0.0),
        (near, -100.0),
        (near, 100.0),
        (far, -200.0),
        (far, 200.0),
    ];
    shares
        .map(|(share, shift)| {
            (
                "stockfish",
                share,
                (rating + shift).clamp(*RATINGS.start(), *RATINGS.end()),
            )
        })
        .into()
}

fn hybrid(config: Config) -> Vec<HybridSlot> {
    let slot = |slot: Config| {
        let share = slot.number("pct", 0.0..=1e6).filter(|&share| share > 0.0)?;
        match slot.text("type").unwrap_or_default() {
            "maia" => Some(("maia", share, slot.number("elo", RATINGS).unwrap_or(1500.0))),
            "sf" | "stockfish" => Some((
                "stockfish",
                share,
                stockfish_rating(
                    slot,
                    if slot.has("level") {
                        "level"
                    } else {
                        "sfLevel"
                    },
                ),
            )),
            other => {
                slot.note(format!(
                    "the hybrid slot of unknown type \"{other}\" is left out"
                ));
                None
            }
        }
    };
    let mut slots: Vec<HybridSlot> = config.items("hybridSlots").filter_map(slot).collect();
    if slots.len() > 16 {
        config.note("only the first 16 hybrid slots are kept");
        slots.truncate(16);
    } else if slots.is_empty() {
        config.note("the hybrid has no slot in use, so Maia plays");
        slots.push(("maia", 1.0, config.number("elo", RATINGS).unwrap_or(1500.0)));
    }
    slots
}

pub(crate) fn convert(config: Config, draft: &mut BotDraft) -> Result<(), ImportError> {
    let maia = |key| {
        vec![(
            "maia",
            1.0,
            config
                .number(key, RATINGS)
                .or(config.number("elo", RATINGS))
                .unwrap_or(1500.0),
        )]
    };
    let mut slots = match config.text("engine").unwrap_or_default() {
        "maia3" | "maia" => maia("elo"),
        "lcmaia" => maia("lcMaiaMaiaElo"),
        "stockfish" | "lcsf" => varied_stockfish(config),
        "hybrid" => hybrid(config),
        other => return Err(ImportError::Engine(excerpt(other, 24))),
    };
    slots.retain(|&(_, share, _)| share > 0.0);
    let total: f64 = slots.iter().map(|(_, share, _)| share).sum();
    draft.set(
        "rating",
        (slots
            .iter()
            .map(|(_, share, rating)| share * rating)
            .sum::<f64>()
            / total)
            .round(),
    );
    let written = |&(kind, weight, rating): &HybridSlot| json!({ "use": kind, "weight": weight, "rating": rating });
    let source = match slots[..] {
        [(kind, ..)] => json!({ "use": kind }),
        _ => json!({ "use": "hybrid", "slots": slots.iter().map(written).collect::<Value>() }),
    };
    draft.set("source", source);

    let budget = config.number("cpBudget", 0.0..=300.0).unwrap_or(100.0);
    let floor = config
        .number("hardFloorCp", budget..=FLOOR_OFF)
        .unwrap_or(budget);
    draft.set("budget", budget);
    draft.set("floor", Some(floor).filter(|&floor| floor < FLOOR_OFF));
    Ok(())
}
