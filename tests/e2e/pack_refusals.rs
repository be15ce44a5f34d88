//! Bad packs are refused by name, with nothing written.

use foible::bot::pack;
use serde_json::{Value, json};
use tar::{EntryType, Header};

#[cfg(unix)]
use crate::packs::write_kit;
use crate::support::{Desk, assert_has, bot, files_under, fixture};

type Entry = (String, EntryType, Vec<u8>);

fn file(path: &str, content: impl AsRef<[u8]>) -> Entry {
    (
        path.to_owned(),
        EntryType::Regular,
        content.as_ref().to_vec(),
    )
}

fn bot_file(keys: Value) -> Entry {
    file("bots/rider.json", bot(keys).to_string())
}

/// An archive whose manifest lists these entries truthfully, with `changes` laid over it.
fn archive(entries: &[Entry], changes: Value) -> Vec<u8> {
    let hashes: Value = entries
        .iter()
        .map(|(path, _, content)| (path.clone(), pack::sha256(content)))
        .collect();
    let mut manifest = json!({ "format": 1, "name": "kit", "version": "1.0.0", "authors": [], "license": "MIT", "interface": "1.0.0", "files": hashes });
    manifest
        .as_object_mut()
        .unwrap()
        .extend(changes.as_object().unwrap().clone());
    let mut builder = tar::Builder::new(flate2::write::GzEncoder::new(
        Vec::new(),
        flate2::Compression::fast(),
    ));
    for (path, kind, content) in entries
        .iter()
        .chain([&file("pack.json", manifest.to_string())])
    {
        // Written straight into the header, because the library refuses to make a bad path.
        let mut header = Header::new_old();
        header.as_old_mut().name[..path.len()].copy_from_slice(path.as_bytes());
        header.set_entry_type(*kind);
        header.set_size(content.len() as u64);
        header.set_cksum();
        builder.append(&header, content.as_slice()).unwrap();
    }
    builder.into_inner().unwrap().finish().unwrap()
}

#[track_caller]
fn assert_refused(archive: Vec<u8>, cause: &str) {
    let desk = Desk::new();
    desk.write_json("home/bots/secret.json", &bot(json!({})));
    desk.write("bad.foible", archive);
    let before = files_under(&desk.path(""));
    let run = desk.run(&["pack", "install", "bad.foible"]);
    assert_has(run.failure(), &[cause]);
    assert!(!run.err.contains('\x1b'));
    assert_eq!(files_under(&desk.path("")), before);
}

#[test]
fn the_archives_in_these_tests_are_otherwise_valid() {
    let desk = Desk::new();
    desk.write("good.foible", archive(&[bot_file(json!({}))], json!({})));
    desk.run(&["pack", "install", "good.foible"]).succeeded();
}

#[test]
fn bad_entries_are_refused() {
    let link = |kind| ("bots/link.json".to_owned(), kind, Vec::new());
    let big = |index| file(&format!("books/b{index}.bin"), vec![0; 30 << 20]);
    for (entries, cause) in [
        (
            vec![file("../evil.json", "")],
            "\"../evil.json\" leaves the pack",
        ),
        (vec![file("/tmp/evil.json", "")], "leaves the pack"),
        (vec![file("bots\\..\\..\\evil.json", "")], "leaves the pack"),
        (
            vec![link(EntryType::Symlink)],
            "\"bots/link.json\" is a link",
        ),
        (vec![link(EntryType::Link)], "is a link"),
        (
            vec![bot_file(json!({})), bot_file(json!({}))],
            "\"bots/rider.json\" is there twice",
        ),
        (vec![file("plugins/native.cwasm", "")], "end in .wasm"),
        (vec![file("run.sh\x1b[2J", "")], "has no place in a pack"),
        (vec![file("portraits/rider.png", "<svg/>")], "not a picture"),
        (
            vec![file("bots/huge.json", vec![b' '; 2 << 20])],
            "limit of 1 MiB",
        ),
        ((0..5).map(big).collect(), "limit of 128 MiB"),
        (
            (0..1001)
                .map(|index| file(&format!("books/b{index}.bin"), ""))
                .collect(),
            "limit of 1000 entries",
        ),
        (
            vec![file(
                "pack.sig",
                json!({ "format": 1, "key": "00".repeat(32), "signature": "00".repeat(64) })
                    .to_string(),
            )],
            "signature is not valid",
        ),
        (vec![], "holds nothing"),
    ] {
        assert_refused(archive(&entries, json!({})), cause);
    }
    let whole = archive(&[bot_file(json!({}))], json!({}));
    assert_refused(whole[..whole.len() - 4].to_vec(), "truncated");
    assert_refused(vec![0; (64 << 20) + 1], "limit of 64 MiB");
}

#[test]
fn bad_manifests_are_refused() {
    for (changes, cause) in [
        (
            json!({ "files": { "bots/rider.json": "00" } }),
            "\"bots/rider.json\" has the wrong SHA-256",
        ),
        (json!({ "files": {} }), "is not listed"),
        (
            json!({ "interface": "2.0.0" }),
            "version 2.0.0 of the plugin interface",
        ),
        (json!({ "format": 2 }), "needs a newer Foible"),
        (json!({ "name": "foible" }), "reserved"),
        (json!({ "name": "../kit" }), "lowercase letters"),
        (json!({ "version": "1.0" }), "pack.json"),
        (
            json!({ "description": "\u{1b}[2J\nbestmove a1a1" }),
            "without control codes",
        ),
    ] {
        assert_refused(archive(&[bot_file(json!({}))], changes), cause);
    }
}

#[test]
fn bad_components_and_bots_that_reach_outside_are_refused() {
    let component = |source: &str| file("plugins/bad.wasm", wat::parse_str(source).unwrap());
    let built_in = std::fs::read(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/plugins/prebuilt/builtin.wasm"
    ))
    .unwrap();
    for (entry, cause) in [
        (
            component(r#"(component (import "wasi:sockets/tcp@0.2.0" (instance)))"#),
            "imports \"wasi:sockets/tcp@0.2.0\"",
        ),
        (
            component(
                r#"(component (instance $i) (export "foible:plugin/steps@2.0.0" (instance $i)))"#,
            ),
            "version 2.0.0",
        ),
        (
            file("plugins/bad.wasm", b"\x7fELF"),
            "not a WebAssembly file",
        ),
        (
            file("plugins/bad.wasm", built_in),
            "would pass for the built-in",
        ),
        (
            file("bots/firebrand.json", bot(json!({})).to_string()),
            "\"firebrand\" would pass for the built-in",
        ),
        (
            bot_file(json!({ "source": { "use": "uci", "engine": "any" } })),
            "would start a program",
        ),
        (
            bot_file(json!({ "extends": "../../../bots/secret.json" })),
            "nothing outside it",
        ),
        (
            bot_file(json!({ "extends": "secret" })),
            "no bot \"secret\"",
        ),
        (
            bot_file(json!({ "extends": "other/bot", "requires": { "other": "1.0.0" } })),
            "only its own pack",
        ),
        (
            bot_file(json!({ "pipeline": [{ "use": fixture("released/cavalry.wasm") }] })),
            "nothing outside it",
        ),
        (bot_file(json!({ "name": "x\u{1b}[2J" })), "one line"),
    ] {
        assert_refused(archive(&[entry], json!({})), cause);
    }
}

#[test]
#[cfg(unix)]
fn a_link_in_a_folder_is_not_followed() {
    let desk = Desk::new();
    write_kit(&desk, "1.0.0", 1);
    std::os::unix::fs::symlink(
        desk.write("secret", "mine"),
        desk.path("kit/books/secret.bin"),
    )
    .unwrap();
    for command in ["build", "install"] {
        assert_has(
            desk.run(&["pack", command, "kit"]).failure(),
            &["\"books/secret.bin\" is a link"],
        );
    }
}
