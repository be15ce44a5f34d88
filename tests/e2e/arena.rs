//! Matches, and the measurements built on them.

use foible::bot::Seed;
use foible::chess::pgn::Record;
use foible::library::games::read_games;
use serde_json::{Value, json};

use crate::support::{Desk, assert_has, bot, fixture, stockfish};

/// Quick players of very different strength.
fn desk_with_players() -> Desk {
    let desk = Desk::new();
    for (name, rating) in [("weak", 200), ("strong", 2200)] {
        let file = bot(json!({ "name": name, "rating": rating, "search": { "depth": 1 } }));
        desk.write_json(&format!("home/bots/{name}.json"), &file);
    }
    desk
}

fn arena(desk: &Desk, flags: &str) -> crate::support::Run {
    desk.run(
        &["arena", "--json"]
            .into_iter()
            .chain(flags.split(' '))
            .collect::<Vec<_>>(),
    )
}

fn text(desk: &Desk, name: &str) -> String {
    std::fs::read_to_string(desk.path(name)).unwrap()
}

fn games(desk: &Desk, name: &str) -> Vec<Record> {
    read_games(&desk.path(name))
        .unwrap()
        .map(Result::unwrap)
        .collect()
}

const MATCH: &str = "strong weak --games 8 --seed 5";

#[test]
fn a_seed_gives_the_same_games_however_the_run_is_split_or_broken_off() {
    let desk = desk_with_players();
    let report = arena(&desk, &format!("{MATCH} --threads 1 --pgn one.pgn"))
        .succeeded()
        .json();
    assert!(
        report["games"] == 8 && report["pairs"][0]["elo"]["value"].as_f64() > Some(100.0),
        "{report}"
    );
    let whole = text(&desk, "one.pgn");
    assert_eq!(
        arena(&desk, &format!("{MATCH} --threads 3 --pgn three.pgn")).json(),
        report
    );
    assert_eq!(text(&desk, "three.pgn"), whole);

    // Cut in the first tag, just after the tags, and in the moves. The seed comes from the file.
    for (cut, flags) in [
        (5, MATCH),
        (whole.rfind("]\n\n").unwrap() + 3, "strong weak --games 8"),
        (whole.len() - 3, MATCH),
        (whole.len() - 2, MATCH),
        (whole.rfind("[Result").unwrap() + 12, MATCH),
    ] {
        desk.write("cut.pgn", &whole[..cut]);
        assert_eq!(
            arena(&desk, &format!("{flags} --pgn cut.pgn"))
                .succeeded()
                .json(),
            report
        );
        assert_eq!(text(&desk, "cut.pgn"), whole);
    }

    for part in 1..=3 {
        arena(&desk, &format!("{MATCH} --shard {part}/3 --pgn {part}.pgn")).succeeded();
    }
    assert_eq!(
        arena(&desk, "--merge 3.pgn 1.pgn 2.pgn 1.pgn --pgn merged.pgn")
            .succeeded()
            .json(),
        report
    );
    assert_eq!(text(&desk, "merged.pgn"), whole);
    assert_has(
        &arena(&desk, "--merge 2.pgn 3.pgn").succeeded().err,
        &["4 games are missing"],
    );

    let played = games(&desk, "one.pgn");
    assert_eq!(
        played[0].history.moves()[..6],
        played[1].history.moves()[..6]
    );
    assert_eq!(
        [played[0].tag("White"), played[1].tag("White")],
        [Some("strong"), Some("weak")]
    );
    assert_has(
        &desk.run(&["games", "one.pgn", "--replay"]).succeeded().out,
        &["moves repeat"],
    );
}

#[test]
fn a_file_of_other_games_is_never_touched() {
    let desk = desk_with_players();
    arena(&desk, "strong weak --games 1 --seed 1 --pgn run.pgn").succeeded();
    arena(&desk, "strong weak --games 1 --seed 2 --pgn other.pgn").succeeded();
    desk.write("mine.pgn", "1. e4 e5 *");
    for (flags, file, cause) in [
        ("strong weak --seed 2", "run.pgn", "other than this run"),
        ("strong weak@300", "run.pgn", "other than this run"),
        ("strong weak", "mine.pgn", "other than this run"),
        ("--merge run.pgn", "mine.pgn", "holds other games"),
        ("--merge run.pgn other.pgn", "run.pgn", "from another run"),
    ] {
        let before = text(&desk, file);
        assert_has(
            arena(&desk, &format!("{flags} --pgn {file}")).failure(),
            &[file.split('.').nth(1).unwrap(), cause],
        );
        assert_eq!(text(&desk, file), before);
    }
}

#[test]
fn round_robins_gauntlets_and_ladders_take_outside_engines() {
    let desk = desk_with_players();
    let engine = format!("uci:{}", stockfish().display());
    let pairs = |format: &str| {
        let report = arena(
            &desk,
            &format!("{engine} weak weak weak@400 --games 1 --depth 2 --seed 1{format}"),
        )
        .succeeded()
        .json();
        assert_eq!(
            [
                &report["players"][0]["label"],
                &report["players"][2]["name"]
            ],
            [&Value::Null, &json!("weak #2")]
        );
        assert_eq!(report["players"][0]["losses"], 0);
        report["pairs"].as_array().unwrap().len()
    };
    assert_eq!(["", " --gauntlet", " --neighbours 2"].map(pairs), [6, 3, 5]);
}

#[test]
fn clocks_openings_and_adjudication_are_options() {
    let desk = desk_with_players();
    let signals = json!([{ "use": "fixed-time", "with": { "seconds": 40 } }]);
    desk.write_json(
        "home/bots/slow.json",
        &bot(json!({ "extends": "strong", "signals": signals, "game": { "may-flag": true } })),
    );
    let report = arena(&desk, "slow weak --games 2 --time 1+0")
        .succeeded()
        .json();
    assert_eq!(
        [
            &report["players"][0]["losses_on_time"],
            &report["players"][1]["losses_on_time"]
        ],
        [2, 0]
    );

    desk.write(
        "odds.epd",
        "4k3/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQ - id \"odds\";\r\n",
    );
    let report = arena(
        &desk,
        "strong strong --games 2 --openings odds.epd --adjudicate=500 --seed 1 --pgn odds.pgn",
    )
    .succeeded()
    .json();
    assert_eq!(report["endings"], json!({ "adjudication": 2 }));
    assert!(
        games(&desk, "odds.pgn")
            .iter()
            .all(|game| game.result() == "1-0" && game.history.plies() == 8)
    );
}

#[test]
fn nothing_is_measured_with_a_stand_in_or_a_wrong_player() {
    let desk = Desk::new().without_maia();
    for command in [
        &["arena", "maia", "stockfish"][..],
        &["rate", "stockfish"],
        &["profile", "norm"],
        &["calibrate"],
    ] {
        assert_has(
            desk.run(command).failure(),
            &["nothing is measured", "`foible setup maia`"],
        );
    }
    for (flags, cause) in [
        ("stockfish", "needs two players"),
        ("stockfish stockfish@9", "expected a rating"),
        (
            "stockfish uci:nonesuch",
            "neither a registered engine nor a program",
        ),
        ("stockfish stockfish --time soon", "no time control"),
    ] {
        assert_has(arena(&desk, flags).failure(), &[cause]);
    }
    assert_has(
        desk.run(&["rate", "norm", "--fix"]).failure(),
        &["foible bots norm > mine.json"],
    );
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn rate_finds_a_false_label_and_can_mend_it_either_way() {
    let desk = Desk::new();
    let boast = "{\n  \"format\": 1, // mine\n  \"extends\": \"maia\",\n  \"rating\": 1300,\n  \"offset\": -600\n}\n";
    let rate = |flag: &str| {
        let file = desk.write("boast.json", boast);
        desk.run(&[
            "rate", &file, "--games", "36", "--seed", "1", "--json", flag,
        ])
        .succeeded()
        .json()
    };
    let measured = rate("--label")["rating"]["value"].as_f64().unwrap();
    assert!((500.0..950.0).contains(&measured), "{measured}");
    let label = (measured / 10.0).round() * 10.0;
    assert_eq!(
        text(&desk, "boast.json"),
        boast.replace("1300,", &format!("1300,\n  \"measured\": {label},"))
    );
    assert_has(
        &desk.run(&["check", "boast.json"]).out,
        &[&format!("rated {label}")],
    );
    assert_eq!(
        desk.run(&["move", "boast.json", "--json"]).json()["source"]["rating"],
        700.0
    );
    desk.write("child.json", r#"{"format": 1, "extends": "boast.json"}"#);
    assert_has(&desk.run(&["check", "child.json"]).out, &["rated 1300"]);

    let offset = rate("--fix")["offset"]["value"].as_f64().unwrap();
    assert!(offset.abs() < 250.0, "{offset}");
    assert_eq!(
        text(&desk, "boast.json"),
        boast.replace("-600", &((offset / 10.0).round() as i32 * 10).to_string())
    );
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn a_profile_sees_a_style_and_its_page_stands_alone() {
    let desk = Desk::new();
    desk.run(&[
        "pack",
        "install",
        fixture("released/cavalry-1.0.0.foible").to_str().unwrap(),
    ])
    .succeeded();
    let pipeline = json!([{ "use": "prefer-king", "strength": 5, "before": "finishing" }]);
    let file = json!({ "format": 1, "extends": "maia", "name": "<script>King", "budget": 300, "floor": 300, "pipeline": pipeline });
    let flags = ["--games", "4", "--seed", "1", "--recheck", "6", "--json"];
    let report = desk
        .run(
            &[
                &["profile", &desk.write_json("king.json", &file)],
                &flags[..],
            ]
            .concat(),
        )
        .succeeded()
        .json();

    let (own, usual) = (&report["bots"][0]["values"], &report["baseline"]["values"]);
    assert!(
        own["king-moves"]["effect"].as_f64() > Some(1.0),
        "{}",
        own["king-moves"]
    );
    let pieces = [
        "pawn-moves",
        "knight-moves",
        "bishop-moves",
        "rook-moves",
        "queen-moves",
        "king-moves",
        "castling",
    ];
    assert!(
        (pieces
            .iter()
            .map(|key| usual[key]["mean"].as_f64().unwrap())
            .sum::<f64>()
            - 100.0)
            .abs()
            < 1e-6
    );
    assert!(
        own["past-floor"]["games"] == 4
            && usual["past-floor"]["games"] == 0
            && own["mobility"]["mean"].as_f64() > Some(10.0)
    );
    assert!(
        own.as_object()
            .unwrap()
            .iter()
            .any(|(key, value)| key.starts_with("cavalry/") && value["games"] == 4)
    );

    let page = text(&desk, "king-profile.html");
    assert_has(&page, &["&lt;script&gt;King", "<svg", "king-moves"]);
    assert!(
        ["<script", "http", "src=", "url("]
            .iter()
            .all(|outside| !page.contains(outside))
    );
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn calibrate_relabels_a_wrong_table_which_every_command_then_uses() {
    let desk = Desk::new();
    let maia = |rating, temperature| json!({ "rating": rating, "input": 1500, "temperature": temperature, "tilt": 0, "depth": 1, "lines": 1, "harm": 5 });
    let engine = |rating| json!({ "rating": rating, "depth": 1, "lines": 1, "tilt": 1 });
    let table = json!({ "format": 2, "engine": "?", "maia": [maia(1490, 2.5), maia(1500, 1.0)], "stockfish": [engine(3000), engine(3600)] });
    desk.write_json("home/calibration.json", &table);
    let flatness = || {
        desk.run(&["move", "maia", "--rating", "1490", "--json"])
            .json()["signals"]["entropy"]
            .as_f64()
            .unwrap()
    };
    let before = flatness();
    let fitted = desk
        .run(&["calibrate", "--games", "4", "--seed", "1", "--json"])
        .succeeded()
        .json()["table"]
        .clone();
    assert!(
        fitted["maia"][0]["rating"].as_f64() < Some(1300.0)
            && fitted["maia"][1]["rating"] == 1500.0,
        "{fitted}"
    );
    assert!(
        fitted["engine"].as_str().unwrap().starts_with("Stockfish ") && flatness() < before - 0.5
    );

    desk.run(&[
        "arena",
        "maia-raw@1500",
        "maia-raw@1500",
        "--games",
        "2",
        "--pgn",
        "people.pgn",
    ])
    .succeeded();
    desk.write(
        "people.pgn",
        std::fs::read_to_string(desk.path("people.pgn")).unwrap() + "1. e5 *",
    );
    let compared = desk.run(&[
        "calibrate",
        "--people",
        "people.pgn",
        "--compare",
        "--positions",
        "6",
        "--json",
    ]);
    assert_has(&compared.err, &["left out, 1 in all", "game 3"]);
    let bands = compared.json()["bands"].clone();
    assert!(
        bands.as_array().unwrap().len() == 1
            && bands[0]["from"] == 1300.0
            && (0.1..13.0).contains(&bands[0]["bits"]["model"].as_f64().unwrap())
            && bands[0]["bots"][0]["loss"].as_f64() > Some(0.0)
    );

    desk.write(
        "home/calibration.json",
        table.to_string().replace("1490", "1500"),
    );
    assert_has(
        desk.run(&["move", "maia"]).failure(),
        &["calibration.json is damaged"],
    );
}

/// If this fails, play has changed. When that is meant, put the new signature into the fixture.
#[test]
#[cfg_attr(
    not(all(maia, known_stockfish)),
    ignore = "needs the Maia networks, and a Stockfish that signatures.json knows"
)]
fn seeded_games_have_not_changed() {
    let desk = Desk::new();
    let players = "captain-entropy firebrand stockfish@1300 ailed-human sparring-partner maia@2000";
    arena(
        &desk,
        &format!(
            "{players} --neighbours 1 --games 1 --time 1+0 --openings none --seed 1 --pgn run.pgn"
        ),
    )
    .succeeded();
    let moves: Vec<u8> = games(&desk, "run.pgn")
        .iter()
        .flat_map(|game| game.history.fingerprint().to_le_bytes())
        .collect();
    let known: Value =
        serde_json::from_slice(&std::fs::read(fixture("signatures.json")).unwrap()).unwrap();
    assert_eq!(
        format!("{:016x}", Seed(0).derive(moves).0),
        known[env!("FOIBLE_TEST_STOCKFISH_NAME")]
    );
}
