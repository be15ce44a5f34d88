//! The limits of games, flags and input.

use foible::bot::{Lesson, Lessons};
use foible::chess::pgn::{Census, Reader, Record};
use foible::chess::{History, TimeControl};
#[cfg(unix)]
use foible::engines::EngineEntry;
use serde_json::{Value, json};

use super::{MIB, assert_limit, assert_said_past, copies, under, words, write_pack};
use crate::support::{Desk, assert_has, bot, fixture};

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
