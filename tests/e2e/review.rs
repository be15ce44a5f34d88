//! `foible review`, against real Stockfish.

use std::io::Write;

use foible::library::store::env_path;
use serde_json::{Value, json};

use crate::support::{Desk, assert_has, fixture};

pub(crate) const SCHOLAR: &str = "[White \"Scholar\"]\n[Black \"Novice\"]\n[BlackElo \"1100\"]\n\n\
    { A trap. } 1. e4 { my favourite [%eval 9.9] [%clk 0:03:00] } e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n\n";

fn review(desk: &Desk, pgn: impl AsRef<[u8]>, flags: &[&str]) -> crate::support::Run {
    desk.run(
        &[
            &["review", &desk.write("games.pgn", pgn), "--tier", "low"],
            flags,
        ]
        .concat(),
    )
}

fn moves(report: &Value, game: usize) -> &[Value] {
    report["games"][game]["moves"].as_array().unwrap()
}

fn sans(report: &Value, game: usize) -> String {
    moves(report, game)
        .iter()
        .map(|mv| mv["san"].as_str().unwrap())
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn hanging_mate_is_a_blunder_under_both_policies() {
    let desk = Desk::new();
    for (policy, grades) in [("v1", 4), ("gimmicks-v1", 7)] {
        let report = review(&desk, SCHOLAR, &["--json", "--policy", policy])
            .succeeded()
            .json();
        let ([blunder, mate], game) = (
            [5, 6].map(|ply| &moves(&report, 0)[ply]),
            &report["games"][0],
        );
        assert_eq!(
            [
                &report["policy"],
                &report["tier"],
                &blunder["grade"],
                &mate["grade"]
            ],
            [policy, "low", "blunder", "best"]
        );
        assert_eq!([&blunder["win_after"], &mate["win_after"]], [0.06, 100.0]);
        assert_eq!(
            [&blunder["eval"], &mate["eval"]],
            [&json!({ "mate": 1 }), &Value::Null]
        );
        assert_has(report["engine"].as_str().unwrap(), &["Stockfish"]);
        assert_eq!(game["black"]["grades"].as_object().unwrap().len(), grades);
        let figure = |side: &str, key: &str| game[side][key].as_f64().unwrap();
        assert!(figure("white", "accuracy") > figure("black", "accuracy") + 20.0);
        assert!(figure("black", "average_loss") > 300.0);
    }
}

#[test]
fn a_report_is_the_same_on_any_number_of_threads_and_its_grades_follow_from_its_figures() {
    let (desk, pgn) = (Desk::new(), std::fs::read(fixture("opera.pgn")).unwrap());
    let [one, many] = ["1", "5"].map(|threads| {
        review(
            &desk,
            &pgn,
            &["--json", "--policy", "v1", "--threads", threads],
        )
        .succeeded()
    });
    assert_eq!(one.out, many.out);
    let report = one.json();
    let chance = |mv: &Value, key: &str| mv[key].as_f64().unwrap();
    for pair in moves(&report, 0).windows(2) {
        let drop = chance(&pair[0], "win_before") - chance(&pair[0], "win_after");
        let grade = ["best", "inaccuracy", "mistake", "blunder"][[2.0, 8.0, 20.0]
            .iter()
            .filter(|&&step| drop > step - 1e-6)
            .count()];
        assert_eq!(pair[0]["grade"], grade);
        assert!(grade == "best" || pair[0]["best"] != pair[0]["uci"]);
        assert!(
            (chance(&pair[0], "win_after") + chance(&pair[1], "win_before") - 100.0).abs() < 1e-6
        );
    }
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn a_natural_slip_is_told_from_a_strange_one() {
    let desk = Desk::new();
    let report = review(
        &desk,
        "[WhiteElo \"900\"]\n1. e4 e5 2. Nf3 Nc6 3. Bc4 Nd4 4. Nxe5 Qg5 *\n\n1. e4 e5 2. Ba6 *",
        &["--json"],
    )
    .succeeded()
    .json();
    let [natural, strange] = [
        &moves(&report, 0)[6]["human"],
        &moves(&report, 1)[2]["human"],
    ];
    assert_eq!(
        [&natural["slip"], &strange["slip"]],
        ["natural", "strange"],
        "{natural}"
    );
    assert_eq!([&natural["rating"], &strange["rating"]], [900, 1500]);
    let text = review(&desk, SCHOLAR, &[]).succeeded().out;
    assert_has(
        &text,
        &[
            "Game 1: Scholar - Novice  1-0",
            "█",
            "3... Nf6??",
            "uncommon",
            "Policy v2, tier low, Stockfish",
        ],
    );
}

#[test]
fn without_maia_the_moves_are_still_graded() {
    let run = review(&Desk::new().without_maia(), SCHOLAR, &["--json"]).succeeded();
    assert_has(&run.err, &["foible setup maia"]);
    assert_eq!(
        (
            &moves(&run.json(), 0)[5]["human"],
            &moves(&run.json(), 0)[5]["grade"]
        ),
        (&Value::Null, &"blunder".into())
    );
}

#[test]
fn annotating_keeps_comments_and_clocks_and_can_be_repeated() {
    let desk = Desk::new();
    let once = review(&desk, SCHOLAR, &["--pgn", "-"]).succeeded().out;
    let flat = once.replace('\n', " ");
    assert_has(
        &flat,
        &[
            "[ReviewPolicy \"v2\"]",
            "{ A trap. } 1. e4",
            "[%clk 0:03:00] my favourite }",
            "Nf6 $4 { [%eval #1] Foible: blunder;",
            "( 3... ",
        ],
    );
    assert!(!once.contains("9.9"));
    assert_eq!(review(&desk, &once, &["--pgn", "-"]).succeeded().out, once);
    assert_has(
        review(&desk, SCHOLAR, &["--pgn", "games.pgn"]).failure(),
        &["is being read"],
    );
}

#[test]
#[cfg_attr(
    not(all(python, pgn_extract)),
    ignore = "needs python-chess and pgn-extract"
)]
fn other_programs_read_the_annotated_games() {
    let desk = Desk::new().with("PYTHONPATH", env_path("FOIBLE_TEST_PYTHON").unwrap());
    let awkward = "[White \"A \\\"B\\\" } \\\\\"]\n[FEN \"3k4/8/8/8/8/8/8/R3K3 b Q - 0 30\"]\n\n30... Ke7 31. Ra7+ Ke6 32. Ra6+ Kd5 33. Rd6+ *";
    let pgn = format!(
        "{SCHOLAR}{}{awkward}",
        std::fs::read_to_string(fixture("opera.pgn")).unwrap()
    );
    review(&desk, pgn, &["--pgn", "annotated.pgn"]).succeeded();

    let program = std::env::var("FOIBLE_TEST_PGN_EXTRACT").unwrap();
    let extracted = desk
        .tool(".", &[&program, "-s", "annotated.pgn"])
        .succeeded();
    assert_eq!(
        (
            extracted.err.as_str(),
            extracted.out.matches("[Event ").count()
        ),
        ("", 3)
    );
    let script = format!("{}/tests/python/annotated.py", env!("CARGO_MANIFEST_DIR"));
    let read = desk
        .tool(".", &[crate::support::PYTHON, &script, "annotated.pgn"])
        .succeeded();
    assert_eq!((read.out.as_str(), read.err.as_str()), ("7\n33\n6\n", ""));
}

#[test]
fn a_report_from_another_policy_or_engine_is_noticed_and_redone() {
    let desk = Desk::new();
    let fresh = review(&desk, SCHOLAR, &["--json", "--save", "fresh.json"])
        .succeeded()
        .out;
    let reopened = desk.run(&["review", "fresh.json", "--json"]).succeeded();
    assert_eq!(
        (reopened.out.as_str(), reopened.err.as_str()),
        (fresh.as_str(), "")
    );

    let mut old = review(&desk, SCHOLAR, &["--json", "--policy", "gimmicks-v1"]).json();
    old["engine"] = "Stockfish 11".into();
    desk.write_json("old.json", &old);
    assert_has(
        &desk
            .run(&["review", "old.json", "--policy", "v1"])
            .succeeded()
            .err,
        &["policy gimmicks-v1, not v1", "Stockfish 11, not", "--redo"],
    );
    desk.run(&["review", "old.json", "--redo", "--policy", "v2"])
        .succeeded();
    assert_eq!(
        std::fs::read_to_string(desk.path("old.json")).unwrap(),
        fresh
    );

    old["format"] = 3.into();
    assert_has(
        desk.run(&["review", &desk.write_json("new.json", &old)])
            .failure(),
        &["needs a newer Foible"],
    );
}

#[test]
fn castling_with_zeros_from_a_fen_is_reviewed() {
    let pgn = "[SetUp \"1\"] [FEN \"3k4/8/8/8/8/8/8/R3K3 w Q - 0 1\"]\n1. 0-0-0+ *";
    let report = review(&Desk::new(), pgn, &["--json"]).succeeded().json();
    assert_eq!(
        [&moves(&report, 0)[0]["uci"], &moves(&report, 0)[0]["san"]],
        ["e1c1", "O-O-O+"]
    );
}

#[test]
fn byte_order_marks_and_latin_1_keep_every_game_and_name() {
    let pgn = b"\xef\xbb\xbf[White \"A\"]\n1. e4 *\n\xef\xbb\xbf[White \"B\"]\n1. d4 *\n[White \"Gr\xfcn\"]\n1. c4 *";
    let report = review(&Desk::new(), pgn, &["--json"]).succeeded().json();
    assert_eq!(
        [0, 1, 2].map(|game| &report["games"][game]["white"]["name"]),
        ["A", "B", "Grün"]
    );
}

#[test]
fn a_bad_game_is_named_and_the_others_are_still_reviewed() {
    let pgn = "1. d4 d5 (1... Z0 2. e4) 2. c4 *\n\n1. d4 -- 2. e4 *\n\n[White \"A\"]\n[Black \"B\"]\n1. e4 e5 2. Ke3 *\n\n\
        [Variant \"Atomic\"]\n1. e4 *\n\n1. f4 *\n\n1. e5 e5 *";
    let run = review(&Desk::new(), pgn, &["--json"]);
    assert_has(
        run.failure(),
        &[
            "game 2: the null move \"--\" at move 1",
            "game 3 (A - B)",
            "Ke3",
            "game 4",
            "Atomic",
            "game 6",
        ],
    );
    let report = run.json();
    assert_eq!([sans(&report, 0), sans(&report, 1)], ["d4 d5 c4", "f4"]);
    assert_eq!(
        (
            &report["games"][1]["number"],
            report["errors"].as_array().unwrap().len()
        ),
        (&5.into(), 4)
    );
}

#[test]
fn pgn_as_people_have_it_reads_like_a_clean_file() {
    let (desk, clean) = (Desk::new(), "[White \"Grün\"]\n\n1. e4 e5 2. Qh5 *\n");
    let expected = review(&desk, clean, &["--json"]).succeeded().out;
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    gzip.write_all(clean.as_bytes()).unwrap();
    let untidy = "{ from the club } \r\nRound one\r\n[White \"Grün\"]\r\n\r\n1.e4! (1.d4 {quiet}) e5 $1 2.Qh5?! *";
    for bytes in [
        gzip.finish().unwrap(),
        clean.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        untidy.into(),
    ] {
        assert_eq!(review(&desk, bytes, &["--json"]).succeeded().out, expected);
    }
    assert_eq!(
        desk.run_with_input(&["review", "-", "--tier", "low", "--json"], clean)
            .out,
        expected
    );
}

#[test]
fn an_unknown_player_lists_the_commonest_names_and_an_empty_file_says_so() {
    let desk = Desk::new();
    let pgn = format!("{SCHOLAR}[White \"Novice\"]\n1. e4 *");
    assert_has(
        review(&desk, &pgn, &["--player", "Novize"]).failure(),
        &["did you mean \"Novice\"", "\"Novice\" (2), \"Scholar\" (1)"],
    );
    assert_eq!(
        review(&desk, &pgn, &["--player", "scholar", "--json"]).json()["games"]
            .as_array()
            .unwrap()
            .len(),
        1
    );
    assert_has(
        review(&desk, "", &["--save", "report.json"]).failure(),
        &["holds no game"],
    );
    assert!(!desk.path("report.json").exists());
}
