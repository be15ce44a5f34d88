//! Study, lessons, the learning loop and `fit`.

use serde_json::{Value, json};

use crate::review::SCHOLAR;
use crate::support::{Desk, assert_has, bot, chance_of, fixture};

const BEFORE_THE_BLUNDER: &str = "e4 e5 Qh5 Nc6 Bc4";

/// It plays any move now and then, so that it has every error to unlearn.
fn novice(desk: &Desk) -> String {
    let pipeline =
        json!([{ "use": "prefer-knight", "strength": 2 }, { "use": "attacker", "strength": 0 }]);
    desk.write_json(
        "novice.json",
        &bot(json!({ "name": "Novice", "rating": 200, "budget": 300, "pipeline": pipeline })),
    )
}

fn trace(desk: &Desk) -> Value {
    desk.run(&[
        "move",
        "novice.json",
        "--moves",
        BEFORE_THE_BLUNDER,
        "--seed",
        "1",
        "--json",
    ])
    .succeeded()
    .json()
}

#[test]
fn a_studied_error_is_avoided_until_it_is_forgotten_and_the_file_stays_as_it_was() {
    let desk = Desk::new();
    let (file, games) = (novice(&desk), desk.write("games.pgn", SCHOLAR));
    let (written, before) = (std::fs::read(&file).unwrap(), trace(&desk));
    assert!(chance_of(&before, "Nf6") > 0.0);

    let study = || {
        desk.run(&["study", &file, &games, "--json"])
            .succeeded()
            .json()
    };
    let found = study();
    assert_eq!(
        [&found["errors"][0]["error"], &found["errors"][0]["move"]],
        ["g8f6", "3... Nf6"]
    );
    assert_eq!(
        [&found["new"], &study()["new"], &study()["lessons"]],
        [1, 0, 1]
    );

    let (after, correction) = (
        trace(&desk),
        found["errors"][0]["correction_san"].as_str().unwrap(),
    );
    assert_eq!(
        (chance_of(&after, "Nf6"), &after["avoided"][0]["lesson"]),
        (0.0, &1.into())
    );
    assert!(chance_of(&after, correction) > chance_of(&before, correction));
    // The correction is no knight move, and a trait that is off stays off.
    assert!(
        after["steps"][0]["strength"].as_f64().unwrap() < 2.0
            && after["steps"][1]["strength"] == 0.0
    );
    assert_has(
        &desk
            .run(&["move", &file, "--moves", BEFORE_THE_BLUNDER])
            .out,
        &["Lesson 1: Nf6 is an error"],
    );
    assert_has(
        &desk.run(&["lessons", &file]).out,
        &["3... Nf6", "1 lesson.", "prefer-knight -"],
    );

    assert_has(
        desk.run(&["lessons", &file, "--forget", "1,2"]).failure(),
        &["no lesson \"2\""],
    );
    assert_eq!(trace(&desk), after);
    desk.run(&["lessons", &file, "--forget", "1"]).succeeded();
    assert_eq!(
        (trace(&desk), std::fs::read(&file).unwrap()),
        (before, written)
    );
}

#[test]
fn a_lesson_cannot_take_a_bot_past_its_floor_and_a_damaged_file_is_kept_aside() {
    let desk = Desk::new();
    desk.write_json(
        "home/bots/novice.json",
        &bot(json!({ "rating": 200, "floor": 100 })),
    );
    let fen = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2";
    let lesson =
        json!({ "number": 1, "fen": fen, "error": "g1f3", "correction": "f1a6", "drop": 9 });
    desk.write_json(
        "home/lessons/novice.json",
        &json!({ "format": 1, "last_number": 1, "shifts": {}, "lessons": [lesson] }),
    );
    let trace = desk
        .run(&["move", "novice", "--moves", "e4 e5", "--json"])
        .succeeded()
        .json();
    assert_eq!(
        [chance_of(&trace, "Nf3"), chance_of(&trace, "Ba6")],
        [0.0, 0.0]
    );

    desk.write("home/lessons/novice.json", "{ \"format\": 1, \"less");
    assert_has(
        &desk.run(&["move", "novice"]).succeeded().err,
        &["is damaged", "novice.damaged-1"],
    );
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn study_is_best_in_a_neutral_mood() {
    let desk = Desk::new();
    desk.run(&[
        "arena",
        "maia@900",
        "maia@900",
        "--games",
        "3",
        "--seed",
        "5",
        "--pgn",
        "games.pgn",
    ])
    .succeeded();
    let found = |psyche: &str| -> Vec<(Value, Value)> {
        let report = desk
            .run(&[
                "study",
                "maia",
                "games.pgn",
                "--psyche",
                psyche,
                "--seed",
                "1",
                "--json",
            ])
            .succeeded()
            .json();
        desk.run(&["lessons", "maia", "--forget", "all"])
            .succeeded();
        report["errors"]
            .as_array()
            .unwrap()
            .iter()
            .map(|error| (error["fen"].clone(), error["correction"].clone()))
            .collect()
    };
    let (neutral, stressed, cocky) = (found("0"), found("-100"), found("100"));
    let shared =
        |other: &[(Value, Value)]| other.iter().filter(|error| neutral.contains(error)).count();
    assert!(
        10 * shared(&stressed).max(shared(&cocky)) < 8 * neutral.len(),
        "{}",
        neutral.len()
    );
    assert!(
        stressed.len() > neutral.len(),
        "stress sees errors that are none"
    );
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn the_loop_keeps_each_rounds_lessons_and_games_from_before_still_replay() {
    let desk = Desk::new();
    desk.run(&[
        "arena",
        "firebrand",
        "maia",
        "--games",
        "1",
        "--seed",
        "1",
        "--pgn",
        "before.pgn",
    ])
    .succeeded();
    let report = desk
        .run(&[
            "learn",
            "firebrand",
            "--rounds",
            "2",
            "--games",
            "2",
            "--seed",
            "1",
            "--json",
        ])
        .succeeded()
        .json();
    let new = [0, 1].map(|round| report["rounds"][round]["new"].as_u64().unwrap());
    assert!(
        new[0] > 0
            && report["lessons"] == new[0] + new[1]
            && report["rounds"][1]["shifts"]["attacker"].is_f64(),
        "{report}"
    );
    desk.run(&["games", "before.pgn", "--replay"]).succeeded();
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn fit_finds_a_plain_habit_with_the_rating_the_pace_and_the_first_move() {
    let desk = Desk::new();
    let original = json!({
        "format": 1, "extends": "maia", "name": "Rook Lifter", "rating": 1400,
        "signals": [{ "use": "hustle", "strength": 3 }],
        "pipeline": [{ "use": "prefer-rook", "strength": 4, "before": "finishing" }],
        "openings": { "white": { "repertoire": [{ "moves": "b3" }] }, "books": [] },
    });
    let arena = [
        "--games",
        "15",
        "--seed",
        "1",
        "--time",
        "10+0",
        "--openings",
        "none",
        "--pgn",
        "games.pgn",
    ];
    desk.run(
        &[
            &[
                "arena",
                &desk.write_json("original.json", &original),
                "maia@1400",
            ],
            &arena[..],
        ]
        .concat(),
    )
    .succeeded();
    desk.write("rook-lifter.json", "precious");

    let run = desk
        .run(&["fit", "games.pgn", "--player", "rook lifter", "--json"])
        .succeeded();
    let fit = run.json();
    assert_has(&run.err, &["too few games"]);
    assert_eq!(
        [
            &fit["traits"][0]["use"],
            &fit["written"],
            &fit["bot"]["game"]["time"]
        ],
        ["prefer-rook", "rook-lifter-2.json", "10+0"]
    );
    assert!(
        (fit["traits"][0]["strength"].as_f64().unwrap() - 4.0).abs() < 1.0
            && fit["rating"] == 1400.0,
        "{fit}"
    );
    assert!(
        (fit["pace"]["factor"].as_f64().unwrap() - 0.55).abs() < 0.12,
        "{fit}"
    );
    assert!(
        fit["held_out"]["games"] == 3 && fit["held_out"]["gain"].as_f64().unwrap() > 0.1,
        "{fit}"
    );
    assert_eq!(
        desk.run(&["move", "rook-lifter-2.json", "--json"])
            .succeeded()
            .json()["san"],
        "b3"
    );
    assert_eq!(
        std::fs::read_to_string(desk.path("rook-lifter.json")).unwrap(),
        "precious"
    );

    let plain = desk
        .run(&[
            "fit",
            "games.pgn",
            "--player",
            "Maia 1400",
            "--max-games",
            "10",
        ])
        .succeeded();
    assert_has(&plain.out, &["No gain is shown"]);
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn one_game_without_tags_gives_an_untested_bot_and_a_stranger_gives_the_names() {
    let (desk, games) = (Desk::new(), fixture("opera.pgn"));
    let fit = |player: &str| desk.run(&["fit", games.to_str().unwrap(), "--player", player]);
    assert_has(
        &fit("Morphy, Paul").succeeded().out,
        &["a rough guess", "the fit is untested", "morphy-paul.json"],
    );
    desk.run(&["check", "morphy-paul.json"]).succeeded();
    assert_has(
        fit("Nobody").failure(),
        &["no game by \"Nobody\"", "\"Morphy, Paul\" (1)"],
    );
    assert_has(
        desk.run(&["study", "maia", games.to_str().unwrap()])
            .failure(),
        &["no game by \"Maia\"", "Morphy"],
    );
}
