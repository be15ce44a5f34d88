//! Plugins that misbehave.

use foible::bot::{Request, Status};
use foible::engines::limit_of;
use foible::sandbox::Trial;
use serde_json::json;

use crate::support::{Desk, Gui, assert_has, bot, decide, files_under, fixture, game, rogue};

const FAULTS: [(&str, &str); 16] = [
    ("panics", "panicked at tests/misbehaving/src/lib.rs:"),
    ("loops", "fuel"),
    ("recurses", "crashed"),
    ("allocates", "128 MiB of memory"),
    ("fills-memory", "fuel"),
    ("floods-log", "logged more than"),
    ("floods-output", "1 MiB of output"),
    ("hoards", "100000 bytes of memory"),
    ("smuggles-memory", "without declaring"),
    ("returns-nan", "NaN"),
    ("returns-negative", "negative weight"),
    ("returns-zeros", "all zero"),
    ("returns-too-few", "19 values instead of 20"),
    ("overflows", "overflows"),
    ("overshoots", "outside -1 to 1"),
    ("refuses", "not today"),
];

#[tokio::test]
async fn a_faulty_plugin_is_named_and_skipped_and_the_next_one_still_runs() {
    let desk = Desk::new();
    let host = desk.host();
    let healthy = json!({ "use": rogue("whimsical") });
    // Held, so that the component is compiled only once.
    let mut reference = desk.player(&host, &bot(json!({ "pipeline": [healthy] })), 1);
    let expected = json!(decide(&mut reference, &game("")).await);
    for (name, cause) in FAULTS {
        let pipeline = json!({ "pipeline": [{ "use": rogue(name) }, healthy] });
        let decision = decide(&mut desk.player(&host, &bot(pipeline), 1), &game("")).await;
        assert_has(&decision.faults().collect::<String>(), &[name, cause]);
        assert_eq!(decision.steps[1].status, Status::Ran);
        assert_eq!(
            json!(decision)["candidates"],
            expected["candidates"],
            "{name}"
        );
    }
}

#[test]
fn check_and_move_fail_on_a_fault_but_games_go_on() {
    let desk = Desk::new();
    desk.write_json(
        "bot.json",
        &bot(json!({ "pipeline": [{ "use": rogue("panics") }] })),
    );
    let run = desk.run(&["move", "bot.json", "--json"]);
    assert_has(run.failure(), &["\"panics\"", "the wheels came off"]);
    assert_eq!(run.json()["steps"][0]["status"], "failed");
    assert!(
        game("")
            .with_moves(run.json()["move"].as_str().unwrap())
            .is_ok()
    );
    assert_has(
        desk.run(&["check", "bot.json"]).failure(),
        &["bot.json:", "pipeline[0]", "the wheels came off"],
    );

    let lines = Gui::launch(&desk, &["uci", "bot.json"]).ask("go", "bestmove");
    assert_has(
        &lines.join("\n"),
        &["info string error: the plugin \"panics\""],
    );
    assert!(game("").with_moves(&lines.last().unwrap()[9..]).is_ok());
    assert_has(
        &desk
            .run_with_input(&["play", "bot.json"], "e4\n")
            .succeeded()
            .out,
        &["Test plays 1..."],
    );
}

#[tokio::test]
async fn once_the_clock_has_run_out_slow_plugins_get_no_more_turns() {
    let desk = Desk::new();
    let mut pipeline = vec![json!({ "use": rogue("loops") }); 50];
    pipeline.push(json!({ "use": rogue("counts-turns") }));
    let request = Request {
        limit: limit_of(Default::default()),
        ..Request::default()
    };
    let decision = desk
        .player(&desk.host(), &bot(json!({ "pipeline": pipeline })), 1)
        .choose(&game("e4 e5 d4 d5"), &request)
        .await
        .unwrap();
    assert_eq!(decision.faults().count(), 1);
    assert!(
        decision
            .notices
            .iter()
            .any(|notice| notice.message.contains("later steps were skipped"))
    );
}

#[test]
fn check_tries_a_step_behind_a_shut_gate() {
    let desk = Desk::new();
    desk.write_json(
        "bot.json",
        &bot(json!({ "pipeline": [{ "use": rogue("loops"), "when": { "move-number": { "min": 500 } } }] })),
    );
    desk.run(&["move", "bot.json"]).succeeded();
    assert_has(
        desk.run(&["check", "bot.json"]).failure(),
        &["\"loops\"", "fuel"],
    );
}

#[test]
fn a_plugins_text_stays_text() {
    let desk = Desk::new();
    desk.write_json(
        "bot.json",
        &bot(json!({ "pipeline": [{ "use": rogue("shouts") }] })),
    );
    let table = desk.with("CLICOLOR_FORCE", "1").with("NO_COLOR", "");
    let out = table.run(&["move", "bot.json"]).succeeded().out;
    assert!(
        out.contains("log: 99 bestmove") && !out.contains("\x1b[2J") && !out.contains("\nbestmove"),
        "{out}"
    );
    assert_eq!(
        table.run(&["move", "bot.json", "--json"]).json()["steps"][0]["logs"]
            .as_array()
            .unwrap()
            .len(),
        32
    );
}

#[tokio::test]
async fn nothing_survives_a_move_but_declared_memory() {
    let desk = Desk::new();
    let steps =
        ["counts-calls", "counts-calls", "counts-turns"].map(|name| json!({ "use": rogue(name) }));
    let mut player = desk.player(&desk.host(), &bot(json!({ "pipeline": steps })), 1);
    for (moves, turn) in [
        ("", "turn 1"),
        ("e4 e5", "turn 2"),
        ("e4 e5 d4 d5", "turn 3"),
        ("e4 c5", "turn 2"),
    ] {
        let decision = decide(&mut player, &game(moves)).await;
        let notes: Vec<&str> = decision
            .steps
            .iter()
            .filter_map(|step| step.note.as_deref())
            .collect();
        assert_eq!(notes, ["call 1", "call 2", turn]);
    }
}

#[tokio::test]
async fn a_plugin_without_the_sdk_can_ask_for_the_boards() {
    let desk = Desk::new();
    let mut player = desk.player(
        &desk.host(),
        &bot(json!({ "pipeline": [{ "use": rogue("reads-boards") }] })),
        1,
    );
    let trace = json!(decide(&mut player, &game("")).await);
    let scored = trace["candidates"]
        .as_array()
        .unwrap()
        .iter()
        .zip(trace["steps"][0]["values"].as_array().unwrap());
    assert_eq!(
        scored
            .filter(|(_, score)| **score == 1.0)
            .map(|(candidate, _)| &candidate["san"])
            .collect::<Vec<_>>(),
        ["e4"]
    );
}

#[test]
fn the_compile_cache_survives_simultaneous_starts_and_damage() {
    let desk = Desk::with_own_cache();
    let starts: Vec<_> = (0..6)
        .map(|_| desk.command(&["plugins"]).spawn().unwrap())
        .collect();
    assert!(
        starts
            .into_iter()
            .all(|child| child.wait_with_output().unwrap().status.success())
    );
    let hits = || {
        let host = desk.host();
        host.plugins.built_in().unwrap();
        host.plugins.sandbox().unwrap().cache_hits()
    };
    assert_eq!(hits(), Some(1));

    for file in files_under(&desk.path("home/cache")) {
        // The cache's own housekeeping may remove a file meanwhile.
        let Ok(whole) = std::fs::read(&file) else {
            continue;
        };
        std::fs::write(&file, &whole[..whole.len() / 2]).unwrap();
    }
    assert_eq!([hits(), hits()], [Some(0), Some(1)]);
}

#[test]
fn plugins_run_without_a_writable_home() {
    let desk = Desk::new();
    desk.write("home", "a file where the folder should be");
    desk.run(&["move", "queenmaker"]).succeeded();
}

#[test]
fn a_file_that_is_not_a_plugin_is_refused_with_its_place() {
    let desk = Desk::new();
    desk.write(
        "cut.wasm",
        &std::fs::read(fixture("misbehaving.wasm")).unwrap()[..5000],
    );
    desk.write("huge.wasm", vec![0; (32 << 20) + 1]);
    for (reference, cause) in [
        ("cut.wasm", "not a valid component"),
        ("huge.wasm", "limit of 32 MiB"),
        ("absent.wasm", "there is no file"),
        ("//server/share/x.wasm", "cannot name a server"),
        (&rogue("panicks"), "did you mean \"panics\"?"),
        (fixture("misbehaving.wasm").to_str().unwrap(), "name one"),
    ] {
        desk.write_json(
            "bot.json",
            &bot(json!({ "pipeline": [{ "use": reference }] })),
        );
        assert_has(
            desk.run(&["check", "bot.json"]).failure(),
            &["pipeline[0].use", cause],
        );
    }
}

#[tokio::test]
async fn a_think_time_is_cut_at_five_minutes() {
    let desk = Desk::new();
    let signals = json!([{ "use": "fixed-time", "with": { "seconds": 300 } }, { "use": "hustle", "strength": -5 }]);
    let mut player = desk.player(&desk.host(), &bot(json!({ "signals": signals })), 1);
    assert_eq!(
        decide(&mut player, &game(""))
            .await
            .think_time
            .map(|time| time.as_secs()),
        Some(300)
    );
}

/// A few hundred kilobytes, for which the compiler tracks every local through every block.
fn compiler_bomb() -> Vec<u8> {
    const LOCALS: usize = 30_000;
    let blocks = "(block (br_if 0 (local.get 0)))".repeat(30_000);
    let uses: String = (1..=LOCALS)
        .map(|local| format!("(global.set 0 (local.get {local}))"))
        .collect();
    let function = format!(
        "(func (export \"f\") (param i32) (local {}) {blocks} {uses})",
        "i32 ".repeat(LOCALS)
    );
    wat::parse_str(format!(
        "(component (core module (global (mut i32) (i32.const 0)) {function}))"
    ))
    .unwrap()
}

#[test]
fn a_component_that_takes_too_much_to_compile_is_refused() {
    let desk = Desk::with_own_cache();
    desk.write("bomb.wasm", compiler_bomb());
    assert_has(
        desk.run(&["plugins", "bomb.wasm"]).failure(),
        &["compiling it takes more than 2048 MiB of memory"],
    );

    let trial = Trial {
        seconds: 0,
        ..Trial::by(env!("CARGO_BIN_EXE_foible").into())
    };
    let refusal = trial
        .run(&compiler_bomb(), &desk.path("cache"))
        .unwrap_err();
    assert_has(
        &refusal.to_string(),
        &["takes more than 0 s of processor time"],
    );
}

#[test]
#[cfg(target_os = "linux")]
fn plugins_run_and_keep_their_limits_in_two_gigabytes_of_address_space() {
    let desk = Desk::new().with("FOIBLE_HOME", "home");
    desk.write_json(
        "bot.json",
        &bot(json!({ "pipeline": [{ "use": "attacker" }, { "use": rogue("allocates") }] })),
    );
    let script = "ulimit -v 2000000; exec \"$0\" move bot.json --json";
    let steps = &desk
        .tool("", &["sh", "-c", script, env!("CARGO_BIN_EXE_foible")])
        .json()["steps"];
    assert_eq!(steps[0]["status"], "ran");
    assert_has(steps[1]["error"].as_str().unwrap(), &["128 MiB of memory"]);
}
