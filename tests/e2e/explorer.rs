//! The Lichess explorer, against a local mock.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use foible::Host;
use foible::bot::{Clocks, Database, NoticeKind, Player, Query, Request};
use foible::library::explorer::{Explorer, ExplorerError};
use foible::library::store::Settings;
use foible::library::time::Timekeeper;
use rand::prelude::*;
use serde_json::{Value, json};

use crate::support::{
    Desk, Gui, assert_has, bot, decide, game, random_game, response, serve_requests, spelt,
};

type Log = Arc<Mutex<Vec<String>>>;

/// Knows 1. a3 and 1. h3, and castling in the Italian Game.
fn knowledge(request: &str) -> Vec<u8> {
    let tally = |uci: &str, games: u64| json!({ "uci": uci, "san": "", "white": games, "draws": 0, "black": games });
    let moves = match request {
        _ if request.contains("8%2F8%2F8%2F8%2FPPPPPPPP") => {
            json!([tally("a2a3", 6_000_000_000), tally("h2h3", 2_000_000_000)])
        }
        _ if request.contains("2b1p3%2F2B1P3") => json!([tally("e1h1", 9), tally("e1e8", 99)]),
        _ => json!([]),
    };
    let body =
        json!({ "white": 0, "draws": 0, "black": 0, "opening": null, "moves": moves }).to_string();
    response("200 OK", body.len(), body.as_bytes())
}

fn mock(respond: impl Fn(&str) -> Vec<u8> + Send + 'static) -> (String, Log) {
    let log = Log::default();
    let seen = Arc::clone(&log);
    let url = serve_requests(move |request| {
        seen.lock().unwrap().push(request.to_owned());
        respond(request)
    });
    (url, log)
}

fn explorer_bot(book: Value) -> Value {
    bot(json!({ "search": { "depth": 1 }, "openings": { "books": [book] } }))
}

fn player_at(desk: &Desk, url: &str, time: &Timekeeper, book: Value) -> Player {
    let home = desk.host().home.clone();
    let explorer = Explorer::new(
        url.to_owned(),
        Some("lip_secret".to_owned()),
        &home,
        time.clone(),
    );
    let engines = foible::library::discovery::find_engines(&home, &Settings::default());
    desk.player(
        &Host::new(home, engines, explorer).unwrap(),
        &explorer_bot(book),
        1,
    )
}

#[test]
fn it_asks_with_the_token_band_and_years_and_only_once() {
    let (url, log) = mock(knowledge);
    let desk = Desk::new().with("FOIBLE_EXPLORER_URL", url);
    desk.run_with_input(&["setup", "lichess-token"], "lip_secret\n")
        .succeeded();
    let community = desk.write_json(
        "a.json",
        &explorer_bot(json!({ "use": "lichess", "rating": 1850, "modern": true })),
    );
    let masters = desk.write_json(
        "b.json",
        &explorer_bot(json!({ "use": "masters", "pick": "main-line" })),
    );
    for _ in 0..2 {
        let run = desk.run(&["move", &community, "--json"]).succeeded();
        assert_eq!(crate::support::chance_of(&run.json(), "a3"), 0.75);
        assert!(!format!("{}{}", run.out, run.err).contains("lip_secret"));
    }
    assert_eq!(
        desk.run(&[
            "move",
            &masters,
            "--moves",
            "e4 e5 Nf3 Nc6 Bc4 Bc5",
            "--json"
        ])
        .json()["move"],
        "e1g1"
    );

    let log = log.lock().unwrap();
    assert_eq!(log.len(), 2, "the second run reads the cache");
    assert_has(
        &log[0],
        &[
            "GET /lichess?",
            "ratings=1800",
            "since=2010-01",
            "Bearer lip_secret",
        ],
    );
    assert!(log[1].starts_with("GET /masters?") && !log[1].contains("since"));
}

#[tokio::test]
async fn the_first_miss_hands_over_to_the_source_for_good() {
    let ((url, log), desk) = (mock(knowledge), Desk::new());
    let mut player = player_at(
        &desk,
        &url,
        &Timekeeper::hurried(),
        json!({ "use": "masters", "pick": "main-line" }),
    );
    assert_eq!(spelt(&decide(&mut player, &game("")).await), "a2a3");
    for moves in ["e4 e5", "e4 e5 Nf3 Nc6 Bc4 Bc5"] {
        let decision = decide(&mut player, &game(moves)).await;
        assert!(decision.exemption.is_none() && decision.notices.is_empty());
    }
    assert_eq!(log.lock().unwrap().len(), 2);
}

#[test]
fn each_failure_gives_one_notice_and_the_offline_book_takes_over() {
    let oversized: &'static str = " ".repeat((1 << 20) + 1).leak();
    for (status, body, token, notice, requests) in [
        ("401 Unauthorized", "", "lip_secret", "refused the token", 1),
        ("429 Too Many Requests", "", "lip_secret", "rate limit", 1),
        (
            "503 Service Unavailable",
            "",
            "lip_secret",
            "it answered 503",
            1,
        ),
        ("200 OK", "<html>", "lip_secret", "cannot be read", 1),
        ("200 OK", oversized, "lip_secret", "larger than 1 MiB", 1),
        ("200 OK", "", "", "needs a token", 0),
    ] {
        let (url, log) = mock(move |_| response(status, body.len(), body.as_bytes()));
        let desk = Desk::new()
            .with("FOIBLE_EXPLORER_URL", url)
            .with("FOIBLE_LICHESS_TOKEN", token);
        let file = desk.write_json(
            "bot.json",
            &explorer_bot(json!({ "use": "masters", "pick": "main-line" })),
        );
        let mut gui = Gui::launch(&desk, &["uci", &file]);
        let games = ["", "e2e4 e7e5", "a2a3 h7h6"];
        let lines =
            games.map(|moves| gui.ask(&format!("position startpos moves {moves}\ngo"), "bestmove"));
        assert_eq!(
            [lines[0].last().unwrap(), lines[1].last().unwrap()],
            ["bestmove e2e4", "bestmove g1f3"]
        );
        assert_ne!(lines[2].last().unwrap(), "bestmove 0000");
        let told: Vec<String> = lines
            .concat()
            .into_iter()
            .filter(|line| line.contains("explorer"))
            .collect();
        assert!(told.len() == 1 && told[0].contains(notice), "{told:?}");
        assert_eq!(log.lock().unwrap().len(), requests, "{status}");
    }
}

#[tokio::test]
async fn after_429_nothing_is_asked_for_a_minute_even_by_a_new_process() {
    let ((url, log), desk) = (
        mock(|_| response("429 Too Many Requests", 0, b"")),
        Desk::new(),
    );
    let time = Timekeeper::simulated(Duration::from_secs(1000));
    let mut asked = Vec::new();
    for wait in [0, 1, 58, 2] {
        time.advance(Duration::from_secs(wait));
        decide(
            &mut player_at(&desk, &url, &time, json!({ "use": "masters" })),
            &game(""),
        )
        .await;
        asked.push(log.lock().unwrap().len());
    }
    assert_eq!(asked, [1, 1, 1, 2]);
}

#[tokio::test]
async fn it_keeps_under_the_rate_limit_by_itself() {
    let ((url, log), desk) = (mock(knowledge), Desk::new());
    let mut player = player_at(
        &desk,
        &url,
        &Timekeeper::simulated(Duration::ZERO),
        json!({ "use": "masters" }),
    );
    for seed in 0..60 {
        let start = random_game(&mut SmallRng::seed_from_u64(seed), 12).fen();
        decide(&mut player, &crate::support::fen(&start)).await;
    }
    assert_eq!(log.lock().unwrap().len(), 20);
}

#[tokio::test]
async fn a_bot_on_the_clock_moves_while_the_explorer_is_still_silent() {
    let (release, held) = std::sync::mpsc::channel::<()>();
    let (url, _) = mock(move |request| held.recv().map_or(Vec::new(), |()| knowledge(request)));
    let desk = Desk::new();
    let mut player = player_at(
        &desk,
        &url,
        &Timekeeper::hurried(),
        json!({ "use": "masters", "pick": "main-line" }),
    );
    let request = Request {
        clocks: Clocks {
            own: Some(10.0),
            ..Clocks::default()
        },
        ..Request::default()
    };
    let decision = player.choose(&game(""), &request).await.unwrap();
    assert_eq!(
        (spelt(&decision).as_str(), decision.notices[0].kind),
        ("e2e4", NoticeKind::Book)
    );

    // The late answer is not wasted: it serves the next game.
    release.send(()).unwrap();
    assert_eq!(spelt(&decide(&mut player, &game("")).await), "a2a3");
}

#[test]
fn nothing_is_asked_past_move_25() {
    let (url, log) = mock(knowledge);
    let desk = Desk::new()
        .with("FOIBLE_EXPLORER_URL", url)
        .with("FOIBLE_LICHESS_TOKEN", "lip_secret");
    desk.write_json(
        "bot.json",
        &bot(json!({ "openings": { "depth": 100, "books": [{ "use": "masters" }] } })),
    );
    for (number, requests) in [(26, 0), (25, 1)] {
        desk.run(&[
            "move",
            "bot.json",
            "--fen",
            &format!("4k3/8/8/8/8/8/P7/4K3 w - - 0 {number}"),
        ])
        .succeeded();
        assert_eq!(log.lock().unwrap().len(), requests);
    }
}

#[tokio::test]
async fn a_request_is_given_up_however_patient_the_asker() {
    let (_release, held) = std::sync::mpsc::channel::<()>();
    let (url, _) = mock(move |request| held.recv().map_or(Vec::new(), |()| knowledge(request)));
    let (desk, start) = (Desk::new(), game(""));
    let explorer = Explorer::new(
        url,
        Some("lip_secret".to_owned()),
        &desk.host().home,
        Timekeeper::real(),
    );
    let query = Query {
        database: Database::Masters,
        modern: false,
    };
    let asking = explorer.moves(&query, start.position(), Duration::from_secs(3600));
    let answer = tokio::time::timeout(Duration::from_secs(300), asking)
        .await
        .expect("it never gave up");
    assert_eq!(answer.err(), Some(ExplorerError::Slow));
}
