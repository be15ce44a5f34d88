//! Games and positions as other programs and people really write them.

use std::io::{Cursor, Write};

use serde_json::{Value, json};

use crate::support::{Desk, Gui, Site, assert_has, bot, fixture};

const LEFTOVER_RIGHTS: &str = "4k3/8/8/8/8/8/4P3/4K2R w KQkq e6 0 1";

fn input(name: &str) -> Vec<u8> {
    std::fs::read(fixture("inputs").join(name)).unwrap()
}

/// Each game's review, and all of them as annotated PGN.
fn review(desk: &Desk, content: &[u8]) -> (Vec<Value>, String) {
    desk.write("games", content);
    let report = desk.ask("review games --tier low --pgn annotated.pgn");
    (
        report["games"].as_array().unwrap().clone(),
        desk.read("annotated.pgn"),
    )
}

fn moves(game: &Value) -> String {
    game["moves"]
        .as_array()
        .unwrap()
        .iter()
        .map(|mv| mv["san"].as_str().unwrap())
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn each_ordinary_file_gives_its_game() {
    let desk = Desk::new();
    for (name, expected) in [
        ("leftover-castling.pgn", "O-O Ke7 e4"),
        ("odds.pgn", "e4 e5 Nf3 Nc6"),
        ("chess960.pgn", "c4 c5 Ne3 Ne6 Nf3 Nf6 Qc2 Qc7 O-O-O O-O-O"),
        (
            "german-letters.pgn",
            "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 Qe2",
        ),
        ("long-algebraic.pgn", "e4 e5 Nf3 Nc6 d4 exd4 Nxd4"),
        ("double-forfeit.pgn", "e4 e5 Nf3 Nc6 Bc4 Bc5"),
    ] {
        let (games, annotated) = review(&desk, &input(name));
        assert_eq!(
            games.iter().map(moves).collect::<Vec<_>>(),
            [expected],
            "{name}"
        );
        assert_eq!(
            moves(&review(&desk, annotated.as_bytes()).0[0]),
            expected,
            "{name}, annotated"
        );
    }
}

#[test]
fn results_clocks_and_names_are_read_as_they_are_meant() {
    let desk = Desk::new();
    let (games, _) = review(&desk, &input("result-spellings.pgn"));
    assert_eq!(
        games
            .iter()
            .map(|game| &game["tags"]["Result"])
            .collect::<Vec<_>>(),
        ["1-0", "1/2-1/2", "1/2-1/2"]
    );
    assert_has(
        &review(&desk, &input("hours-and-minutes.pgn")).1,
        &["[%clk 2:30:00]", "[%clk 2:25:00]"],
    );

    let (games, _) =
        review(&desk, b"[White \"\xd2\xe0\xeb\xfc\"]\n[Black \"\xc1\xee\xf2\xe2\xe8\xed\xed\xe8\xea\"]\n\n1. e4 *");
    assert_eq!(
        [&games[0]["white"]["name"], &games[0]["black"]["name"]],
        ["Таль", "Ботвинник"]
    );
}

#[test]
fn a_monthly_archive_gives_its_games() {
    let desk = Desk::new();
    let (games, _) = review(&desk, &input("monthly-archive.json"));
    assert_eq!(
        games.iter().map(moves).collect::<Vec<_>>(),
        ["e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#", "e4 f6 d4 g5 Qh5#"]
    );
    assert_eq!(desk.ask("book games -o archive.bin")["games"], 2);
}

#[test]
fn chess960_castles_by_its_own_rules_in_a_review_and_other_variants_are_named() {
    let desk = Desk::new();
    // Only castling mates, and in standard chess nobody castles from there.
    let game =
        "[Variant \"Chess960\"]\n[FEN \"2rkr3/2p1p3/8/8/8/8/8/RK6 w A - 0 1\"]\n\n1. O-O-O# 1-0";
    desk.write("mate.pgn", game);
    let report = desk.ask("review mate.pgn --tier low --save report.json");
    assert_eq!(
        [
            &report["games"][0]["moves"][0]["uci"],
            &report["games"][0]["moves"][0]["best"]
        ],
        ["b1a1"; 2]
    );
    assert_eq!(desk.ask("review report.json")["games"], report["games"]);

    desk.write("atomic.pgn", game.replace("Chess960", "Atomic"));
    assert_has(
        desk.run(&["review", "atomic.pgn"]).failure(),
        &["the variant \"Atomic\" is not supported"],
    );
}

#[test]
fn impossible_rights_are_dropped_wherever_a_fen_is_given() {
    let desk = Desk::new();
    let trace = desk
        .run(&["move", "stockfish", "--fen", LEFTOVER_RIGHTS, "--json"])
        .succeeded()
        .json();
    assert_has(&trace["candidates"].to_string(), &["\"O-O\""]);
    let mut gui = Gui::launch(&desk, &["uci", "stockfish"]);
    assert_eq!(
        gui.best_move(&format!(
            "position fen {LEFTOVER_RIGHTS}\ngo searchmoves e1g1"
        )),
        "e1g1"
    );
}

#[test]
fn the_web_app_drops_them_too() {
    let desk = Desk::new();
    let position =
        Site::open(&desk, &[]).ask("POST /api/position", json!({ "fen": LEFTOVER_RIGHTS }));
    assert_eq!(
        position["plies"][0]["fen"],
        "4k3/8/8/8/8/8/4P3/4K2R w K - 0 1"
    );
}

fn packed(name: &str, plain: &[u8]) -> [(String, Vec<u8>); 4] {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    let mut bzip2 = bzip2::write::BzEncoder::new(Vec::new(), Default::default());
    gzip.write_all(plain)
        .and_then(|()| bzip2.write_all(plain))
        .unwrap();
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (entry, content) in [
        ("README.txt", &b"1. Unpack this."[..]),
        (name, plain),
        ("__MACOSX/._games.pgn", b"\0\x05"),
    ] {
        zip.start_file(entry, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(content).unwrap();
    }
    // As pzstd writes it, with a skippable frame first.
    let zstd = [
        &b"\x50\x2a\x4d\x18\x04\0\0\0size"[..],
        &zstd::encode_all(plain, 0).unwrap(),
    ]
    .concat();
    [
        ("gz", gzip.finish().unwrap()),
        ("bz2", bzip2.finish().unwrap()),
        ("zst", zstd),
        ("zip", zip.finish().unwrap().into_inner()),
    ]
    .map(|(extension, bytes)| (format!("{name}.{extension}"), bytes))
}

/// The starts of a short match.
fn starts(desk: &Desk, openings: &str) -> Vec<String> {
    desk.write_json(
        "quick.json",
        &bot(json!({ "rating": 2200, "search": { "depth": 1 } })),
    );
    desk.ask(&format!(
        "arena quick.json quick.json --games 3 --seed 1 --openings {openings} --pgn {openings}.out"
    ));
    desk.read(&format!("{openings}.out"))
        .lines()
        .filter(|line| line.starts_with("[FEN"))
        .map(str::to_owned)
        .collect()
}

#[test]
fn an_epd_file_keeps_its_counters_plain_or_packed() {
    let desk = Desk::new();
    desk.write("openings.epd", input("openings.epd"));
    let plain = starts(&desk, "openings.epd");
    assert!(
        plain[0].ends_with("RNBQKBNR w KQkq - 0 1\"]") && plain[2].ends_with("w KQkq - 4 4\"]"),
        "{plain:?}"
    );
    for (name, bytes) in packed("openings.epd", &input("openings.epd")) {
        desk.write(&name, bytes);
        assert_eq!(starts(&desk, &name), plain, "{name}");
    }
}

#[test]
fn packed_games_read_as_the_plain_ones_and_a_cut_file_is_named() {
    let (desk, plain) = (Desk::new(), input("result-spellings.pgn"));
    let expected = review(&desk, &plain);
    for (name, bytes) in packed("games.pgn", &plain) {
        assert_eq!(review(&desk, &bytes), expected, "{name}");
        desk.write(&name, &bytes);
        desk.write_json(
            "bot.json",
            &bot(json!({ "openings": { "books": [{ "use": name }] } })),
        );
        assert_eq!(desk.ask("move bot.json --moves d4")["san"], "d5", "{name}");
        desk.write(&name, &bytes[..bytes.len() - 9]);
        assert_has(
            desk.run(&["review", &name, "--tier", "low"]).failure(),
            &["read"],
        );
    }
}

#[test]
fn openings_past_their_limit_are_refused_for_their_size_before_any_is_played_out() {
    let desk = Desk::new();
    let text = ["1. e5 *\n", &"1. e4 *\n".repeat(8 << 20)].concat();
    desk.write(
        "openings.zst",
        zstd::encode_all(text.as_bytes(), 1).unwrap(),
    );
    assert_has(
        desk.run(&[
            "arena",
            "stockfish",
            "stockfish",
            "--openings",
            "openings.zst",
        ])
        .failure(),
        &["limit of 64 MiB"],
    );
}

#[test]
fn a_review_keeps_the_games_own_variations_and_a_second_one_adds_nothing() {
    let desk = Desk::new();
    let game = "[Annotator \"A club\"]\n\n1. e4! e5 (1... c5 { sharper } 2. Nf3 (2. c3)) 2. Qh5 Nc6 3. Bc4 Nf6 (3... g6) 4. Qxf7# 1-0";
    let (_, annotated) = review(&desk, game.as_bytes());
    let own = [
        "A club, Foible",
        "1. e4 $1",
        "( 1... c5 { sharper } 2. Nf3 ( 2. c3 ) )",
        "( 3... g6 ) ( 3... ",
        "Nf6 $4",
    ];
    assert_has(&annotated.replace('\n', " "), &own);
    assert_eq!(review(&desk, annotated.as_bytes()).1, annotated);
}

#[test]
fn a_bot_file_as_people_type_it_gives_the_same_bot() {
    let desk = Desk::new();
    let clean = r#"{ "format": 1, "name": "007 Bond", "rating": 1500, "floor": "recommended", "game": { "time": "5" },
        "source": { "use": "stockfish", "calibrate": true },
        "pipeline": [{ "use": "temperature", "with": { "temperature": 2.5 }, "when": { "phase": ["endgame"] } }] }"#;
    let typed = [
        (": 1,", ": \"1\","),
        ("007 Bond", "007\\tBond"),
        ("1500", "\" 1500\""),
        ("recommended", "Recommended"),
        ("stockfish", "Stockfish"),
        ("true", "\"True\""),
        ("\"use\": \"temperature", "\"use\": \"Temperature "),
        ("2.5", "\"2.5\""),
        ("endgame", " ENDGAME"),
    ]
    .into_iter()
    .fold(clean.to_owned(), |text, (exact, typed)| {
        text.replace(exact, typed)
    });
    desk.write("clean.json", clean);
    desk.write("typed.json", format!("```json\n{typed}\n```\n"));
    assert_eq!(desk.ask("bots typed.json"), desk.ask("bots clean.json"));
}
