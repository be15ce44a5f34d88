//! docs/limits.md, at each limit and one past it. The sandbox, the web app and Lichess test their own.

use std::fs::File;

use foible::bot::contract::wit::Needs;
use foible::bot::contract::{Instances, wire};
use foible::bot::pack::Pack;
use foible::bot::{Lesson, Lessons};
use foible::chess::pgn::{Census, Reader, Record};
use foible::chess::{History, TimeControl};
use foible::engines::EngineEntry;
use futures_util::FutureExt;
use serde_json::{Value, json};

use crate::support::{Desk, assert_has, bot, fixture, response, rogue, serve};

const MIB: usize = 1 << 20;

/// An attempt of this size succeeds, and the next larger fails for this cause.
#[track_caller]
fn assert_limit<T, E: ToString>(
    limit: usize,
    cause: &str,
    attempt: impl Fn(usize) -> Result<T, E>,
) {
    let [at, past] =
        [limit, limit + 1].map(|size| attempt(size).err().map(|error| error.to_string()));
    assert_eq!(at, None, "{cause}");
    assert_has(&past.unwrap_or_default(), &[cause]);
}

/// Whatever else is said of an attempt, this is said only past the limit.
#[track_caller]
fn assert_said_past(limit: usize, words: &str, attempt: impl Fn(usize) -> String) {
    let said = attempt(limit);
    assert!(!said.contains(words), "at {limit}: {said}");
    assert_has(&attempt(limit + 1), &[words]);
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn copies(item: Value, count: usize) -> Value {
    Value::Array(vec![item; count])
}

/// The value under a path such as `search.depth`.
fn under(path: &str, value: Value) -> Value {
    path.rsplit('.')
        .fold(value, |inner, key| json!({ key: inner }))
}

fn write_pack(desk: &Desk, key: &str, value: Value) {
    let mut manifest =
        json!({ "format": 1, "name": "kit", "version": "1.0.0", "authors": [], "license": "MIT" });
    manifest[key] = value;
    desk.write_json("kit/pack.json", &manifest);
    desk.write_json("kit/bots/rider.json", &bot(json!({})));
}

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

#[test]
fn games_positions_and_clocks() {
    let read = |pgn: String| {
        Reader::new(std::io::Cursor::new(pgn))
            .unwrap()
            .next()
            .unwrap()
    };
    assert_limit(20_000, "more than 20000 plies", |plies| {
        let moves: String = ["Nf3 ", "Nf6 ", "Ng1 ", "Ng8 "]
            .into_iter()
            .cycle()
            .take(plies)
            .collect();
        read(format!("1. {moves}*"))
    });
    assert_limit(100, "nested more than 100 deep", |depth| {
        read(format!(
            "1. e4 {}{} *",
            "( 1. d4 ".repeat(depth),
            ")".repeat(depth)
        ))
    });
    for (start, cause) in [
        ("1. e4 {", "a line is longer than 4 MiB"),
        ("1. e4 {\n", "it is longer than 4 MiB"),
    ] {
        assert_limit(4 * MIB, cause, |bytes| {
            read(format!(
                "{start}{}}} *",
                "x".repeat(bytes - start.len() - 3)
            ))
        });
    }
    assert_limit(10_000, "above 10000", |moves| {
        History::from_fen(&format!("4k3/8/8/8/8/8/8/4K3 w - - 0 {moves}"))
    });
    assert_limit(1440, "time control", |minutes| {
        TimeControl::optional(&format!("{minutes}+0"))
    });
    assert_limit(86_400, "time control", |seconds| {
        TimeControl::optional(&format!("1+{seconds}"))
    });
}

/// Each of these would take hours if the work grew with the square of the text.
#[test]
fn texts_as_long_as_their_limits_allow_are_got_through() {
    let read = |pgn: String| {
        Reader::new(std::io::Cursor::new(pgn))
            .unwrap()
            .next()
            .unwrap()
    };
    assert_eq!(
        read(format!("1. e4 {} *", "{a}".repeat(MIB)))
            .unwrap()
            .notes[0]
            .comment
            .len(),
        2 * MIB - 1
    );
    let spaces = " ".repeat(MIB);
    for value in [format!("a{spaces}b"), "\\\\".repeat(MIB)] {
        assert!(
            read(format!("[Event \"{value}\"]{spaces}\n1. e4 *"))
                .unwrap()
                .tag("Event")
                .unwrap()
                .len()
                >= MIB
        );
    }
    assert_eq!(
        read("[]".repeat(MIB) + "\n1. e4 *")
            .unwrap()
            .history
            .plies(),
        1
    );

    let (host, long) = (Desk::new().host(), "abcdefgh".repeat(100_000));
    for (keys, cause) in [
        (
            under("openings.white.repertoire", json!([{ "name": long }])),
            "no opening",
        ),
        (json!({ "pipeline": [{ "use": long }] }), "no plugin"),
    ] {
        assert_has(
            &host
                .parse_bot("bot", bot(keys).to_string().as_bytes())
                .err()
                .unwrap()
                .to_string(),
            &[cause],
        );
    }
}

#[test]
fn a_pgn_book_ends_at_move_40() {
    let desk = Desk::new();
    desk.write_json(
        "bot.json",
        &bot(json!({ "openings": { "books": [{ "use": "late.pgn" }] } })),
    );
    assert_said_past(40, "late.pgn is left out", |number| {
        desk.write(
            "late.pgn",
            format!("[FEN \"4k3/8/8/8/8/8/P7/4K3 w - - 0 {number}\"]\n\n{number}. a3 *"),
        );
        desk.run(&["move", "bot.json"]).succeeded().err
    });
}

#[test]
fn the_names_counted_in_a_file_and_the_lessons_kept() {
    let (mut census, mut game) = (Census::default(), Record::default());
    for name in (1..=100_000_u32).chain([100_000, 100_001, 100_001, 100_001]) {
        game.set("White", name);
        census.count(&game);
    }
    assert_has(
        &census.no_games_by("nobody"),
        &["the commonest names are \"100000\" (2)"],
    );

    let lesson = |size: u32| {
        let (error, correction) = ("f2f3".to_owned(), "e2e4".to_owned());
        Lesson {
            number: 0,
            fen: format!("{size} 0 1"),
            error,
            correction,
            drop: f64::from(size),
        }
    };
    let mut known = Lessons::default();
    known.lessons.extend((1..10_000).map(lesson));
    for (size, smallest) in [(10_000, 1.0), (10_001, 2.0)] {
        assert!(known.add(lesson(size)));
        assert_eq!(
            (known.lessons.len(), known.lessons[0].drop),
            (10_000, smallest)
        );
    }
}

#[test]
fn what_an_import_keeps() {
    let desk = Desk::new();
    let import = |file: Value| {
        desk.run(&["import", &desk.write_json("theirs.json", &file)])
            .succeeded()
    };
    let repertoire = |slots: Value| json!({ "engine": "maia", "openingRepWhite": true, "repSlots": { "white": slots } });
    assert_said_past(16, "first 16 hybrid slots", |count| {
        import(json!({ "engine": "hybrid", "hybridSlots": copies(json!({ "type": "maia", "pct": 1 }), count) })).err
    });
    assert_said_past(80, "first 80 custom controls", |count| {
        let controls = copies(json!({ "metric": "material", "value": 1 }), count);
        import(json!({ "engine": "maia", "customControls": controls })).err
    });
    assert_said_past(256, "first 256 lines", |count| {
        import(repertoire(
            json!([{ "none": true }, { "lines": copies(json!({ "moves": "e4" }), count - 1) }]),
        ))
        .err
    });

    let mut long = repertoire(json!([{ "lines": [{ "moves": "Nf3 Nf6 Ng1 Ng8 ".repeat(26) }] }]));
    long["name"] = json!("x".repeat(101));
    long["ctrlB"] = (1..=257)
        .map(|seconds| json!({ "x": seconds, "y": 2 }))
        .collect::<Value>();
    let kept = import(long);
    assert_has(&kept.err, &["first 256 points", "first 100 plies"]);
    let kept = kept.json();
    let curve = kept["pipeline"]
        .as_array()
        .unwrap()
        .iter()
        .find_map(|step| step.pointer("/with/temperature/points"));
    assert_eq!(curve.unwrap().as_array().unwrap().len(), 256);
    assert_eq!(kept["name"].as_str().unwrap().len(), 100);
    assert_eq!(
        words(
            kept["openings"]["white"]["repertoire"][0]["moves"]
                .as_str()
                .unwrap()
        )
        .len(),
        100
    );
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn the_traits_that_fit_tries() {
    let desk = Desk::new();
    desk.write(
        "kit/plugins/two.wasm",
        std::fs::read(fixture("released/cavalry.wasm")).unwrap(),
    );
    for number in 0..40 {
        write_pack(&desk, "name", json!(format!("kit-{number}")));
        desk.run(&["pack", "install", "kit"]).succeeded();
    }
    desk.write(
        "games.pgn",
        "[White \"Someone\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bc4 Nf6 *\n\n".repeat(5),
    );
    let fit = desk
        .run(&[
            "fit",
            "games.pgn",
            "--player",
            "Someone",
            "--rating",
            "1500",
        ])
        .succeeded();
    assert_has(&fit.err, &["only the first 120 installed traits"]);
}

#[test]
fn the_ranges_of_flags() {
    let desk = Desk::new();
    for (command, limit) in [
        ("move --rating", 3600),
        ("move --mood", 100),
        ("move --clock", 999_999_999),
        ("arena --games", 100_000_000),
        ("arena --depth", 60),
        ("arena --nodes", 1_000_000_000),
        ("arena --lag", 60_000),
        ("profile --recheck", 40),
        ("learn --games", 10_000),
        ("lichess --lag", 10_000),
        ("bench --positions", 10_000),
    ] {
        // The help ends it once the value has been read.
        let code = |value: usize| desk.run(&words(&format!("{command} {value} --help"))).code;
        assert_eq!(
            [code(limit), code(limit + 1)],
            [Some(0), Some(2)],
            "{command}"
        );
    }
}

#[test]
fn lines_on_standard_input() {
    let desk = Desk::new();
    let padded = |word: &str, bytes: usize| " ".repeat(bytes - word.len()) + word;
    let script = [MIB, MIB + 1, 8]
        .map(|bytes| padded("isready\n", bytes))
        .concat();
    assert_eq!(
        desk.run_with_input(&["uci", "stockfish"], &script)
            .out
            .matches("readyok")
            .count(),
        2
    );
    for (command, limit, size) in [
        ("import -", MIB, "1 MiB"),
        ("setup lichess-token", 1024, "1 KiB"),
    ] {
        assert_said_past(limit, &format!("limit of {size}"), |bytes| {
            let run = desk.run_with_input(&words(command), &"x".repeat(bytes));
            run.out + &run.err
        });
    }
    assert_said_past(4096, "\"qui\"", |bytes| {
        let run = desk.run_with_input(&["play", "stockfish"], &(padded("quit", bytes) + "\n"));
        run.out + &run.err
    });
}

#[cfg(unix)]
#[tokio::test]
async fn a_searchs_tries_an_engines_options_and_a_pools_processes() {
    use foible::bot::{Limit, Search};
    use foible::engines::uci::Pool;

    let (desk, start, search, limit) = (
        Desk::new(),
        History::default(),
        Search::all_moves(1, 1000),
        Limit::default(),
    );
    let cases =
        "uci) echo id name Stockfish 15.1; echo uciok;; isready) echo readyok;; go*) exit;;";
    let answers = format!("while read -r line; do case $line in {cases} esac; done");
    let broken = Pool::stockfish(desk.script("broken", &format!("echo >>starts\n{answers}")));
    assert!(broken.search(&start, &search, &limit).await.is_err());
    assert_eq!(std::fs::read(desk.path("starts")).unwrap().len(), 3);

    let announces =
        "i=1; while [ $i -le 4097 ]; do echo option name o$i type check; i=$((i + 1)); done";
    let program = desk.script("wordy", &format!("{announces}\n{answers}"));
    for (option, is_known) in [("o4096", true), ("o4097", false)] {
        let options = [(option.to_owned(), "true".to_owned())].into();
        let entry = EngineEntry {
            program: program.clone(),
            args: Vec::new(),
            options,
        };
        assert_eq!(Pool::new(entry).name().await.is_ok(), is_known, "{option}");
    }

    let pool = Pool::stockfish(crate::support::stockfish());
    pool.limit_to(1);
    let (first, second) = tokio::join!(
        pool.search(&start, &search, &limit),
        pool.search(&start, &search, &limit)
    );
    assert!(first.is_ok() && second.is_ok());
    assert_eq!(pool.idle_process_ids().len(), 1);
}
