//! Traits written as scripts.

use foible::bot::Status;
use rand::prelude::*;
use serde_json::{Value, json};

use crate::support::{Desk, Gui, Site, assert_has, bot, chance_of, decide, game, random_game};

const COOKBOOK: &str = include_str!("../../docs/cookbook.md");

/// A bot whose only step is this script, held in its own file.
fn scripted(text: &str) -> Value {
    bot(json!({ "scripts": { "mine.rhai": text }, "pipeline": [{ "use": "mine.rhai" }] }))
}

#[tokio::test]
async fn five_built_in_traits_rewritten_as_scripts_give_the_same_scores_on_300_positions() {
    let names = [
        "attacker",
        "pawn-grabber",
        "space-cadet",
        "passed-pawns",
        "pawn-advancement",
    ];
    let steps = names.iter().flat_map(|name| {
        let script = format!(
            "{}/examples/rewritten/{name}.rhai",
            env!("CARGO_MANIFEST_DIR")
        );
        [
            json!({ "use": name }),
            json!({ "id": format!("my-{name}"), "use": script }),
        ]
    });
    let desk = Desk::new();
    let file = bot(json!({ "pipeline": steps.collect::<Vec<_>>() }));
    let mut player = desk.player(&desk.host(), &file, 1);
    let (mut random, mut told_apart) = (SmallRng::seed_from_u64(18), [0; 5]);
    for _ in 0..300 {
        let history = random_game(&mut random, 120);
        let trace = json!(decide(&mut player, &history).await);
        for (index, name) in names.iter().enumerate() {
            let [original, script] = [0, 1].map(|place| {
                let scores = &trace["steps"][2 * index + place]["values"];
                serde_json::from_value::<Vec<f64>>(scores.clone()).unwrap()
            });
            let is_same = original
                .iter()
                .zip(&script)
                .all(|(a, b)| (a - b).abs() < 1e-12);
            assert!(
                is_same && original.len() == script.len(),
                "{name} in {}",
                history.fen()
            );
            told_apart[index] += usize::from(original.iter().any(|&score| score != original[0]));
        }
    }
    assert!(
        told_apart.iter().all(|&count| count >= 30),
        "{told_apart:?}"
    );
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn every_script_of_the_cookbook_is_short_passes_its_test_and_plays() {
    let desk = Desk::new();
    let recipes: Vec<&str> = COOKBOOK.split("\n### ").skip(1).collect();
    assert_eq!(recipes.len(), 12);
    for recipe in recipes {
        let name = recipe.lines().next().unwrap();
        let text = recipe
            .split("```")
            .nth(1)
            .unwrap()
            .strip_prefix("rhai\n")
            .unwrap();
        assert!(text.lines().count() < 20, "{name}");
        desk.write(name, text);
        desk.run(&["plugin", "test", name]).succeeded();
        let game = desk.run_with_input(&["play", name], "e4\n").succeeded();
        assert_has(&game.out, &["plays 1..."]);
        assert_eq!(game.err, "", "{name}");
    }
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn every_kind_of_new_script_works_as_it_comes_and_packs_without_the_interpreter() {
    let desk = Desk::new();
    desk.run(&["pack", "new", "kit"]).succeeded();
    for kind in ["attractor", "metric", "stage", "signal", "source", "voice"] {
        let name = format!("my-{kind}");
        desk.run_in("kit", &["plugin", "new", &name, "--kind", kind])
            .succeeded();
        let report = desk.ask(&format!("plugin test kit/plugins/{name}.rhai"));
        assert_eq!(report[0]["kind"], kind);
        desk.run(&["check", &format!("kit/bots/{name}.json")])
            .succeeded();
    }
    desk.run(&["pack", "build", "kit"]).succeeded();
    assert!(desk.path("kit/kit-0.1.0.foible").metadata().unwrap().len() < 10_000);
    let profile = desk.ask("profile kit/plugins/my-metric.rhai --games 2 --seed 1");
    assert!(profile["bots"][0]["values"]["my-metric"]["mean"].is_number());
}

#[test]
fn a_mistake_is_given_with_its_line_its_column_and_a_suggestion() {
    let desk = Desk::new();
    for (body, parts) in [
        ("move.peice == pawn", ["mine.rhai:3:10", "piece"]),
        ("move.piece == knihgt", ["mine.rhai:3:19", "knight"]),
        ("distnace(move.from, e4)", ["mine.rhai:3:5", "distance"]),
        ("move.checks +", ["mine.rhai:4:1", "nexpected"]),
        (
            "move.piece == \"knigth\"",
            ["line 3", "a piece cannot be compared with \"knigth\""],
        ),
        ("move.to == center", ["line 3", "cannot be compared"]),
        (
            "move.to.file == \"g\"",
            ["line 3", "a number cannot be compared with text"],
        ),
        ("1 / move.gain", ["outside -1 to 1", "tanh"]),
        ("\"high\"", ["line 2, column 4", "not text"]),
    ] {
        desk.write(
            "mine.rhai",
            format!("about(\"Mine\");\nfn score(move) {{\n    {body}\n}}\n"),
        );
        desk.write_json(
            "bot.json",
            &bot(json!({ "pipeline": [{ "use": "mine.rhai" }] })),
        );
        assert_has(desk.run(&["check", "bot.json"]).failure(), &parts);
    }
}

#[test]
fn a_scripts_parameters_are_checked_documented_and_used() {
    let desk = Desk::new();
    let text = "about(\"Likes one file\");\npoles(\"Shuns\", \"Seeks\");\n\
        integer(\"which-file\", \"From a\", 1, 1, 8);\nfn score(move) { move.to.file == which_file }";
    desk.write("filer.rhai", text);
    assert_has(
        &desk.run(&["plugins", "filer.rhai"]).succeeded().out,
        &["Likes one file", "Shuns", "which-file", "From a"],
    );
    let with = |file: u8| {
        let step = json!({ "use": "filer.rhai", "strength": 5, "with": { "which-file": file } });
        desk.write_json("bot.json", &bot(json!({ "pipeline": [step] })));
        desk.run(&["move", "bot.json", "--json"])
    };
    assert!(chance_of(&with(3).json(), "c4") > 10.0 * chance_of(&with(5).json(), "c4"));
    assert_has(with(9).failure(), &["which-file", "1 to 8"]);
}

#[test]
fn a_script_reads_the_same_however_an_editor_saved_it() {
    let desk = Desk::new();
    let text = "about(\"Café\");\n// A comment\nfn score(move) {\n\tmove.piece == knight\n}\n";
    let utf16 = "\u{feff}".encode_utf16().chain(text.encode_utf16());
    desk.write_json(
        "bot.json",
        &bot(json!({ "pipeline": [{ "use": "mine.rhai" }] })),
    );
    let traces = [
        text.as_bytes().to_vec(),
        format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
        utf16.flat_map(u16::to_le_bytes).collect(),
    ]
    .map(|bytes| {
        desk.write("mine.rhai", bytes);
        desk.ask("move bot.json --seed 1")["candidates"].clone()
    });
    assert!(traces.iter().all(|trace| *trace == traces[0]));
    desk.write("mine.rhai", " ".repeat(65 << 10));
    assert_has(
        desk.run(&["check", "bot.json"]).failure(),
        &["mine.rhai", "64 KiB"],
    );
}

#[tokio::test]
async fn a_script_that_runs_wild_is_stopped_and_named_and_the_bot_still_moves() {
    let desk = Desk::new();
    let host = desk.host();
    for (body, cause) in [
        ("loop {}", "fuel"),
        ("let text = \"x\"; loop { text += text; }", "fuel"),
        ("let all = []; all.pad(100_000_000, 0); 0", "memory"),
        (
            "let all = []; loop { all.push(move.after.legal_moves); all += all; }",
            "",
        ),
        ("score(move)", "calls"),
        ("loop { print(1); }", ""),
        (
            "for rating in 1000..1020 { people(move.after, rating); } 0",
            "allowance",
        ),
        ("evaluate(move.after, 99)", "depth"),
    ] {
        let file = scripted(&format!("about(\"Wild\"); fn score(move) {{ {body} }}"));
        let decision = decide(&mut desk.player(&host, &file, 1), &game("")).await;
        assert_has(&decision.faults().collect::<String>(), &["mine", cause]);
        assert!(
            matches!(decision.steps[0].status, Status::Failed(_)),
            "{body}"
        );
    }
    desk.write_json("bot.json", &scripted("loop {} fn score(move) { 0 }"));
    assert_has(
        desk.run(&["check", "bot.json"]).failure(),
        &["mine.rhai", "fuel"],
    );
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn dev_shows_each_save_of_a_script_and_outlives_a_mistake() {
    let desk = Desk::new();
    desk.run(&["plugin", "new", "watched"]).succeeded();
    let (path, text) = (
        "watched/plugins/watched.rhai",
        desk.read("watched/plugins/watched.rhai"),
    );
    let mut dev = Gui::launch(&desk, &["plugin", "dev", "watched"]);
    dev.until("Watched plays");
    desk.write(path, text.replace("files(", "flies("));
    desk.write(path, text.replace("\"ah\"", "\"c\""));
    dev.until("Since the last build");
    assert_has(dev.until("  c4").last().unwrap(), &["%  ->  "]);
}

#[test]
fn a_draft_from_the_browser_cannot_name_a_script_on_the_servers_disk() {
    let desk = Desk::new();
    let path = desk.write("private.rhai", "about(\"Private\"); fn score(move) { 0 }");
    let site = Site::open(&desk, &[]);
    let order = |file: Value| site.ask("POST /api/games", json!({ "bot": file }));
    assert!(order(bot(json!({ "pipeline": [{ "use": path }] })))["id"].is_null());
    assert!(order(scripted(&desk.read("private.rhai")))["id"].is_string());
}
