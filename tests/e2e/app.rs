//! The web app in a real browser. Tests start in the order of their names, and this one takes longest.

use crate::support::{Desk, assert_has};

#[test]
#[cfg_attr(
    not(all(maia, chromium)),
    ignore = "needs npm, Chromium and the Maia networks"
)]
fn the_app_works_in_chromium() {
    let desk = Desk::new().with("FOIBLE_TEST_PROGRAM", env!("CARGO_BIN_EXE_foible"));
    let run = desk
        .tool(
            ".",
            &[
                if cfg!(windows) { "npm.cmd" } else { "npm" },
                "test",
                "--prefix",
                concat!(env!("CARGO_MANIFEST_DIR"), "/web"),
            ],
        )
        .succeeded();
    assert_has(
        &run.out,
        &[
            "fail 0",
            "a game is played to its end",
            "dragging the radar",
            "a script is typed",
        ],
    );
}
