//! From an idea to a shared pack, far from the source tree.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::{PoisonError, RwLock};

use foible::library::store::env_path;
use serde_json::{Value, json};

use crate::support::{
    Desk, Gui, PYTHON, assert_has, bot, chance_of, rogue, serve_folder, stockfish,
};

const TUTORIAL: &str = include_str!("../../docs/first-attractor.md");
const ITALIAN: &str = "e4 e5 Nf3 Nc6 Bc4 Nf6";

/// The test of `plugin dev` waits only so long for a build, and so must not queue behind the others for cargo's lock.
static TARGET_FOLDER: RwLock<()> = RwLock::new(());

/// A user who has a Rust with the WebAssembly target, and componentize-py if that is installed.
fn author() -> Desk {
    let (rust, python) = (
        env_path("FOIBLE_TEST_WASM_RUST"),
        env_path("FOIBLE_TEST_PYTHON").unwrap_or_default(),
    );
    let own = rust
        .iter()
        .chain([&python])
        .map(|folder| folder.join("bin"));
    let path =
        std::env::join_paths(own.chain(std::env::split_paths(&std::env::var_os("PATH").unwrap())))
            .unwrap();
    // One target folder for all these tests, so that the SDK's dependencies are built once.
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("plugins");
    Desk::new()
        .with("PATH", path)
        .with("PYTHONPATH", python)
        .with("CARGO_NET_OFFLINE", "true")
        .with("CARGO_TARGET_DIR", target)
}

fn blocks(language: &str) -> impl Iterator<Item = &'static str> {
    TUTORIAL
        .split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// The words of a shell line after `foible`, with double quotes honoured.
fn arguments(line: &str) -> Vec<&str> {
    let parts = line.split('"').enumerate();
    parts
        .flat_map(|(index, part)| {
            if index % 2 == 1 {
                vec![part]
            } else {
                part.split_whitespace().collect()
            }
        })
        .skip(1)
        .collect()
}

/// A user with nothing on the PATH, so no Rust, Node or Python.
fn without_tools() -> Desk {
    Desk::new()
        .with("FOIBLE_STOCKFISH", stockfish())
        .with("PATH", "")
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn the_tutorial_needs_no_toolchain_and_makes_a_pack_that_changes_a_strangers_moves() {
    let (desk, mut folder) = (without_tools(), "");
    for line in blocks("sh").flat_map(str::lines) {
        if let Some(project) = line.strip_prefix("cd ") {
            folder = project;
            desk.write("raider/plugins/raider.rhai", blocks("rhai").next().unwrap());
        } else {
            desk.run_in(folder, &arguments(line)).succeeded();
        }
    }
    desk.run(&["pack", "build", "raider", "--sign", "--out", "site"])
        .succeeded();
    let [first, second] = ["raider", "site"]
        .map(|folder| std::fs::read(desk.path(folder).join("raider-0.1.0.foible")).unwrap());
    assert!(first == second, "building twice gives the same bytes");
    desk.run(&["pack", "index", "site"]).succeeded();

    let stranger = without_tools();
    stranger
        .run(&["pack", "add-index", &serve_folder(desk.path("site"))])
        .succeeded();
    assert_has(
        &stranger.run(&["pack", "search", "raid"]).succeeded().out,
        &["raider  0.1.0"],
    );
    assert_has(
        &stranger.run(&["pack", "install", "raider"]).succeeded().out,
        &["signed by", "raider/raider", "enemy half"],
    );
    drop(desk);

    let without = json!({ "format": 1, "extends": "raider/raider", "requires": { "raider": "0.1.0" }, "pipeline": [{ "id": "raider", "remove": true }] });
    stranger.write_json("without.json", &without);
    let ask = |bot, seed: u32| {
        stranger
            .run(&[
                "move",
                bot,
                "--moves",
                ITALIAN,
                "--seed",
                &seed.to_string(),
                "--json",
            ])
            .succeeded()
            .json()
    };
    let (styled, plain) = (ask("raider/raider", 0), ask("without.json", 0));
    assert!(chance_of(&styled, "Ng5") > chance_of(&plain, "Ng5") + 0.3);
    assert!((chance_of(&styled, "Nxe5") - chance_of(&plain, "Nxe5")).abs() < 1e-9);
    assert!(
        (0..10).any(|seed| ask("raider/raider", seed)["san"] == "Ng5"
            && ask("without.json", seed)["san"] != "Ng5")
    );
    let game = stranger.run_with_input(&["play", "raider/raider"], "e4\n");
    assert_has(&game.succeeded().out, &["Raider plays 1..."]);
}

#[test]
#[cfg_attr(not(wasm_rust), ignore = "needs Rust's WebAssembly target")]
fn every_rust_scaffold_works_as_it_comes_and_joins_the_pack_that_it_is_made_in() {
    let _shared = TARGET_FOLDER.read().unwrap_or_else(PoisonError::into_inner);
    let desk = author();
    desk.run(&["pack", "new", "kit"]).succeeded();
    for kind in ["attractor", "metric", "stage", "signal"] {
        let name = format!("my-{kind}");
        assert_has(
            &desk
                .run_in(
                    "kit",
                    &["plugin", "new", &name, "--kind", kind, "--lang", "rust"],
                )
                .succeeded()
                .out,
            &["GPL", "WIT"],
        );
        assert_eq!(
            desk.run_in("kit", &["plugin", "test", &name, "--json"])
                .succeeded()
                .json()[0]["kind"],
            kind
        );
        assert_has(
            &desk
                .tool(&format!("kit/{name}"), &["cargo", "test"])
                .succeeded()
                .out,
            &["1 passed"],
        );
        desk.run(&["check", &format!("kit/bots/{name}.json")])
            .succeeded();
    }
    let pack = desk
        .run(&["pack", "build", "kit", "--json"])
        .succeeded()
        .json();
    assert_eq!(
        [&pack["bots"], &pack["plugins"]].map(|list| list.as_array().unwrap().len()),
        [4, 4]
    );
}

#[test]
#[cfg_attr(not(wasm_rust), ignore = "needs Rust's WebAssembly target")]
fn dev_shows_each_saves_effect_and_a_panics_place() {
    let _alone = TARGET_FOLDER
        .write()
        .unwrap_or_else(PoisonError::into_inner);
    let desk = author();
    desk.run(&["plugin", "new", "watched", "--lang", "rust"])
        .succeeded();
    let code = std::fs::read_to_string(desk.path("watched/src/lib.rs")).unwrap();
    let mut dev = Gui::launch(&desk, &["plugin", "dev", "watched", "--moves", ITALIAN]);
    dev.until("Watched plays");
    desk.write(
        "watched/src/lib.rs",
        code.replace("File::A | File::H", "File::G"),
    );
    dev.until("Since the last build");
    assert_has(dev.until("  Ng5").last().unwrap(), &["%  ->  "]);

    desk.write(
        "watched/src/lib.rs",
        code.replace(
            "f64::from(matches!",
            "log(\"hello\"); assert!(candidate.index < 3); f64::from(matches!",
        ),
    );
    assert_has(
        &dev.until("Since the last build").join("\n"),
        &[
            &format!("panicked at src{MAIN_SEPARATOR}lib.rs:12"),
            "log: hello",
        ],
    );
    drop(dev);
    desk.write("watched/src/lib.rs", "not rust");
    assert_has(
        desk.run(&["plugin", "build", "watched"]).failure(),
        &[
            &format!("src{MAIN_SEPARATOR}lib.rs:1"),
            "cargo build failed",
        ],
    );
    assert!(desk.path("watched/plugins/watched.wasm").exists());
}

#[test]
#[cfg_attr(not(python), ignore = "needs componentize-py")]
fn the_python_attractor_runs_in_a_bot() {
    let desk = author();
    desk.run(&["plugin", "new", "snake", "--lang", "python"])
        .succeeded();
    desk.tool("snake", &[PYTHON, "-m", "unittest"]).succeeded();
    let fussy = std::fs::read_to_string(desk.path("snake/taste.py"))
        .unwrap()
        .replace("return 1.0", "return 1 / (target - 63) * 0 + 1.0");
    desk.write("snake/taste.py", fussy);
    desk.run(&["plugin", "build", "snake"]).succeeded();

    let trace = desk
        .run(&["move", "snake/bots/snake.json", "--json"])
        .succeeded()
        .json();
    let step = trace["steps"]
        .as_array()
        .unwrap()
        .iter()
        .find(|step| step["id"] == "snake")
        .unwrap();
    let scored = trace["candidates"]
        .as_array()
        .unwrap()
        .iter()
        .zip(step["values"].as_array().unwrap());
    let liked: Vec<&Value> = scored
        .filter(|(_, score)| **score == 1.0)
        .map(|(candidate, _)| &candidate["san"])
        .collect();
    assert_eq!(liked, ["a3", "a4", "Na3", "Nh3", "h3", "h4"]);
    let corner = desk.run(&[
        "move",
        "snake/bots/snake.json",
        "--fen",
        "8/8/8/k7/8/8/8/K6R w - - 0 1",
    ]);
    assert_has(corner.failure(), &["ZeroDivisionError", "taste.py:3"]);
}

#[test]
#[cfg_attr(not(wasm_rust), ignore = "needs Rust's WebAssembly target")]
fn the_example_pack_builds_with_the_public_commands() {
    let _shared = TARGET_FOLDER.read().unwrap_or_else(PoisonError::into_inner);
    let (desk, example) = (
        author(),
        PathBuf::from(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/cavalry")),
    );
    for path in [
        "Cargo.toml",
        "pack.json",
        "README.md",
        "src/lib.rs",
        "bots/lancer.json",
        "bots/sapper.json",
        "bots/hussar.json",
    ] {
        desk.write(
            &format!("cavalry/{path}"),
            std::fs::read(example.join(path)).unwrap(),
        );
    }
    assert_eq!(
        desk.run_in("cavalry", &["plugin", "test", "--json"])
            .succeeded()
            .json()
            .as_array()
            .unwrap()
            .len(),
        2
    );
    assert_has(
        &desk.tool("cavalry", &["cargo", "test"]).succeeded().out,
        &["2 passed"],
    );
    desk.run(&["pack", "install", "cavalry"]).succeeded();
    desk.run(&[
        "check",
        "cavalry/lancer",
        "cavalry/sapper",
        "cavalry/hussar",
    ])
    .succeeded();
}

#[test]
fn every_built_in_plugin_conforms() {
    let reports = Desk::new()
        .run(&[
            "plugin",
            "test",
            concat!(env!("CARGO_MANIFEST_DIR"), "/plugins/prebuilt/builtin.wasm"),
            "--json",
        ])
        .json();
    let checks = reports.as_array().unwrap().iter().flat_map(|report| {
        report["checks"]
            .as_array()
            .unwrap()
            .iter()
            .map(move |check| (report, check))
    });
    let failures: Vec<String> = checks
        .filter(|(_, check)| check["passed"] != true)
        .map(|(report, check)| format!("{}: {check}", report["plugin"]))
        .collect();
    assert!(
        failures.is_empty() && reports.as_array().unwrap().len() > 70,
        "{failures:#?}"
    );
}

#[test]
fn each_conformance_check_can_fail() {
    let desk = Desk::new();
    for (plugin, check) in [
        ("overshoots", "output"),
        ("loops", "output"),
        ("drifts", "repeatable"),
        ("likes-north", "symmetry"),
        ("indifferent", "effect"),
        ("misspells-a-fact", "names"),
        ("misspells-a-signal", "names"),
    ] {
        let run = desk.run(&["plugin", "test", &rogue(plugin)]);
        assert!(
            run.code == Some(1) && run.out.contains(&format!("FAILED  {check}")),
            "{}",
            run.out
        );
    }
    assert_has(
        &desk
            .run(&["plugin", "test", "prefer-knight"])
            .succeeded()
            .out,
        &["300 positions", "Likes most\n  N", "Likes least"],
    );
}

#[test]
fn a_stage_that_reads_the_engines_lines_is_given_some() {
    Desk::new()
        .run(&["plugin", "test", &rogue("fears-captures")])
        .succeeded();
}

#[test]
fn a_scaffold_overwrites_nothing_and_bad_names_are_explained() {
    let desk = Desk::new();
    desk.write_json("mine/precious.json", &bot(json!({})));
    for (name, cause) in [
        ("mine", "exists already"),
        ("../up", "lowercase letters"),
        ("attacker", "built in"),
    ] {
        assert_has(desk.run(&["plugin", "new", name]).failure(), &[cause]);
    }
    assert_has(
        desk.run(&["plugin", "build"]).failure(),
        &["`foible plugin new NAME`"],
    );
}

#[test]
#[cfg(unix)]
fn a_missing_target_gets_the_command_that_adds_it() {
    let desk = Desk::new();
    desk.script("rustc", "echo /no/such/folder");
    let path = desk.path("");
    let desk = desk.with("PATH", path);
    desk.run(&["plugin", "new", "mine", "--lang", "rust"])
        .succeeded();
    assert_has(
        desk.run(&["plugin", "build", "mine"]).failure(),
        &["rustup target add wasm32-unknown-unknown"],
    );
}

#[test]
#[cfg(unix)]
fn the_rust_plugins_of_one_pack_share_a_build_folder() {
    let desk = Desk::new();
    desk.script("rustc", "echo /");
    desk.script(
        "cargo",
        "[ $1 = fetch ] && exit; echo $CARGO_TARGET_DIR >&2; exit 1",
    );
    let path = desk.path("");
    let desk = desk.with("PATH", path).with("CARGO_TARGET_DIR", "");
    desk.run(&["pack", "new", "kit"]).succeeded();
    for name in ["one", "two"] {
        desk.run_in("kit", &["plugin", "new", name, "--lang", "rust"])
            .succeeded();
        assert_has(
            desk.run_in("kit", &["plugin", "build", name]).failure(),
            &["kit/.foible/target"],
        );
    }
}
