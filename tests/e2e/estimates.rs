//! Ratings from positions, and bots that the web app fits to a player.

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use crate::support::{Desk, Site, assert_has, eventually, fixture, response, serve};

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn a_quick_rating_sees_through_a_wrong_label_and_corrects_it() {
    let desk = Desk::new();
    let boaster = json!({ "format": 1, "extends": "maia", "name": "Boaster", "rating": 1600, "offset": -700 });
    desk.write_json("boaster.json", &boaster);
    let rated = desk.ask("rate boaster.json --quick --label");
    let found = rated["rating"]["value"].as_f64().unwrap();
    assert!(
        (found - 900.0).abs() < 60.0 && rated["games"] == 0,
        "{rated}"
    );
    assert!(rated["rating"]["margin"].as_f64() > Some(50.0));
    assert_eq!(
        desk.ask("bots boaster.json")["measured"],
        10.0 * (found / 10.0).round()
    );
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn a_fix_at_another_rating_leaves_the_bots_own_alone() {
    let desk = Desk::new();
    let file = json!({ "format": 1, "extends": "maia", "rating": 1600, "offset": 40 });
    desk.write_json("mine.json", &file);
    let found = desk.ask("rate mine.json@1000 --quick --fix")["offset"]["value"].as_f64();
    let found = 10.0 * (found.unwrap() / 10.0).round();
    assert!(found.abs() < 40.0, "{found}");
    let points = json!([[1000.0, found], [1600.0, 40.0]]);
    assert_eq!(desk.ask("bots mine.json")["offset"]["points"], points);

    let asked = |rating: u32| {
        desk.ask(&format!("move mine.json --rating {rating}"))["source"]["rating"].as_f64()
    };
    let offsets = [found, found, (found + 40.0) / 2.0, 40.0];
    for (rating, offset) in [800, 1000, 1300, 2000].into_iter().zip(offsets) {
        assert_eq!(asked(rating), Some(f64::from(rating) + offset));
    }
}

#[test]
fn an_offset_follows_only_the_rating_and_a_measured_label_none() {
    let desk = Desk::new();
    let offset = json!({ "by": "clock", "points": [[0, -100], [60, 0]] });
    desk.write_json(
        "a.json",
        &json!({ "format": 1, "extends": "stockfish", "offset": offset }),
    );
    assert_has(
        desk.run(&["check", "a.json"]).failure(),
        &["an offset can follow only \"rating\"", "adjust-rating"],
    );
    desk.write_json(
        "b.json",
        &json!({ "format": 1, "extends": "stockfish", "measured": 900 }),
    );
    assert_has(
        desk.run(&["rate", "b.json@1200", "--fix"]).failure(),
        &["its label is measured"],
    );
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn a_gimmick_is_handed_over_to_games() {
    let run = Desk::new()
        .run(&["rate", "swarm", "--quick", "--games", "2", "--json"])
        .succeeded();
    assert_has(&run.err, &["positions cannot rate it", "2 games follow"]);
    assert!(run.json()["games"] == 2 && run.json()["handed_over"].is_string());
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn a_rule_that_often_forces_an_unlikely_move_is_handed_over_to_games() {
    let desk = Desk::new();
    let always_check = json!([{ "use": "require", "with": { "move": "check" } }]);
    desk.write_json(
        "a.json",
        &json!({ "format": 1, "extends": "maia", "pipeline": always_check }),
    );
    let run = desk
        .run(&["rate", "a.json", "--quick", "--games", "2"])
        .succeeded();
    assert_has(&run.err, &["too unlike a person's", "2 games follow"]);
}

fn finished_fit(site: &Site, query: &str, body: &[u8]) -> Value {
    let (status, answer) = site.raw(&format!("POST /api/fits?{query}"), "", body);
    assert_eq!(status, 200, "{answer}");
    let started: Value = serde_json::from_str(answer.split_once("\r\n\r\n").unwrap().1).unwrap();
    let poll = format!("GET /api/fits/{}", started["id"].as_str().unwrap());
    eventually("the fit", || {
        site.ask(&poll, Value::Null)["fit"].is_object()
    });
    site.ask(&poll, Value::Null)["fit"].clone()
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn the_web_app_fits_a_bot_to_a_file_or_to_a_user_of_either_site() {
    let opera = std::fs::read_to_string(fixture("opera.pgn")).unwrap();
    let pgn = opera.replace("Morphy, Paul", "Some_User").replacen(
        "[White ",
        "[WhiteElo \"1700\"]\n[White ",
        1,
    );
    let asked = Arc::new(Mutex::new(Vec::new()));
    let (log, games) = (Arc::clone(&asked), pgn.clone());
    let mock = serve(move |path| {
        log.lock().unwrap().push(path.to_owned());
        let months =
            r#"{"archives": ["https://elsewhere.example/pub/player/some_user/games/2026/03"]}"#;
        let (status, body) = match path.split('?').next().unwrap() {
            "/api/games/user/some_user" | "/pub/player/some_user/games/2026/03/pgn" => {
                ("200 OK", games.as_str())
            }
            "/pub/player/some_user/games/archives" => ("200 OK", months),
            "/api/games/user/popular" => ("429 Too Many Requests", ""),
            _ => ("404 Not Found", ""),
        };
        response(status, body.len(), body.as_bytes())
    });
    let desk = Desk::new()
        .with("FOIBLE_LICHESS_URL", &mock)
        .with("FOIBLE_CHESSCOM_URL", &mock);
    let site = Site::open(&desk, &[]);

    let from_file = finished_fit(&site, "player=some_user", pgn.as_bytes());
    assert!(from_file["bot"]["name"] == "Some_User" && from_file["rating"] == 1700.0);
    assert_eq!(from_file["bot"]["source"]["imitate"], true);
    for name in ["lichess", "chess.com"] {
        assert_eq!(
            finished_fit(&site, &format!("player=some_user&site={name}"), b""),
            from_file
        );
    }

    for (query, cause) in [
        ("player=nobody&site=lichess", "Lichess has no user"),
        ("player=popular&site=lichess", "try again in a minute"),
        ("player=..%2Faccount&site=lichess", "a user name has"),
        ("player=Stranger", "Some_User"),
    ] {
        let (status, answer) = site.raw(&format!("POST /api/fits?{query}"), "", pgn.as_bytes());
        assert!(status == 422 && answer.contains(cause), "{answer}");
    }
    assert!(
        asked
            .lock()
            .unwrap()
            .iter()
            .all(|path| !path.contains("account"))
    );
    assert_eq!(site.raw("GET /api/fits/1", "", b"").0, 404);
}
