//! Main lines, repertoires and the explorer engines.

use foible_chess::History;
use foible_chess::openings::CATALOGUE;
use serde_json::{Value, json};

use crate::blundermind::BotDraft;
use crate::blundermind::config::Config;

const MAX_LINES: usize = 256;
const MAX_PLIES: usize = 100;

/// The share of a slot's games that follow one of its lines, by the percentages at each fork.
fn share_of(line: &[&str], lines: &[Vec<&str>], fork: Config) -> f64 {
    let at_ply = |ply: usize| {
        let mut branches: Vec<&str> = lines
            .iter()
            .filter(|other| other.starts_with(&line[..ply]))
            .filter_map(|other| other.get(ply).copied())
            .collect();
        branches.sort_unstable();
        branches.dedup();
        let given = fork.child(&line[..ply].join(" "));
        let weight = |branch: &str| {
            given
                .number(branch, 0.0..=100.0)
                .unwrap_or(100.0 / branches.len() as f64)
        };
        weight(line[ply])
            / branches
                .iter()
                .copied()
                .map(weight)
                .sum::<f64>()
                .max(f64::MIN_POSITIVE)
    };
    (0..line.len()).map(at_ply).product()
}

fn plies(moves: &str) -> Vec<&str> {
    moves
        .split_whitespace()
        .filter(|word| !word.ends_with('.'))
        .collect()
}

fn explicit_lines(slot: Config, weight: f64) -> Vec<Value> {
    let is_legal = |line: &Config| {
        let played = History::default().with_moves(line.text("moves").unwrap_or_default());
        played
            .map_err(|error| slot.note(format!("a repertoire line is left out: {error}")))
            .is_ok_and(|game| game.plies() > 0)
    };
    let written: Vec<Config> = slot
        .first_items("lines", MAX_LINES, "lines of a slot")
        .filter(is_legal)
        .collect();
    let mut moves: Vec<Vec<&str>> = written
        .iter()
        .map(|line| plies(line.text("moves").unwrap_or_default()))
        .collect();
    for line in moves.iter_mut().filter(|line| line.len() > MAX_PLIES) {
        slot.note(format!(
            "only the first {MAX_PLIES} plies of a repertoire line are kept"
        ));
        line.truncate(MAX_PLIES);
    }
    // A line that another goes on from is played as part of that one.
    let is_stem = |line: &[&str]| {
        moves
            .iter()
            .any(|other| other.len() > line.len() && other.starts_with(line))
    };
    let leaves = written
        .iter()
        .zip(&moves)
        .filter(|(_, line)| !is_stem(line));
    leaves
        .map(|(written, line)| {
            let weight = weight * share_of(line, &moves, slot.child("fork"));
            json!({ "name": written.text("name"), "moves": line.join(" "), "weight": weight })
        })
        .collect()
}

fn lines_of(slot: Config) -> Vec<Value> {
    let weight = slot.number("pct", 0.0..=1e6).unwrap_or(1.0);
    let (name, code) = (
        slot.text("name").unwrap_or_default(),
        slot.text("code").unwrap_or_default(),
    );
    if slot.is_on("none") {
        vec![json!({ "weight": weight })]
    } else if slot.items("lines").next().is_some() {
        explicit_lines(slot, weight)
    } else if CATALOGUE.by_name(name).is_ok() {
        vec![json!({ "name": name, "weight": weight })]
    } else if CATALOGUE.by_eco(code).is_ok() {
        vec![json!({ "name": slot.text("name"), "eco": code, "weight": weight })]
    } else {
        slot.note(format!(
            "the opening \"{name}\" ({code}) is not in the catalogue, so it is left out"
        ));
        Vec::new()
    }
}

/// The book of an engine that starts from the explorer.
fn engine_book(config: Config) -> Option<Value> {
    let key = match config.text("engine")? {
        "lcsf" => "lcsfElo",
        "lcmaia" => "lcMaiaLcElo",
        "hybrid" if config.is_on("openingBook") => "lcMaiaLcElo",
        _ => return None,
    };
    Some(
        json!({ "use": "lichess", "pick": "styled", "rating": config.number(key, 0.0..=3600.0).unwrap_or(2000.0) }),
    )
}

fn for_color(config: Config, color: &str) -> Option<Value> {
    let older = (!config.has("openingModeWhite") && !config.has("openingModeBlack"))
        .then(|| config.text("openingMode"));
    let mode = config
        .text(&format!("openingMode{color}"))
        .or(older.flatten());
    let has_repertoire = config
        .flag(&format!("openingRep{color}"))
        .unwrap_or(mode == Some("repertoire"));
    let has_main_line = config
        .flag(&format!("openingMainLine{color}"))
        .unwrap_or(mode == Some("mainline"));

    let key = color.to_lowercase();
    let slots = has_repertoire.then(|| {
        config
            .child("repSlots")
            .first_items(&key, MAX_LINES, "repertoire slots")
    });
    let mut repertoire: Vec<Value> = slots.into_iter().flatten().flat_map(lines_of).collect();
    if repertoire.len() > MAX_LINES {
        config.note(format!(
            "only the first {MAX_LINES} lines of {color}'s repertoire are kept"
        ));
        repertoire.truncate(MAX_LINES);
    }
    let explorer = |pick: &str| {
        json!({
            "use": if config.text("openingSource") == Some("lichess") { "lichess" } else { "masters" },
            "pick": pick,
            "modern": config.is_on("modernOnly").then_some(true),
            "min-games": config.number("openingMinGames", 0.0..=10_000.0),
        })
    };
    // An opening that is only named goes on by the book; one that is spelt out ends with its moves.
    let is_named = repertoire
        .iter()
        .any(|line| line["moves"].is_null() && !line["name"].is_null());
    let book = if has_main_line {
        Some(explorer("main-line"))
    } else {
        is_named.then(|| explorer("varied"))
    };
    let books: Vec<Value> = book.into_iter().chain(engine_book(config)).collect();
    let repertoire = Some(repertoire).filter(|lines| !lines.is_empty());
    (repertoire.is_some() || !books.is_empty())
        .then(|| json!({ "repertoire": repertoire, "books": books }))
}

pub(crate) fn convert(config: Config, draft: &mut BotDraft) {
    let [white, black] = ["White", "Black"].map(|color| for_color(config, color));
    if white.is_some() || black.is_some() {
        let depth = config
            .number("openingDepth", 0.0..=100.0)
            .unwrap_or(20.0)
            .ceil();
        draft.set(
            "openings",
            json!({ "depth": depth, "white": white, "black": black }),
        );
    }
}
