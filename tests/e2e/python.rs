//! Foible as other people's libraries see it.

use std::process::Command;

use foible::library::store::env_path;

use crate::support::{Desk, PYTHON};

fn run_script(name: &str) -> String {
    let desk = Desk::new();
    let packages = env_path("FOIBLE_TEST_PYTHON").expect("FOIBLE_TEST_PYTHON is not set");
    let mut python = Command::new(PYTHON);
    python
        .arg(format!(
            "{}/tests/python/{name}",
            env!("CARGO_MANIFEST_DIR")
        ))
        .arg(env!("CARGO_BIN_EXE_foible"));
    let output = python
        .env("PYTHONPATH", packages)
        .env("FOIBLE_HOME", desk.path("home"))
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[cfg_attr(
    not(all(maia, python)),
    ignore = "needs the Maia networks and python-chess"
)]
fn python_chess_plays_twenty_games_with_clocks() {
    let report = run_script("match.py");
    println!("{report}");
    assert_eq!(report.lines().count(), 20);
}

#[test]
#[cfg_attr(not(python), ignore = "needs Python's jsonschema")]
fn the_schema_accepts_every_built_in_bot_and_refuses_wrong_ones() {
    assert_eq!(run_script("schema.py").trim(), "ok");
}

#[test]
#[cfg_attr(
    not(all(maia, python)),
    ignore = "needs the Maia networks and python-chess"
)]
fn the_python_module_chooses_for_boards() {
    // It reports on standard error, and fails if any of its tests does.
    assert_eq!(run_script("module.py"), "");
}
