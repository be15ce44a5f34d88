//! The pipeline: attractors, custom controls, temperature and the quality window.

use serde_json::{Value, json};

use crate::blundermind::BotDraft;
use crate::blundermind::config::Config;

/// Blundermind's key, and the plugin.
const ATTRACTORS: [(&str, &str); 13] = [
    ("complexity", "chaos"),
    ("chaos", "chaos"),
    ("compwin", "complicate"),
    ("spacecadet", "space-cadet"),
    ("fortkx", "fort-knox"),
    ("gambito", "gambito"),
    ("trade", "trade"),
    ("structure", "structure"),
    ("attacker", "attacker"),
    ("tension", "tension"),
    ("grabber", "pawn-grabber"),
    ("kingsafety", "king-safety"),
    ("prophylaxis", "prophylaxis"),
];
/// The sliders that score no moves.
const ELSEWHERE: [&str; 3] = ["hustle", "pressure", "luck"];

const METRICS: [(&str, &str); 30] = [
    ("passedPawns", "passed-pawns"),
    ("pawnAdvance", "pawn-advancement"),
    ("doubledPawns", "doubled-pawns"),
    ("isolatedPawns", "isolated-pawns"),
    ("pawnIslands", "pawn-islands"),
    ("connectedPawns", "connected-pawns"),
    ("pawnStructure", "pawn-structure"),
    ("centralization", "centralization"),
    ("outpost", "outposts"),
    ("mobility", "mobility"),
    ("bishopPair", "bishop-pair"),
    ("rooksOpenFiles", "rooks-on-open-files"),
    ("rooksSeventh", "rooks-on-seventh"),
    ("developedPieces", "development"),
    ("material", "material"),
    ("pieceCount", "piece-count"),
    ("queens", "queens"),
    ("kingZoneAttackers", "king-pressure"),
    ("kingDanger", "king-danger"),
    ("kingShield", "pawn-shield"),
    ("givesCheck", "gives-check"),
    ("attackedPieces", "attacked-pieces"),
    ("enemyHanging", "loose-enemy-pieces"),
    ("hangingPieces", "hanging-pieces"),
    ("pieceDefense", "piece-defense"),
    ("weakSquares", "weak-squares"),
    ("enemyWeakSquares", "enemy-holes"),
    ("centerControl", "center-control"),
    ("spaceControl", "space"),
    ("defendedPieces", "defended-pieces"),
];
const MAX_CONTROLS: usize = 80;

fn plugin_for(table: &[(&str, &'static str)], key: &str) -> Option<&'static str> {
    table
        .iter()
        .find(|(known, _)| *known == key)
        .map(|(_, plugin)| *plugin)
}

fn attractors(config: Config, steps: &mut Vec<Value>) {
    let sliders = config.child("attractorValues");
    for (key, plugin) in ATTRACTORS
        .into_iter()
        .filter(|&(key, _)| key != "chaos" || !sliders.has("complexity"))
    {
        let when = (plugin == "complicate").then(|| json!({ "advantage": "winning" }));
        steps.extend(
            sliders
                .slider(key)
                .map(|strength| json!({ "use": plugin, "strength": strength, "when": when })),
        );
    }
    for key in sliders
        .value
        .as_object()
        .into_iter()
        .flat_map(|sliders| sliders.keys())
    {
        if plugin_for(&ATTRACTORS, key).is_none()
            && !ELSEWHERE.contains(&key.as_str())
            && sliders.slider(key).is_some()
        {
            config.note(format!(
                "the attractor \"{key}\" has no counterpart, so it is left out"
            ));
        }
    }
    for piece in ["pawn", "knight", "bishop", "rook", "queen", "king"] {
        let strength = config.child("pieceValues").slider(piece);
        steps.extend(
            strength
                .map(|strength| json!({ "use": format!("prefer-{piece}"), "strength": strength })),
        );
    }
}

fn custom_control(control: Config) -> Option<Value> {
    let (strength, metric) = (
        control.slider("value")?,
        control.text("metric").unwrap_or_default(),
    );
    let Some(plugin) = plugin_for(&METRICS, metric) else {
        control.note(format!(
            "the custom control on the unknown metric \"{metric}\" is left out"
        ));
        return None;
    };
    let state = |key, known: &[&str]| control.text(key).filter(|state| known.contains(state));
    let clocks = [
        ("self", "bot-pressured"),
        ("opp", "opponent-pressured"),
        ("either", "either-pressured"),
    ];
    let phase = state("phase", &["opening", "middlegame", "endgame"]);
    let advantage = state("result", &["winning", "losing", "equal"]);
    let clock = plugin_for(&clocks, control.text("pressure").unwrap_or_default());
    let when = phase
        .or(advantage)
        .or(clock)
        .map(|_| json!({ "phase": phase, "advantage": advantage, "clock": clock }));
    Some(json!({ "use": plugin, "strength": strength, "when": when }))
}

fn temperature(config: Config) -> f64 {
    config
        .number("tempValue", 0.1..=4.0)
        .unwrap_or(match config.text("tempPresetId") {
            Some("deterministic") => 0.1,
            Some("low") => 0.4,
            Some("high") => 1.8,
            Some("wild") => 3.0,
            _ => 1.0,
        })
}

/// The second pressure curve, which is a window in older files and a temperature in newer ones.
fn pressure_step(config: Config) -> Option<Value> {
    let points = config.curve("ctrlB", "pressureOffB")?;
    let is_window = points.iter().any(|[_, y]| *y > 15.0);
    let (plugin, param, neutral) = if is_window {
        ("quality-window", "shift", 0.0)
    } else {
        ("temperature", "temperature", 1.0)
    };
    let height = |y: f64| match is_window {
        true => (config.number("dayUpper", 0.0..=100.0).unwrap_or(100.0) - y).max(0.0),
        // Temperatures multiply, and the bot's own has been applied already.
        false => (y / temperature(config)).min(10.0),
    };
    let points: Vec<[f64; 2]> = points.into_iter().map(|[x, y]| [x, height(y)]).collect();
    let times =
        (is_window && crate::blundermind::timing::panicky(config).is_some()).then_some("panic");
    let step = json!({
        "use": plugin,
        "id": if is_window { "pressure-window" } else { "pressure-temperature" },
        "with": { param: { "by": "think-time", "axis": "log", "points": points, "times": times } },
        "when": crate::blundermind::timing::timed(),
    });
    points.iter().any(|[_, y]| *y != neutral).then_some(step)
}

pub(crate) fn convert(config: Config, draft: &mut BotDraft) {
    let steps = &mut draft.pipeline;
    attractors(config, steps);
    let controls: Vec<Value> = config
        .items("customControls")
        .filter_map(custom_control)
        .collect();
    if controls.len() > MAX_CONTROLS {
        config.note(format!(
            "only the first {MAX_CONTROLS} custom controls are kept"
        ));
    }
    steps.extend(controls.into_iter().take(MAX_CONTROLS));

    let temperature = match temperature(config) {
        _ if config.text("personalityId") == Some("hustler") => {
            json!({ "by": "officers", "points": [[4, 0.6], [14, 5]] })
        }
        ..0.15 => json!("top-move"),
        value => json!(value),
    };
    let share = config.number("convictionPct", 0.0..=100.0).unwrap_or(30.0) / 100.0;
    steps.extend(
        (temperature != 1.0)
            .then(|| json!({ "use": "temperature", "with": { "temperature": temperature } })),
    );
    steps.extend((share > 0.0).then(|| json!({ "use": "top-choice", "with": { "share": share } })));
    steps.push(json!({ "use": "hold-strength" }));

    // From here on, steps are meant to change the strength.
    let threshold = config.number("minProbPct", 0.0..=100.0).unwrap_or(5.0) / 100.0;
    steps.extend(
        (threshold > 0.0)
            .then(|| json!({ "use": "min-probability", "with": { "threshold": threshold } })),
    );
    let window = [("dayLower", 0.0), ("dayUpper", 100.0)]
        .map(|(key, usual)| config.number(key, 0.0..=100.0).unwrap_or(usual));
    let [low, high] = window;
    steps.extend(
        (window != [0.0, 100.0])
            .then(|| json!({ "use": "quality-window", "with": { "low": low, "high": high } })),
    );
    steps.extend(pressure_step(config));
    let luck = config.child("attractorValues").slider("luck");
    steps.extend(luck.map(|strength| json!({ "use": "luck", "strength": strength })));
    if config.is_on("badDayMode") {
        steps.push(
            json!({ "use": "select", "id": "rarest", "with": { "by": "prior", "keep": "least" } }),
        );
    }
    steps.push(json!({ "use": "finishing" }));
    if config.is_on("blindConviction") {
        config
            .note("blindConviction is left out: top picks weigh popularity as well as personality");
    }
}
