//! The built-in plugins against the outputs of Ailed's own library, through the real sandbox.

use serde_json::{Value, json};

use crate::support::{Desk, bot, decide, fen, fixture, game};

fn vectors(name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(fixture(name)).unwrap()).unwrap()
}

#[track_caller]
fn assert_close(ours: f64, theirs: &Value, case: &Value) {
    assert!((ours - theirs.as_f64().unwrap()).abs() < 1e-6, "{ours} against {theirs} in {case}");
}

fn moody(start: &Value) -> Value {
    bot(json!({ "search": { "depth": 1 }, "signals": [{ "use": "psyche", "with": { "start": start } }] }))
}

#[tokio::test]
async fn psyche_matches_ailed_in_single_positions() {
    let (desk, vectors) = (Desk::new(), vectors("psyche.json"));
    let host = desk.host();
    let mut compared = 0;
    for case in vectors["positions"].as_array().unwrap() {
        let history = fen(case["fen"].as_str().unwrap());
        if !history.legal_moves().is_empty() {
            let signals = decide(&mut desk.player(&host, &moody(&case["psyche_before"]), 0), &history).await.signals;
            assert_close(signals["psyche-target"], &case["target"], case);
            assert_close(signals["psyche"], &case["psyche_after"], case);
            compared += 1;
        }
    }
    assert!(compared >= 38);
}

#[tokio::test]
async fn psyche_matches_ailed_through_whole_games() {
    let (desk, vectors) = (Desk::new(), vectors("psyche.json"));
    let host = desk.host();
    for case in vectors["games"].as_array().unwrap() {
        let moves: Vec<&str> = case["moves"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
        let whole = game(&moves.join(" "));
        let mut sides = ["white", "black"].map(|side| desk.player(&host, &moody(&case["start"][side]), 0));
        for ply in 0..whole.plies() {
            let signals = decide(&mut sides[ply % 2], &whole.prefix(ply)).await.signals;
            assert_close(signals["psyche"], &case["psyche"][ply], &json!(ply));
        }
    }
}
