//! What is stored outlasts a kill in the middle of a write, a full disk, and a home that cannot be written.

use std::path::PathBuf;

use serde_json::json;

use crate::support::{Desk, Run, assert_has, bot, files_under, fixture};

/// Each command's second run, the file that it writes, and the blocks of 512 bytes that it gets to write.
const WRITERS: [(&str, &str, u32); 4] = [
    ("pack install kit", "packs/kit/2.0.0.foible", 1),
    ("mood moody --set -70", "moods/moody.json", 0),
    ("play moody --moves e4 --color black", "home/games/", 0),
    (
        "review opera.pgn --tier low --save report.json",
        "report.json",
        1,
    ),
];

fn write_kit(desk: &Desk, version: &str) {
    desk.write_json(
        "kit/pack.json",
        &json!({ "format": 1, "name": "kit", "version": version, "authors": [], "license": "MIT" }),
    );
    desk.write_json("kit/bots/plain.json", &bot(json!({})));
    desk.write(
        "kit/books/opera.pgn",
        std::fs::read(fixture("opera.pgn")).unwrap(),
    );
}

/// Runs a command in a shell, as someone who plays one move if asked for one.
fn in_shell(desk: &Desk, preamble: &str, command: &str) -> Run {
    let script = format!("echo e5 > move; {preamble}\nexec \"$0\" {command} < move");
    desk.tool("", &["sh", "-c", &script, env!("CARGO_BIN_EXE_foible")])
}

fn desk_with_one_of_each() -> Desk {
    let desk = Desk::new().with("FOIBLE_HOME", "home");
    desk.write_json("home/bots/moody.json", &bot(json!({ "mood": {} })));
    desk.write("opera.pgn", std::fs::read(fixture("opera.pgn")).unwrap());
    write_kit(&desk, "1.0.0");
    for (command, ..) in WRITERS {
        in_shell(&desk, "", &command.replace("-70", "40")).succeeded();
    }
    write_kit(&desk, "2.0.0");
    desk
}

fn stored(desk: &Desk) -> Vec<(PathBuf, Vec<u8>)> {
    files_under(&desk.path(""))
        .into_iter()
        .map(|path| (path.clone(), std::fs::read(path).unwrap()))
        .collect()
}

#[test]
fn a_full_disk_is_named_and_neither_it_nor_a_kill_in_the_same_write_loses_anything() {
    let desk = desk_with_one_of_each();
    let before = stored(&desk);
    for (command, file, blocks) in WRITERS {
        // The kernel kills a process that writes past this limit. If that signal is ignored, the write fails.
        let limit = format!("ulimit -c 0; ulimit -f {blocks}");
        assert_has(
            &in_shell(&desk, &format!("{limit}; trap '' XFSZ"), command).err,
            &["cannot write", file],
        );
        assert_eq!(
            in_shell(&desk, &limit, command).code,
            None,
            "{command} was not killed"
        );
    }
    let after = stored(&desk);
    assert_eq!(
        before
            .iter()
            .find(|file| !after.contains(file))
            .map(|(path, _)| path),
        None
    );

    let count = |args: &[&str]| desk.run(args).succeeded().json().as_array().unwrap().len();
    assert_eq!(
        (
            count(&["pack", "list", "--json"]),
            count(&["games", "--json"])
        ),
        (1, 1)
    );
    for (command, ..) in WRITERS {
        in_shell(&desk, "", command).succeeded();
    }
}

/// It lies under a plain file, since permissions would not stop root.
#[test]
fn a_home_that_cannot_be_written_is_named_and_bots_still_play() {
    let desk = desk_with_one_of_each().with("FOIBLE_HOME", "opera.pgn/home");
    assert_has(
        in_shell(&desk, "", "pack install kit").failure(),
        &["cannot write", "opera.pgn/home/packs"],
    );
    assert_has(
        in_shell(&desk, "", "mood firebrand --set 9").failure(),
        &["cannot write", "opera.pgn/home/moods"],
    );
    let game = in_shell(&desk, "", "play stockfish --moves e4 --color black");
    assert_has(&game.err, &["cannot write", "opera.pgn/home/games"]);
    assert_has(&game.out, &["Stockfish plays 2. "]);
}
