//! What a review teaches: theory, rare finds, people's choices, drills, and games from other sites.

use serde_json::{Value, json};

use crate::review::SCHOLAR;
use crate::support::{Desk, assert_has, fixture, response, serve};

fn opera() -> String {
    std::fs::read_to_string(fixture("opera.pgn")).unwrap()
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn theory_only_moves_and_rare_finds_are_marked_by_default_and_not_under_v1() {
    let desk = Desk::new();
    desk.write("opera.pgn", opera());
    let moves = |flags: &str| {
        desk.ask(&format!("review opera.pgn --tier low{flags}"))["games"][0]["moves"].take()
    };
    let (new, old) = (moves(""), moves(" --policy v1"));
    assert_eq!([3, 31].map(|ply| &new[ply]["grade"]), ["book", "forced"]);
    assert_eq!(
        [3, 31].map(|ply| &old[ply]["grade"]),
        ["inaccuracy", "best"]
    );
    let rare = |moves: &Value| {
        Vec::from_iter(
            moves
                .as_array()
                .unwrap()
                .iter()
                .filter_map(|mv| mv["rare"].as_f64()),
        )
    };
    assert!(rare(&old).is_empty() && (1..5).contains(&rare(&new).len()));
    assert!(rare(&new).iter().all(|&share| share <= 0.15));
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn a_mistake_is_charted_by_rating_and_many_games_are_summed_up() {
    let desk = Desk::new();
    desk.write("games.pgn", SCHOLAR.repeat(2));
    let blunder = desk.ask("review games.pgn --tier low")["games"][0]["moves"][5].take();
    let (human, chart) = (&blunder["human"], &blunder["human"]["chart"]);
    let share = |mv: usize, rating: u64| {
        let place = chart["ratings"]
            .as_array()
            .unwrap()
            .iter()
            .position(|it| *it == rating);
        chart["moves"][mv]["shares"][place.unwrap()]
            .as_f64()
            .unwrap()
    };
    let from = human["found_from"].as_u64().unwrap();
    assert!(share(1, from) > 0.5 && share(1, from - 100) <= 0.5);
    assert!(share(0, 700) > 5.0 * share(0, 2000));
    assert_eq!(
        (human["played"].as_f64(), &blunder["motif"]),
        (Some(share(0, 1100)), &json!("allowed mate"))
    );

    let run = desk.run(&[
        "review",
        "games.pgn",
        "--tier",
        "low",
        "--charts",
        "--player",
        "novice",
    ]);
    let parts = [
        "Nf6 (played)",
        "Where the points go: Novice",
        "by phase",
        "  allowed mate",
        "loses 10 to 20",
    ];
    assert_has(&run.succeeded().out, &parts);
}

#[test]
fn the_answer_to_a_drill_keeps_what_the_review_promised_and_given_moves_are_no_drills() {
    let desk = Desk::new();
    desk.write(
        "legal.pgn",
        "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0",
    );
    let moves = desk.ask("review legal.pgn --tier low")["games"][0]["moves"].take();
    let mut errors = moves
        .as_array()
        .unwrap()
        .iter()
        .filter(|mv| mv["grade"] == "mistake" || mv["grade"] == "blunder");
    let first = errors.next().unwrap();
    let typed = format!("{}\nquit\n", first["best"].as_str().unwrap());
    let run = desk
        .run_with_input(&["drill", "legal.pgn", "--tier", "low"], &typed)
        .succeeded();
    assert_has(
        &run.out,
        &[&format!(
            "keeps {:.0}%",
            first["win_before"].as_f64().unwrap()
        )],
    );

    desk.run_with_input(
        &["play", "stockfish", "--moves", "e4 e5 Ba6 bxa6"],
        "Nf3\nresign\n",
    )
    .succeeded();
    assert_has(
        &desk
            .run(&["drill", "last", "--tier", "low"])
            .succeeded()
            .out,
        &["no mistake to practise"],
    );
}

#[test]
fn a_mistake_is_tried_again_and_played_out() {
    let desk = Desk::new();
    desk.write("games.pgn", SCHOLAR.repeat(3));
    let typed = "Ke3\na6\nshow\nnext\nQe7\nplay nobody\nplay stockfish\nresign\nquit\n";
    let run = desk
        .run_with_input(&["drill", "games.pgn", "--tier", "low"], typed)
        .succeeded();
    assert_has(
        &run.out,
        &[
            "Black played 3... Nf6??",
            "No: 3... a6?? leaves 0%",
            "Better was",
            "Yes: 3... Qe7",
            "Stockfish plays 4.",
            "You solved 1 of 3 positions",
        ],
    );
    assert_has(&run.err, &["no bot \"nobody\""]);
    let clean = desk.run(&["drill", "games.pgn", "--tier", "low", "--player", "Scholar"]);
    assert_has(
        &clean.succeeded().out,
        &["no mistake to practise in 3 games"],
    );
}

/// The paths and keys are those of each site's published API.
fn mock_sites() -> String {
    serve(|path| {
        let dated = |day: u32| format!("[Event \"Live\"]\n[Date \"2026.03.{day:02}\"]\n{SCHOLAR}");
        let month = "https://api.chess.com/pub/player/novice/games/2026/03";
        let games =
            json!({ "games": [{ "url": "https://www.chess.com/game/live/77", "pgn": dated(7) }] });
        let body = match path.split_once('?').unwrap_or((path, "")) {
            ("/api/games/user/novice", query) if query.starts_with("max=2&") => {
                dated(2) + &dated(1)
            }
            ("/api/games/user/busy", _) => return response("429 Too Many Requests", 0, b""),
            ("/game/export/q7ZvsdUF", _) => dated(5),
            ("/pub/player/novice/games/archives", _) => json!({ "archives": [month] }).to_string(),
            ("/pub/player/novice/games/2026/03", _) => games.to_string(),
            ("/pub/player/novice/games/2026/03/pgn", _) => dated(7) + &dated(9) + &dated(8),
            _ => return response("404 Not Found", 0, b""),
        };
        response("200 OK", body.len(), body.as_bytes())
    })
}

#[test]
fn games_come_by_user_name_or_by_link() {
    let url = mock_sites();
    let desk = Desk::new()
        .with("FOIBLE_LICHESS_URL", &url)
        .with("FOIBLE_CHESSCOM_URL", &url);
    for (source, days) in [
        ("lichess:novice --games 2", "02 01"),
        ("https://lichess.org/q7ZvsdUF/black", "05"),
        ("chess.com:Novice --games 2", "09 08"),
        ("https://www.chess.com/game/live/77 --player Novice", "07"),
    ] {
        let report = desk.ask(&format!("review {source} --tier low"));
        let games = report["games"].as_array().unwrap().iter();
        let found: Vec<_> = games
            .map(|game| &game["tags"]["Date"].as_str().unwrap()[8..])
            .collect();
        assert_eq!(found.join(" "), days, "{source}");
    }
    for (source, cause) in [
        ("lichess:nobody", "Lichess has no"),
        ("lichess:busy", "too many requests"),
        ("lichess:../x", "user name"),
        ("https://lichess.org/aaaaaaaa", "no such game"),
        ("https://www.chess.com/game/live/77", "give a user name"),
        (
            "https://www.chess.com/game/live/78?username=novice",
            "not in the player's latest",
        ),
    ] {
        assert_has(desk.run(&["review", source]).failure(), &[cause]);
    }
}
