//! The commands that list, explain and play.

use serde_json::{Value, json};

use crate::support::{Desk, assert_has, bot};

fn each<'a>(list: &'a Value, key: &'a str) -> impl Iterator<Item = &'a Value> {
    list.as_array().unwrap().iter().map(move |item| &item[key])
}

#[test]
fn every_built_in_bot_is_listed_described_and_passes_check() {
    let desk = Desk::new();
    let run = desk.run(&["bots", "--json"]).succeeded();
    let bots = run.json();
    assert_eq!(
        bots.as_array().unwrap().len(),
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/bots"))
            .unwrap()
            .filter(|entry| entry.as_ref().unwrap().path().is_file())
            .count(),
        "{}",
        run.err
    );
    assert!(
        each(&bots, "rating").all(Value::is_u64)
            && each(&bots, "description").all(|text| text != "")
    );
    let ids: Vec<&str> = each(&bots, "id").filter_map(Value::as_str).collect();
    desk.run(&[&["check"], ids.as_slice()].concat()).succeeded();
}

#[test]
fn a_printed_bot_plays_as_the_original() {
    let desk = Desk::new();
    desk.write(
        "copy.json",
        desk.run(&["bots", "queenmaker"]).succeeded().out,
    );
    let [original, copy] = ["queenmaker", "copy.json"].map(|bot| {
        desk.run(&["move", bot, "--seed", "3", "--json"])
            .succeeded()
            .out
    });
    assert_eq!(original, copy);
}

#[test]
fn plugins_of_every_kind_are_listed_and_described() {
    let desk = Desk::new();
    let plugins = desk.run(&["plugins", "--json"]).succeeded().json();
    let listed: Vec<_> = each(&plugins, "name").zip(each(&plugins, "kind")).collect();
    for (name, kind) in [
        ("psyche", "signal"),
        ("temperature", "stage"),
        ("attacker", "attractor"),
        ("passed-pawns", "metric"),
    ] {
        assert!(listed.contains(&(&json!(name), &json!(kind))), "{name}");
    }
    assert_has(
        &desk.run(&["plugins", "temperature"]).succeeded().out,
        &["\"focused\" (0.4)", "default 1"],
    );
    assert_has(
        desk.run(&["plugins", "psych"]).failure(),
        &["did you mean \"psyche\"?"],
    );
}

#[test]
fn move_explains_each_step_as_a_table_and_as_json() {
    let desk = Desk::new();
    let args = ["move", "firebrand", "--moves", "e2e4 e7e5", "--seed", "1"];
    let table = desk.run(&args).succeeded().out;
    let header = table.lines().find(|line| line.contains("prior")).unwrap();
    assert_has(
        header,
        &["move", "eval", "floor", "attacker", "temperature", "final"],
    );
    assert_has(
        &table,
        &[
            "Firebrand plays 2. ",
            "seed 1",
            "psyche = ",
            "its phase gate is shut",
        ],
    );

    let trace = desk
        .run(&[&args[..], &["--json"]].concat())
        .succeeded()
        .json();
    assert_has(&table, &[&format!("({})", trace["move"].as_str().unwrap())]);
    assert_eq!(trace["candidates"].as_array().unwrap().len(), 29);
    for key in ["prior", "probability"] {
        assert!(
            (each(&trace["candidates"], key)
                .filter_map(Value::as_f64)
                .sum::<f64>()
                - 1.0)
                .abs()
                < 1e-9
        );
    }
    assert!(
        each(&trace["candidates"], "eval").all(|eval| eval["cp"].is_i64())
            && trace["signals"]["psyche"].is_f64()
    );
}

#[test]
fn move_refuses_a_finished_game_and_an_unknown_bot() {
    let desk = Desk::new();
    assert_has(
        desk.run(&["move", "stockfish", "--moves", "f3 e5 g4 Qh4#"])
            .failure(),
        &["checkmate"],
    );
    assert_has(
        desk.run(&["move", "stokfish"]).failure(),
        &["did you mean \"stockfish\"?"],
    );
    assert_has(
        desk.run(&["move", "bots/absent.json"]).failure(),
        &["bots/absent.json", "cannot read"],
    );
    assert_eq!(
        desk.run(&["move", "stockfish", "--rating", "9000"]).code,
        Some(2)
    );
}

#[test]
fn play_takes_san_and_uci_and_undoes_and_resigns() {
    let out = Desk::new()
        .run_with_input(
            &["play", "queenmaker", "--seed", "2"],
            "undo\ne5\nNf3\nwhy\nundo\ng1f3\nresign\n",
        )
        .succeeded()
        .out;
    assert_has(
        &out,
        &[
            "no move to take back",
            "illegal move \"e5\"",
            " 1  R  N  B  Q  K  B  .  R",
            "prior",
            "wins by resignation",
        ],
    );
    let replies: Vec<&str> = out
        .lines()
        .filter(|line| line.starts_with("Queenmaker plays") && !line.contains('('))
        .collect();
    assert!(replies.len() == 2 && replies[0] == replies[1], "{out}");
    assert!(
        out.trim_end().ends_with(&format!(
            "1. Nf3 {} 0-1",
            replies[0].rsplit(' ').next().unwrap()
        )),
        "{out}"
    );
}

#[test]
fn play_ends_on_mate_and_a_loss_can_be_taken_back() {
    let desk = Desk::new();
    desk.write_json(
        "bot.json",
        &bot(json!({ "rating": 3600, "search": { "depth": 4 } })),
    );
    let lost = desk
        .run_with_input(
            &["play", "bot.json", "--moves", "f3 e5"],
            "g4\ne4\nundo\nfen\n",
        )
        .succeeded()
        .out;
    assert_has(
        &lost,
        &[
            "Test wins by checkmate. 0-1",
            "the game is over",
            "5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2",
            "1. f3 e5 *",
        ],
    );

    let as_black = desk
        .run_with_input(&["play", "bot.json", "--color", "black"], "")
        .succeeded()
        .out;
    assert_has(&as_black, &["Test plays 1. ", "h  g  f  e  d  c  b  a"]);
    let won = desk
        .run_with_input(&["play", "bot.json", "--moves", "f3 e5 g4"], "Qh4\n\n")
        .succeeded()
        .out;
    assert_has(&won, &["You win by checkmate", "2. g4 Qh4# 0-1"]);
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn bench_reports_each_target_as_a_ratio() {
    let (desk, args) = (
        Desk::new(),
        ["bench", "--positions", "1", "--no-web", "--json", "--peer"],
    );
    assert_has(
        desk.run(&[&args[..], &["absent"]].concat()).failure(),
        &["neither a registered engine nor a program"],
    );
    let report = desk
        .run(&[&args[..], &["stockfish"]].concat())
        .succeeded()
        .json();
    assert!(
        report["peer"]["name"]
            .as_str()
            .unwrap()
            .starts_with("Stockfish")
            && report["peer"]["ratio"].is_f64()
    );
    assert_eq!(
        each(&report["targets"], "id").collect::<Vec<_>>(),
        [
            "twelve-steps",
            "raw-move",
            "styled-move",
            "script",
            "trapper-move",
            "late-move",
            "first-move"
        ]
    );
    assert!(each(&report["targets"], "ratio").all(|ratio| ratio.as_f64() > Some(0.0)));
    assert!(report["kernel_inference_ms"].is_f64());

    let plugins = desk
        .run(&["bench", "--positions", "1", "--only-plugins", "--json"])
        .succeeded()
        .json();
    assert!(
        plugins["fens"] == report["fens"]
            && plugins["ailed_chain_ms"].is_f64()
            && plugins["targets"].is_null()
    );
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    let desk = Desk::new();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert_has(
            &desk.run(&["completions", shell]).succeeded().out,
            &["add-index", "trust-new-key"],
        );
    }
    assert_eq!(desk.run(&["completions", "dos"]).code, Some(2));
}
