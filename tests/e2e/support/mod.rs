mod desk;
mod gui;
pub(crate) mod onnx;
mod server;
mod site;
mod table;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

pub(crate) use desk::{Desk, Run};
use foible::bot::{Decision, Player, Request, Seed};
use foible::chess::History;
use foible::library::discovery::find_stockfish;
use foible::library::store::env_path;
use foible::{Host, chess};
pub(crate) use gui::Gui;
use rand::prelude::*;
use serde_json::{Value, json};
pub(crate) use server::{response, serve, serve_folder, serve_requests};
pub(crate) use site::Site;
pub(crate) use table::{against, bots_move, ponder_and_play, simulated, unsaved};

/// The one for which `./x test` installs the packages.
pub(crate) const PYTHON: &str = "python3";

pub(crate) fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures")
        .join(name)
}

/// How a bot file names one of the misbehaving plugins.
pub(crate) fn rogue(name: &str) -> String {
    format!("{}#{name}", fixture("misbehaving.wasm").display())
}

pub(crate) fn stockfish() -> PathBuf {
    find_stockfish(&Default::default()).unwrap()
}

pub(crate) fn maia_folder() -> PathBuf {
    env_path("FOIBLE_MAIA_DIR").expect("FOIBLE_MAIA_DIR is not set")
}

/// A complete bot over Stockfish, with these keys added or replaced.
pub(crate) fn bot(keys: Value) -> Value {
    let mut bot =
        json!({ "format": 1, "name": "Test", "rating": 1500, "source": { "use": "stockfish" } });
    bot.as_object_mut()
        .unwrap()
        .extend(keys.as_object().unwrap().clone());
    bot
}

pub(crate) fn game(moves: &str) -> History {
    History::default().with_moves(moves).unwrap()
}

pub(crate) fn fen(fen: &str) -> History {
    History::from_fen(fen).unwrap()
}

pub(crate) fn player(host: &Arc<Host>, reference: &str, seed: u64) -> Player {
    host.player(
        host.load_bot(reference)
            .unwrap_or_else(|error| panic!("{error}")),
        Seed(seed),
    )
}

pub(crate) async fn decide(player: &mut Player, history: &History) -> Decision {
    player.choose(history, &Request::default()).await.unwrap()
}

/// The probability of one move in the output of `foible move --json`.
pub(crate) fn chance_of(trace: &Value, san: &str) -> f64 {
    trace["candidates"]
        .as_array()
        .unwrap()
        .iter()
        .find(|candidate| candidate["san"] == san)
        .unwrap()["probability"]
        .as_f64()
        .unwrap()
}

pub(crate) fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    entries
        .flat_map(|path| {
            if path.is_dir() {
                files_under(&path)
            } else {
                vec![path]
            }
        })
        .collect()
}

pub(crate) fn spelt(decision: &Decision) -> String {
    chess::uci(decision.mv()).to_string()
}

/// A game of random moves that has not ended.
pub(crate) fn random_game(random: &mut SmallRng, most_plies: usize) -> History {
    let mut history = History::default();
    for _ in 0..random.random_range(0..=most_plies) {
        history.play(history.legal_moves().into_iter().choose(random).unwrap());
        if history.ending().is_some() {
            return history.prefix(history.plies() - 1);
        }
    }
    history
}

/// Waits for what another process will do. The deadline only keeps a broken test from hanging.
#[track_caller]
pub(crate) fn eventually(what: &str, holds: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !holds() {
        assert!(Instant::now() < deadline, "never: {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[track_caller]
pub(crate) fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "expected {part:?} in:\n{text}");
    }
}
