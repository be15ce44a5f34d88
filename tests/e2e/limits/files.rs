//! The limits of bot files, packs and downloads.

use std::fs::File;

use foible::bot::contract::wit::Needs;
use foible::bot::contract::{Instances, wire};
use foible::chess::History;
use futures_util::FutureExt;
use serde_json::{Value, json};

use super::{MIB, assert_limit, assert_said_past, copies, under, words, write_pack};
use crate::support::{Desk, assert_has, bot, response, rogue, serve};

#[test]
fn a_bot_files_lists_texts_and_numbers() {
    let host = Desk::new().host();
    let parse = |keys: Value| host.parse_bot("bot", bot(keys).to_string().as_bytes());
    for (path, item, limit, cause) in [
        (
            "pipeline",
            json!({ "use": "attacker" }),
            128,
            "at most 128 steps",
        ),
        (
            "openings.white.repertoire",
            json!({ "moves": "e4" }),
            256,
            "at most 256 lines",
        ),
        (
            "openings.books",
            json!({ "use": "default" }),
            8,
            "at most 8 books",
        ),
    ] {
        assert_limit(limit, cause, |count| {
            parse(under(path, copies(item.clone(), count)))
        });
    }
    assert_limit(128, "at most 128 steps", |count| {
        parse(
            json!({ "signals": [{ "use": "psyche" }], "pipeline": copies(json!({ "use": "attacker" }), count - 1) }),
        )
    });
    assert_limit(16, "to 16 slots", |count| {
        parse(
            json!({ "source": { "use": "hybrid", "slots": copies(json!({ "use": "stockfish" }), count) } }),
        )
    });
    assert_limit(256, "to 256 points", |count| {
        let points: Vec<[usize; 2]> = (0..count).map(|clock| [clock, 1]).collect();
        parse(json!({ "budget": { "by": "clock", "points": points } }))
    });
    for (key, limit) in [
        ("name", 100),
        ("author", 100),
        ("family", 100),
        ("description", 500),
    ] {
        let cause = format!("{key}: this is longer than {limit} characters");
        assert_limit(limit, &cause, |length| {
            parse(under(key, json!("é".repeat(length))))
        });
    }
    assert_limit(100, "longer than 100 characters", |length| {
        parse(json!({ "pipeline": [{ "use": "attacker", "id": "x".repeat(length) }] }))
    });
    assert_limit(1_000_000_000_000, "to 1000000000000", |clock| {
        parse(json!({ "budget": { "by": "clock", "points": [[0, 1], [clock, 2]] } }))
    });
    for (path, limit) in [
        ("rating", 3600),
        ("offset", 2000),
        ("budget", 1000),
        ("floor", 20_000),
        ("search.depth", 60),
        ("search.eval-depth", 60),
        ("search.nodes", 1_000_000_000),
        ("search.time", 600),
        ("openings.depth", 100),
        ("game.takebacks", 1000),
        ("draws.accept.margin", 10_000),
        ("draws.resign.from-move", 1000),
        ("draws.resign.turns", 100),
        ("premoves.clock", 3600),
        ("premoves.bust-delay", 60),
    ] {
        assert_limit(limit, &format!("to {limit}"), |number| {
            parse(under(path, json!(number)))
        });
    }
}

#[test]
fn a_bot_files_nesting_and_ancestors() {
    let desk = Desk::new();
    assert_said_past(32, "nested more than 32 levels", |depth| {
        desk.write(
            "deep.json",
            format!(
                "{{\"format\": 1, \"x\": {}{}}}",
                "[".repeat(depth),
                "]".repeat(depth)
            ),
        );
        desk.run(&["bots", "deep.json"]).err
    });
    desk.write_json("0.json", &bot(json!({})));
    let host = desk.host();
    let extend = |ancestors: usize| {
        let child = json!({ "format": 1, "extends": format!("{}.json", ancestors - 1) });
        desk.write_json(&format!("{ancestors}.json"), &child)
    };
    let files: Vec<String> = (1..=17).map(extend).collect();
    assert_limit(16, "at most 16 ancestors", |ancestors| {
        host.load_bot(&files[ancestors - 1])
    });
}

#[test]
fn the_sizes_of_files() {
    let nowhere = serve(|_| response("404 Not Found", 0, b""));
    for (file, limit, command) in [
        ("big.json", MIB, "bots big.json"),
        ("big.json", MIB, "import big.json"),
        ("big.bin", 256 * MIB, "move reader.json"),
        (
            "big.epd",
            64 * MIB,
            "arena stockfish stockfish --openings big.epd",
        ),
        ("home/moods/moody.json", 16 * MIB, "mood moody"),
        ("home/settings.json", 16 * MIB, "bots"),
        ("home/calibration.json", 16 * MIB, "bots"),
        (
            "big.pgn",
            64 * MIB,
            "arena stockfish stockfish --openings big.pgn",
        ),
        ("big.token", 4096, "lichess-upgrade --token-file big.token"),
        ("site/index.json", 8 * MIB, "pack add-index site"),
        ("big.key", MIB, "pack build kit --key big.key"),
        ("kit/README.md", MIB, "pack inspect kit"),
        ("kit/plugins/big.wasm", 32 * MIB, "pack inspect kit"),
        ("kit/books/big.bin", 32 * MIB, "pack inspect kit"),
        ("kit/portraits/rider.png", 2 * MIB, "pack inspect kit"),
    ] {
        let desk = Desk::new().with("FOIBLE_LICHESS_URL", &nowhere);
        write_pack(&desk, "name", json!("kit"));
        desk.write_json("home/bots/moody.json", &bot(json!({ "mood": {} })));
        desk.write_json(
            "reader.json",
            &bot(json!({ "openings": { "books": [{ "use": "big.bin" }] } })),
        );
        let size = if limit < MIB {
            format!("{} KiB", limit >> 10)
        } else {
            format!("{} MiB", limit / MIB)
        };
        assert_said_past(
            limit,
            &format!("larger than the limit of {size}"),
            |bytes| {
                File::create(desk.write(file, ""))
                    .unwrap()
                    .set_len(bytes as u64)
                    .unwrap();
                desk.run(&words(command)).err
            },
        );
    }
}

#[test]
fn a_saved_review() {
    let desk = Desk::new();
    let file = File::options()
        .append(true)
        .open(desk.write("big.json", "{\"format\": 1"))
        .unwrap();
    file.set_len((1 << 30) + 1).unwrap();
    assert_has(
        desk.run(&["review", "big.json"]).failure(),
        &["limit of 1024 MiB"],
    );
}

#[test]
fn a_parameters_text_and_the_components_in_use() {
    let desk = Desk::new();
    let (host, step) = (
        desk.host(),
        |text| json!({ "use": rogue("impostor"), "with": { "excuse": text } }),
    );
    let load = |bytes| {
        host.load_bot(&desk.write_json(
            "bot.json",
            &bot(json!({ "signals": [step("x".repeat(bytes))] })),
        ))
    };
    assert_limit(64 << 10, "at most 64 KiB", load);

    // A refusal, unlike a trap, leaves its instance alive.
    let bot = host.load_bot(&desk.write_json(
        "bot.json",
        &bot(json!({ "pipeline": [{ "use": rogue("refuses") }] })),
    ));
    let bot = bot.unwrap();
    let (plugin, turn) = (
        &bot.steps[0].plugin,
        wire::turn(&History::default(), &[], Needs::empty()),
    );
    let mut instances: Vec<Instances> = (0..2049).map(|_| Instances::default()).collect();
    let faults: Vec<_> = instances
        .iter_mut()
        .map(|instance| {
            instance
                .run(plugin, &turn, &[])
                .now_or_never()
                .unwrap()
                .result
                .err()
        })
        .collect();
    assert!(
        faults[..2048].iter().all(|fault| *fault == faults[0]) && faults[2048] != faults[0],
        "{:?}",
        faults[2048]
    );
}

#[test]
fn a_packs_manifest() {
    let desk = Desk::new();
    let inspect = |key: &str, value: Value| {
        write_pack(&desk, key, value);
        foible::library::packs::open_pack(&desk.path("kit"))
    };
    assert_limit(64, "the name", |length| {
        inspect("name", json!("x".repeat(length)))
    });
    assert_limit(64, "64 characters", |length| {
        inspect(
            "version",
            json!(format!("1.0.0-{}", "x".repeat(length - 6))),
        )
    });
    assert_limit(100, "100 authors", |count| {
        inspect("authors", copies(json!("Someone"), count))
    });
    assert_limit(500, "500 characters", |length| {
        inspect("authors", json!(["é".repeat(length)]))
    });
    for key in ["description", "license"] {
        assert_limit(500, "500 characters", |length| {
            inspect(key, json!("é".repeat(length)))
        });
    }
}

#[test]
fn a_downloads_redirects() {
    let url = serve(|path| match path[1..].parse::<usize>().unwrap() {
        0 => response("404 Not Found", 0, b""),
        left => response(&format!("302 Found\r\nLocation: /{}", left - 1), 0, b""),
    });
    let desk = Desk::new();
    assert_said_past(9, "redirects too often", |hops| {
        desk.run(&["pack", "inspect", &format!("{url}/{hops}")]).err
    });
}
