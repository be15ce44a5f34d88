//! Premoves, draws, and the terms of the game.

use serde_json::{Value, json};

use crate::blundermind::BotDraft;
use crate::blundermind::config::Config;

fn premoves(config: Config) -> Option<Value> {
    let share = |key, usual| config.number(key, 0.0..=100.0).unwrap_or(usual) / 100.0;
    let only_low = config.is_on("premoveOnlyLowClock");
    let trigger = |key| {
        Some(config.number(key, 0.0..=120.0).unwrap_or(30.0))
            .filter(|&seconds| only_low && seconds > 0.0)
    };
    let (own, opponent) = (trigger("premoveClockSecs"), trigger("premoveOppClockSecs"));
    let premoves = json!({
        "confidence": share("premoveMinPct", 85.0),
        "rate": share("premoveRatePct", 80.0),
        "clock": own,
        "opponent-clock": opponent,
        "bust-delay": config.number("premoveBustDelayMs", 0.0..=5000.0).unwrap_or(2000.0) / 1000.0,
    });
    // With both triggers off, it never premoves.
    (!only_low || own.or(opponent).is_some()).then_some(premoves)
}

fn draws(config: Config) -> Option<Value> {
    let centipawns = |key, usual| config.number(key, 0.0..=10_000.0).unwrap_or(usual);
    let from = |key, usual| config.number(key, 1.0..=1000.0).unwrap_or(usual);
    let accept = config
        .is_on("acceptDraws")
        .then(|| json!({ "margin": centipawns("drawAcceptMarginCp", 50.0) }));
    let offer = config.is_on("offerDraws").then(
        || json!({ "within": centipawns("offerDrawThreshCp", 50.0), "from-move": from("offerDrawFromMove", 20.0) }),
    );
    let swindle = config
        .is_on("staleSeek")
        .then(|| json!({ "behind": centipawns("staleSeekCp", 500.0), "from-move": from("staleSeekFromMove", 30.0) }));
    let blur = config.is_on("drawUseObjectiveEval").then_some(false);
    (accept.is_some() || offer.is_some() || swindle.is_some())
        .then(|| json!({ "accept": accept, "offer": offer, "swindle": swindle, "blur": blur }))
}

fn time_control(config: Config) -> Option<String> {
    let minutes = config
        .number("tcTime", 0.0..=1440.0)
        .filter(|&minutes| minutes >= 0.01)?;
    if config.number("tcBonus", 0.0..=1440.0) > Some(0.0) {
        config.note("tcBonus is left out: a time control has one period");
    }
    if config.number("tcIncFromMove", 0.0..=1000.0) > Some(1.0) {
        config.note("tcIncFromMove is left out: the increment runs from the start");
    }
    Some(format!(
        "{minutes}+{}",
        config.number("tcInc", 0.0..=3600.0).unwrap_or(0.0)
    ))
}

pub(crate) fn convert(config: Config, draft: &mut BotDraft) {
    draft.set(
        "premoves",
        config
            .is_on("premoveEnabled")
            .then(|| premoves(config))
            .flatten(),
    );
    draft.set("draws", draws(config));
    // Blundermind stores the person's colour.
    let color = [("white", "black"), ("black", "white"), ("random", "random")]
        .into_iter()
        .find(|(person, _)| config.text("color") == Some(person));
    let game = json!({
        "time": time_control(config),
        "color": color.map(|(_, bot)| bot),
        "takebacks": config.number("takebackLimit", -1.0..=1000.0).filter(|&limit| limit >= 0.0),
        "may-flag": config.flag("canFlag").unwrap_or(true),
    });
    draft.set("game", game);
    if config.is_on("lichessMatchRating") {
        config.note("lichessMatchRating is left out: give the bot a rating curve over opponent-rating instead");
    }
    if config.has("lichessStrength") {
        config.note("lichessStrength is left out: Foible has its own table of ratings");
    }
}
