//! The built-in plugins against the outputs of Ailed's own library, through the real sandbox.

use std::sync::Arc;

use foible::Host;
use foible::bot::contract::{Instances, wire, wit};
use futures_util::FutureExt;
use serde_json::{Value, json};
use shakmaty::Chess;

use crate::support::{Desk, bot, decide, fen, fixture, game};

fn vectors(name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(fixture(name)).unwrap()).unwrap()
}

#[track_caller]
fn assert_close(ours: f64, theirs: &Value, case: &Value) {
    assert!(
        (ours - theirs.as_f64().unwrap()).abs() < 1e-6,
        "{ours} against {theirs} in {case}"
    );
}

fn moody(start: &Value) -> Value {
    bot(
        json!({ "search": { "depth": 1 }, "signals": [{ "use": "psyche", "with": { "start": start } }] }),
    )
}

/// Calls a built-in plugin directly, since the vectors hold finished games and made-up distributions.
fn call(host: &Host, name: &str, position: &Chess, params: &Value, weights: &[f64]) -> wit::Output {
    let plugin = host
        .plugins
        .built_in()
        .unwrap()
        .iter()
        .find(|plugin| plugin.name() == name)
        .unwrap();
    let value = |param: &wit::Param| match &param.domain {
        wit::Domain::Number(range) => {
            wit::Value::Number(params[&param.name].as_f64().unwrap_or(range.default))
        }
        _ => wit::Value::Flag(false),
    };
    let board = wire::board(position);
    let (history, facts, boards, lines, memory) = Default::default();
    let signals = vec![None; plugin.descriptor().reads.len()];
    let params = plugin.descriptor().params.iter().map(value).collect();
    let turn = wit::Turn {
        board,
        start: board,
        plies: 0,
        history,
        signals,
        facts,
        boards,
        lines,
        params,
        strength: 0.0,
        memory,
        game_seed: 0,
        seed: 0,
    };
    let any_move = wire::candidate(&game(""), game("").legal_moves()[0]);
    let candidates: Vec<_> = weights
        .iter()
        .map(|&weight| wit::Candidate { weight, ..any_move })
        .collect();
    Instances::default()
        .run(plugin, &turn, &candidates)
        .now_or_never()
        .expect("the call is quick")
        .result
        .unwrap()
}

fn numbers(list: &Value) -> Vec<f64> {
    list.as_array()
        .unwrap()
        .iter()
        .map(|number| number.as_f64().unwrap())
        .collect()
}

const BANDS: [&str; 5] = ["best", "good", "mild", "bad", "worst"];

/// The built-in bot's modulated parameters at a case's mood, if that bot exists.
async fn bot_params(desk: &Desk, host: &Arc<Host>, case: &Value) -> Option<Value> {
    let preset = format!("ailed-{}", case["preset"].as_str()?);
    host.bots().iter().find(|listing| listing.id == preset)?;
    let mood = json!({ "use": "psyche", "with": { "start": case["psyche"].as_f64()?.clamp(-100.0, 100.0), "reactivity": 0 } });
    let file = bot(json!({ "extends": preset, "search": { "depth": 1 }, "signals": [mood] }));
    let decision = decide(&mut desk.player(host, &file, 0), &game("")).await;
    let mut params: Value = decision
        .steps
        .iter()
        .flat_map(|step| step.params())
        .collect();
    params["confidence"] = case["confidence"].clone();
    Some(params)
}

#[tokio::test]
async fn the_four_stages_and_the_five_bots_match_ailed() {
    let (desk, vectors) = (Desk::new(), vectors("chain.json"));
    let (host, cases) = (desk.host(), vectors["cases"].as_array().unwrap());
    let mut through_bots = 0;
    for case in cases {
        let given = &case["params"];
        let mut listed = json!({ "threshold": given["gate"], "power": given["power"], "ceiling": given["ceiling"] });
        BANDS
            .iter()
            .enumerate()
            .for_each(|(band, name)| listed[name] = given["gains"][band].clone());
        let from_bot = bot_params(&desk, &host, case).await;
        through_bots += usize::from(from_bot.is_some());

        for params in from_bot.into_iter().chain([listed]) {
            let compare = |weights: &[f64], key: &str| {
                let (mut ours, mut theirs) = (weights.to_vec(), numbers(&case[key]));
                if case["tied"] == true {
                    ours.sort_by(f64::total_cmp);
                    theirs.sort_by(f64::total_cmp);
                }
                assert_eq!(ours.len(), theirs.len());
                ours.into_iter()
                    .zip(theirs)
                    .for_each(|(ours, theirs)| assert_close(ours, &theirs.into(), &case["id"]));
            };
            let mut weights = numbers(&case["probs"]);
            for (stage, key) in [
                ("noise-gate", "after_gate"),
                ("dynamics", "after_dynamics"),
                ("equalizer", "after_eq"),
                ("saturation", "after_saturation"),
            ] {
                weights = call(&host, stage, &Chess::default(), &params, &weights).values;
                compare(&weights, key);
            }
            compare(
                &weights
                    .iter()
                    .map(|weight| weight / weights.iter().sum::<f64>())
                    .collect::<Vec<_>>(),
                "output",
            );
        }
    }
    assert!(cases.len() == 150 && through_bots > 120, "{through_bots}");
}

#[test]
fn psyche_matches_ailed_in_single_positions() {
    let (desk, vectors) = (Desk::new(), vectors("psyche.json"));
    let (host, cases) = (desk.host(), vectors["positions"].as_array().unwrap());
    for case in cases {
        let history = fen(case["fen"].as_str().unwrap());
        let signals = call(
            &host,
            "psyche",
            history.position(),
            &json!({ "start": case["psyche_before"] }),
            &[],
        )
        .signals;
        assert_close(signals[0].unwrap(), &case["psyche_after"], case);
        assert_close(signals[1].unwrap(), &case["target"], case);
    }
    assert_eq!(cases.len(), 42);
}

#[tokio::test]
async fn psyche_matches_ailed_through_whole_games() {
    let (desk, vectors) = (Desk::new(), vectors("psyche.json"));
    let host = desk.host();
    for case in vectors["games"].as_array().unwrap() {
        let moves: Vec<&str> = case["moves"]
            .as_array()
            .unwrap()
            .iter()
            .filter_map(Value::as_str)
            .collect();
        let whole = game(&moves.join(" "));
        let mut sides =
            ["white", "black"].map(|side| desk.player(&host, &moody(&case["start"][side]), 0));
        for ply in 0..whole.plies() {
            let signals = decide(&mut sides[ply % 2], &whole.prefix(ply))
                .await
                .signals;
            assert_close(signals["psyche"], &case["psyche"][ply], &json!(ply));
        }
    }
}
