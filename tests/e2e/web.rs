//! `foible serve`: its routes over a real socket, and the app in a real browser.

use serde_json::{Value, json};

use crate::support::{Desk, Site, assert_has, bot, fixture, rogue};

const TOKEN: &str = "a-token-that-is-long-enough";

#[test]
fn foreign_hosts_and_origins_and_large_requests_are_refused() {
    let site = Site::open(&Desk::new(), &[]);
    let own = format!("Origin: http://{}\r\n", site.address);
    for (headers, status) in [
        ("", 200),
        (own.as_str(), 200),
        ("Host: localhost:1\r\n", 200),
        ("Host: rebound.example\r\n", 403),
        ("Host: localhost.rebound.example\r\n", 403),
        ("Origin: http://other.example\r\n", 403),
        ("Origin: http://127.0.0.1:1\r\n", 403),
        ("Origin: null\r\n", 403),
        ("Sec-Fetch-Site: cross-site\r\n", 403),
    ] {
        assert_eq!(
            site.raw("GET /api/archive", headers, b"").0,
            status,
            "{headers}"
        );
    }
    assert_has(
        &site.raw("GET /", "", b"").1,
        &["default-src 'self'", "<title>Foible</title>"],
    );
    assert_eq!(site.raw("GET /../Cargo.toml", "", b"").0, 404);
    assert_eq!(
        site.raw("POST /api/review", "", &vec![b' '; (4 << 20) + 1])
            .0,
        413
    );
}

#[test]
fn other_machines_need_a_token_and_a_token_is_needed_everywhere() {
    let desk = Desk::new();
    assert_has(
        desk.run(&["serve", "--listen", "0.0.0.0", "--port", "0"])
            .failure(),
        &["needs a token"],
    );
    assert_has(
        desk.run(&["serve", "--token", "short", "--port", "0"])
            .failure(),
        &["at least 16"],
    );
    let site = Site::open(&desk, &["--token", TOKEN]);
    let (status, response) = site.raw(&format!("GET /?token={TOKEN}"), "", b"");
    assert_eq!(status, 303);
    assert_has(&response, &[&format!("foible-token={TOKEN}; HttpOnly")]);
    let shown = [
        String::new(),
        "Cookie: foible-token=wrong\r\n".into(),
        format!("Cookie: a=b; foible-token={TOKEN}\r\n"),
        format!("Authorization: Bearer {TOKEN}\r\n"),
    ];
    assert_eq!(
        shown.map(|headers| site.raw("GET /api/archive", &headers, b"").0),
        [401, 401, 200, 200]
    );
    let port = site.address.rsplit(':').next().unwrap();
    assert_has(
        desk.run(&["serve", "--port", port]).failure(),
        &["cannot listen", "--port"],
    );
}

#[test]
fn a_bot_from_the_browser_reads_no_file_and_starts_no_program() {
    let desk = Desk::new();
    let (site, secret) = (
        Site::open(&desk, &[]),
        desk.write_json("secret.json", &bot(json!({}))),
    );
    for keys in [
        json!({ "extends": secret }),
        json!({ "pipeline": [{ "use": rogue("spin") }] }),
        json!({ "openings": { "books": [{ "use": fixture("opera.pgn") }] } }),
    ] {
        let (bot, saving) = (
            json!({ "bot": bot(keys.clone()) }),
            json!({ "text": bot(keys).to_string() }),
        );
        for answer in [
            site.ask("POST /api/games", bot.clone()),
            site.ask("POST /api/preview", bot),
            site.ask("PUT /api/bots/x", saving),
        ] {
            assert_has(
                answer["error"].as_str().unwrap(),
                &["cannot refer to files"],
            );
        }
    }
    let program = bot(json!({ "source": { "use": "uci", "engine": crate::support::stockfish() } }));
    assert!(site.ask("POST /api/games", json!({ "bot": program }))["error"].is_string());
    assert_has(
        site.ask("POST /api/games", json!({ "bot": secret }))["error"]
            .as_str()
            .unwrap(),
        &["no bot"],
    );
    assert_eq!(
        site.ask(
            "PUT /api/bots/..%2Fx",
            json!({ "text": bot(json!({})).to_string() })
        )["problems"][0]["path"],
        "name"
    );
    assert!(!desk.path("home/bots").exists());
}

#[test]
fn saving_asks_before_it_replaces_and_keeps_the_old_file() {
    let desk = Desk::new();
    let site = Site::open(&desk, &[]);
    let save = |id: &str, keys: Value, replace: bool| {
        site.ask(
            &format!("PUT /api/bots/{id}"),
            json!({ "text": bot(keys).to_string(), "replace": replace }),
        )
    };
    let stored =
        |name: &str| std::fs::read_to_string(desk.path(&format!("home/bots/{name}"))).unwrap();
    assert_eq!(
        [80, 81].map(|bytes| save(&"x".repeat(bytes), json!({}), false)["error"].is_null()),
        [true, false]
    );
    save("mine", json!({ "name": "First" }), false);
    assert!(
        save("mine", json!({ "name": "Second" }), false)["error"].is_string()
            && save("norm", json!({}), true)["error"].is_string()
    );
    assert_has(
        save("mine", json!({ "extends": "mine" }), true)["error"]
            .as_str()
            .unwrap(),
        &["cycle"],
    );
    assert_has(&stored("mine.json"), &["First"]);
    save("mine", json!({ "name": "Second" }), true);
    assert!(stored("mine.json").contains("Second") && stored("mine.json.bak").contains("First"));
}

#[test]
fn a_restart_keeps_the_game_its_limits_and_a_result_that_counts_once() {
    let desk = Desk::new();
    let keys = json!({ "mood": {}, "game": { "takebacks": 1 }, "signals": [{ "use": "fixed-time", "with": { "seconds": 7 } }] });
    desk.write_json("home/bots/moody.json", &bot(keys));
    let site = Site::open(&desk, &[]);
    let game = site.ask(
        "POST /api/games",
        json!({ "bot": "moody", "time": "1+0", "hurry": true, "rating": 1200 }),
    );
    site.play(&game, "h3");
    site.command(&game, json!({ "do": "undo" }));
    let before = ["Nf3", "Nc3"].map(|mv| site.play(&game, mv))[1].clone();
    assert_eq!(
        site.command(&game, json!({ "do": "move", "move": "a3", "ply": 2 }))["error"],
        "the game has moved on"
    );
    drop(site);

    let site = Site::open(&desk, &[]);
    assert_eq!(site.ask("GET /api/games", Value::Null)[0]["id"], game["id"]);
    let after = site.until(&game, |_| true);
    for key in ["pgn", "black", "thoughts", "legal"] {
        assert_eq!(after[key], before[key], "{key}");
    }
    assert_has(
        site.command(&game, json!({ "do": "undo" }))["error"]
            .as_str()
            .unwrap(),
        &["1 takeback"],
    );
    site.command(&game, json!({ "do": "resign" }));
    drop(site);

    let site = Site::open(&desk, &[]);
    assert_eq!(
        site.command(&game, json!({ "do": "resign" }))["outcome"]["by"],
        "resignation"
    );
    assert_eq!(
        desk.run(&["mood", "moody", "--json"]).json()[0]["mood"],
        20.0
    );
    assert_eq!(
        site.ask("GET /api/archive", Value::Null)
            .as_array()
            .unwrap()
            .len(),
        1
    );
    desk.run(&["games", "last", "--replay"]).succeeded();
}

#[test]
fn a_flag_falls_by_itself_and_a_bots_draw_offer_can_be_answered() {
    let site = Site::open(&Desk::new(), &[]);
    let game = site.ask(
        "POST /api/games",
        json!({ "bot": bot(json!({})), "time": "0.005+0" }),
    );
    site.command(&game, json!({ "do": "move", "move": "e4" }));
    assert_eq!(
        site.until(&game, |state| state["outcome"].is_object())["outcome"]["by"],
        "timeout"
    );

    let peaceful = bot(json!({ "draws": { "offer": { "within": 10_000, "from-move": 1 } } }));
    let offered = |seed: u64| {
        Some(site.play(
            &site.ask("POST /api/games", json!({ "bot": peaceful, "seed": seed })),
            "e4",
        ))
    };
    let mut offers =
        (0..30).filter_map(|seed| offered(seed).filter(|state| state["draw_offer"] == "black"));
    assert_eq!(
        site.command(&offers.next().unwrap(), json!({ "do": "draw" }))["outcome"]["by"],
        "agreement"
    );
    let declined = site.command(&offers.next().unwrap(), json!({ "do": "decline-draw" }));
    assert!(declined["draw_offer"].is_null() && declined["outcome"].is_null());
}

#[test]
fn there_is_a_limit_on_games_and_a_finished_one_makes_room() {
    let site = Site::open(&Desk::new(), &[]);
    let start = || site.ask("POST /api/games", json!({ "bot": bot(json!({})) }));
    let games: Vec<Value> = (0..250).map(|_| start()).collect();
    assert_has(start()["error"].as_str().unwrap(), &["250 games"]);
    site.command(&games[0], json!({ "do": "resign" }));
    assert!(start()["id"].is_string());
}

#[test]
fn requests_and_answers_keep_to_their_limits() {
    let site = Site::open(&Desk::new(), &[]);
    for (request, limit) in [("POST /api/read", 4 << 20), ("POST /api/packs", 64 << 20)] {
        let is_refused = |bytes: usize| site.raw(request, "", &vec![b' '; bytes]).0 == 413;
        assert_eq!(
            [is_refused(limit), is_refused(limit + 1)],
            [false, true],
            "{request}"
        );
    }
    let position = |more: &str| {
        site.ask(
            "POST /api/position",
            json!({ "moves": "Nf3\nNf6 Ng1,Ng8 ".repeat(1500) + more }),
        )
    };
    assert!(position("")["error"].is_null());
    assert_has(
        position("e4")["error"].as_str().unwrap(),
        &["limit is 6000 plies"],
    );

    let (_, review) = site.raw(
        "POST /api/review?tier=low",
        "",
        "1. e4 *\n".repeat(5001).as_bytes(),
    );
    assert_eq!(review.matches("\"title\":").count(), 5000);
    assert_has(&review, &["\"is_cut\":true"]);
    assert_eq!(
        site.ask("GET /api/openings?q=", Value::Null)
            .as_array()
            .unwrap()
            .len(),
        30
    );
    let effort =
        json!({ "fen": "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "depth": 31, "seconds": 1e300 });
    assert_eq!(site.ask("POST /api/evaluation", effort)["depth"], 30);
}

#[test]
fn notices_and_the_pace_keep_to_their_limits() {
    let desk = Desk::new();
    let faulty = vec![json!({ "use": rogue("refuses") }); 21];
    desk.write_json("home/bots/faulty.json", &bot(json!({ "pipeline": faulty })));
    let site = Site::open(&desk, &[]);
    let game = site.ask("POST /api/games", json!({ "bot": "faulty", "hurry": true }));
    assert_eq!(
        site.play(&game, "e4")["notices"].as_array().unwrap().len(),
        20
    );

    let watched = site.ask(
        "POST /api/games",
        json!({ "bot": bot(json!({})), "against": { "bot": bot(json!({})) } }),
    );
    assert_eq!(
        site.command(&watched, json!({ "do": "pace", "seconds": 61 }))["pace"],
        60.0
    );
}
