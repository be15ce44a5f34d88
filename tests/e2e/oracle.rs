//! Plugins that ask questions, publish facts, or are a bot's source.

use foible::bot::{People, Status};
use foible::maia::people::Person;
use serde_json::{Value, json};

use crate::support::{Desk, assert_has, bot, chance_of, decide, game, maia_folder, rogue};

const FAULTS: [(&str, &str); 11] = [
    ("asks-too-much", "allowance"),
    ("asks-for-ever", "more than 8 rounds"),
    ("asks-too-deep", "a depth of 99"),
    ("asks-for-all-nodes", "allowance"),
    ("asks-and-loops", "fuel"),
    ("asks-again", "answered already"),
    ("asks-undeclared", "without declaring"),
    ("asks-nonsense", "illegal move"),
    ("asks-without-kings", "not legal"),
    ("publishes-nan", "not a finite number"),
    ("baits-illegally", "illegal"),
];

#[tokio::test]
async fn a_flood_of_questions_or_a_senseless_one_is_named_and_the_next_step_still_runs() {
    let desk = Desk::new();
    let host = desk.host();
    // Held, so that the component is compiled only once.
    let _held = desk.player(
        &host,
        &bot(json!({ "pipeline": [{ "use": rogue("whimsical") }] })),
        1,
    );
    for (name, cause) in FAULTS {
        let file = bot(json!({ "pipeline": [{ "use": rogue(name) }, { "use": "chaos" }] }));
        let decision = decide(&mut desk.player(&host, &file, 1), &game("")).await;
        assert_has(&decision.faults().collect::<String>(), &[name, cause]);
        assert_eq!(decision.steps[1].status, Status::Ran, "{name}");
    }
}

fn step<'a>(trace: &'a Value, id: &str) -> &'a Value {
    let steps = trace["steps"].as_array().unwrap();
    steps.iter().find(|step| step["id"] == id).unwrap()
}

#[tokio::test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
async fn the_answers_are_the_models_and_stockfishs_and_repeat() {
    let desk = Desk::new();
    let text = [
        "about(\"Asks\");",
        "fn update() {",
        "  let after = moves.find(|move| move.san == \"Qxe5+\").after;",
        "  let likeliest = people(after, 1500)[0];",
        "  note(likeliest.san);",
        "  publish(\"chance\", likeliest.chance);",
        "  publish(\"worth\", evaluate(after, 8));",
        "}",
    ];
    let file =
        bot(json!({ "scripts": { "asks.rhai": text }, "signals": [{ "use": "asks.rhai" }] }));
    desk.write_json("bot.json", &file);
    let ask = |bot: &str, moves: &str| {
        let words = ["move", bot, "--moves", moves, "--seed", "1", "--json"];
        desk.run(&words).succeeded().json()
    };
    let trace = ask("bot.json", "e4 e5 Qh5 Nc6");
    assert_eq!(step(&trace, "asks")["note"], "Nxe5");
    assert!(trace["signals"]["worth"].as_f64().unwrap() < -400.0);
    assert_eq!(
        trace["signals"],
        ask("bot.json", "e4 e5 Qh5 Nc6")["signals"]
    );

    let (host, after) = (desk.host(), crate::support::game("e4 e5 Qh5 Nc6 Qxe5+"));
    let sight = People::new(&*host.backend.oracle)
        .sight(&after)
        .await
        .unwrap();
    let policy = sight.predict(Person::untimed(1500.0)).policy;
    let played = policy.into_iter().fold(0.0, f64::max);
    let asked = trace["signals"]["chance"].as_f64().unwrap();
    assert!((asked - played).abs() < 1e-6, "{asked} {played}");
}

#[test]
fn a_fact_reaches_later_steps_only() {
    let desk = Desk::new();
    let scripts = json!({
        "marks.rhai": "about(\"Marks\"); fn weigh(move) { move.publish_fact(\"edge\", move.to.file); }",
        "reads.rhai": "about(\"Reads\"); fn weigh(move) { move.fact(\"edge\") == 8 }",
    });
    let [marks, reads] = ["marks.rhai", "reads.rhai"].map(|name| json!({ "use": name }));
    desk.write_json(
        "bot.json",
        &bot(json!({ "scripts": scripts, "pipeline": [marks, reads] })),
    );
    assert!(
        desk.ask("move bot.json")["san"]
            .as_str()
            .unwrap()
            .contains('h')
    );
    desk.write_json(
        "bot.json",
        &bot(json!({ "scripts": scripts, "pipeline": [reads, marks] })),
    );
    assert_has(desk.run(&["check", "bot.json"]).failure(), &["edge"]);
}

#[test]
fn a_plugin_is_a_bots_whole_source_and_a_broken_one_does_not_stop_the_game() {
    let desk = Desk::new();
    let with_source = |body: &str| {
        let script = format!("about(\"Source\"); fn prior(move) {{ {body} }}");
        let source = json!({ "use": "plugin", "plugin": "own.rhai" });
        desk.write_json(
            "bot.json",
            &bot(json!({ "scripts": { "own.rhai": script }, "source": source })),
        );
    };
    with_source("if move.piece == knight { move.to.file } else { 0 }");
    let trace = desk.ask("move bot.json");
    assert!((chance_of(&trace, "Nh3") - 8.0 / 18.0).abs() < 1e-9);
    assert_eq!(chance_of(&trace, "e4"), 0.0);

    with_source("loop {}");
    let game = desk
        .run_with_input(&["play", "bot.json"], "e4\n")
        .succeeded();
    assert_has(
        &(game.out + &game.err),
        &["Test plays 1...", "\"own\"", "fuel"],
    );
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn a_network_travels_in_a_pack_and_a_bad_one_is_refused_by_name() {
    let desk = Desk::new();
    let network = std::fs::read(maia_folder().join("maia-1900.pb.gz")).unwrap();
    let source = json!({ "use": "maia", "network": "../networks/me.pb.gz", "calibrate": false });
    desk.run(&["pack", "new", "kit"]).succeeded();
    desk.write_json("kit/bots/me.json", &bot(json!({ "source": source })));
    for (bytes, cause) in [
        (network[..100_000].to_vec(), "me.pb.gz"),
        (b"no network".to_vec(), "me.pb.gz"),
        (vec![0; 17 << 20], "16 MiB"),
    ] {
        desk.write("kit/networks/me.pb.gz", bytes);
        assert_has(
            desk.run(&["pack", "build", "kit"]).failure(),
            &["me.pb.gz", cause],
        );
    }
    desk.write("kit/networks/me.pb.gz", network);
    desk.run(&["pack", "build", "kit"]).succeeded();

    let stranger = Desk::new().without_maia();
    let pack = desk.path("kit/kit-0.1.0.foible");
    stranger
        .run(&["pack", "install", pack.to_str().unwrap()])
        .succeeded();
    let [own, raw] = [
        stranger.ask("move kit/me"),
        desk.ask("move maia-raw --rating 1900"),
    ];
    assert!((chance_of(&own, "d4") - chance_of(&raw, "d4")).abs() < 1e-9);
}
