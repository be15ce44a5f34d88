//! `foible serve`: its routes over a real socket, and the app in a real browser.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use serde_json::{Value, json};

use crate::support::{Desk, assert_has, bot, fixture, rogue};

const TOKEN: &str = "a-token-that-is-long-enough";

struct Site {
    server: Child,
    address: String,
}

impl Drop for Site {
    fn drop(&mut self) {
        // As a crash would.
        self.server.kill().and_then(|()| self.server.wait()).unwrap();
    }
}

impl Site {
    fn open(desk: &Desk, flags: &[&str]) -> Self {
        let (mut server, mut line) =
            (desk.command(&[&["serve", "--port", "0", "--json"], flags].concat()).spawn().unwrap(), String::new());
        BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        Self { server, address: line.split('/').nth(2).expect("it did not start").to_owned() }
    }

    /// The status and the whole response.
    fn raw(&self, request: &str, headers: &str, body: &[u8]) -> (u16, String) {
        let host = if headers.contains("Host:") { String::new() } else { format!("Host: {}\r\n", self.address) };
        let head =
            format!("{request} HTTP/1.1\r\n{host}{headers}Connection: close\r\nContent-Length: {}\r\n\r\n", body.len());
        let (mut socket, mut response) = (TcpStream::connect(&self.address).unwrap(), Vec::new());
        // The server hangs up on a body that is too large.
        let _ = (socket.write_all(&[head.as_bytes(), body].concat()), socket.read_to_end(&mut response));
        let response = String::from_utf8(response).unwrap();
        (response[9..12].parse().unwrap(), response)
    }

    fn ask(&self, request: &str, body: Value) -> Value {
        let (_, response) = self.raw(request, "Content-Type: application/json\r\n", body.to_string().as_bytes());
        serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap()
    }

    fn command(&self, game: &Value, command: Value) -> Value {
        self.ask(&format!("POST /api/games/{}", game["id"].as_str().unwrap()), command)
    }

    fn until(&self, game: &Value, holds: impl Fn(&Value) -> bool) -> Value {
        let route = format!("GET /api/games/{}", game["id"].as_str().unwrap());
        let states = std::iter::successors(Some(self.ask(&route, Value::Null)), |state| {
            (!holds(state)).then(|| self.ask(&format!("{route}?after={}", state["version"]), Value::Null))
        });
        states.take(8).last().filter(holds).expect("the game never got there")
    }

    fn play(&self, game: &Value, mv: &str) -> Value {
        assert_eq!(self.command(game, json!({ "do": "move", "move": mv }))["error"], Value::Null);
        self.until(game, |state| state["legal"][0].is_string() || state["outcome"].is_object())
    }
}

#[test]
#[cfg_attr(not(web), ignore = "needs npm")]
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
        assert_eq!(site.raw("GET /api/archive", headers, b"").0, status, "{headers}");
    }
    assert_has(&site.raw("GET /", "", b"").1, &["default-src 'self'", "<title>Foible</title>"]);
    assert_eq!(site.raw("GET /../Cargo.toml", "", b"").0, 404);
    assert_eq!(site.raw("POST /api/review", "", &vec![b' '; (4 << 20) + 1]).0, 413);
}

#[test]
#[cfg_attr(not(web), ignore = "needs npm")]
fn other_machines_need_a_token_and_a_token_is_needed_everywhere() {
    let desk = Desk::new();
    assert_has(desk.run(&["serve", "--listen", "0.0.0.0", "--port", "0"]).failure(), &["needs a token"]);
    assert_has(desk.run(&["serve", "--token", "short", "--port", "0"]).failure(), &["at least 16"]);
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
    assert_eq!(shown.map(|headers| site.raw("GET /api/archive", &headers, b"").0), [401, 401, 200, 200]);
    let port = site.address.rsplit(':').next().unwrap();
    assert_has(desk.run(&["serve", "--port", port]).failure(), &["cannot listen", "--port"]);
}

#[test]
#[cfg_attr(not(web), ignore = "needs npm")]
fn a_bot_from_the_browser_reads_no_file_and_starts_no_program() {
    let desk = Desk::new();
    let (site, secret) = (Site::open(&desk, &[]), desk.write_json("secret.json", &bot(json!({}))));
    for keys in [
        json!({ "extends": secret }),
        json!({ "pipeline": [{ "use": rogue("spin") }] }),
        json!({ "openings": { "books": [{ "use": fixture("opera.pgn") }] } }),
    ] {
        let (bot, saving) = (json!({ "bot": bot(keys.clone()) }), json!({ "text": bot(keys).to_string() }));
        for answer in [
            site.ask("POST /api/games", bot.clone()),
            site.ask("POST /api/preview", bot),
            site.ask("PUT /api/bots/x", saving),
        ] {
            assert_has(answer["error"].as_str().unwrap(), &["cannot refer to files"]);
        }
    }
    let program = bot(json!({ "source": { "use": "uci", "engine": crate::support::stockfish() } }));
    assert!(site.ask("POST /api/games", json!({ "bot": program }))["error"].is_string());
    assert_has(site.ask("POST /api/games", json!({ "bot": secret }))["error"].as_str().unwrap(), &["no bot"]);
    assert_eq!(
        site.ask("PUT /api/bots/..%2Fx", json!({ "text": bot(json!({})).to_string() }))["problems"][0]["path"],
        "name"
    );
    assert!(!desk.path("home/bots").exists());
}

#[test]
#[cfg_attr(not(web), ignore = "needs npm")]
fn saving_asks_before_it_replaces_and_keeps_the_old_file() {
    let desk = Desk::new();
    let site = Site::open(&desk, &[]);
    let save = |id: &str, keys: Value, replace: bool| {
        site.ask(&format!("PUT /api/bots/{id}"), json!({ "text": bot(keys).to_string(), "replace": replace }))
    };
    let stored = |name: &str| std::fs::read_to_string(desk.path(&format!("home/bots/{name}"))).unwrap();
    save("mine", json!({ "name": "First" }), false);
    assert!(
        save("mine", json!({ "name": "Second" }), false)["error"].is_string()
            && save("norm", json!({}), true)["error"].is_string()
    );
    assert_has(save("mine", json!({ "extends": "mine" }), true)["error"].as_str().unwrap(), &["cycle"]);
    assert_has(&stored("mine.json"), &["First"]);
    save("mine", json!({ "name": "Second" }), true);
    assert!(stored("mine.json").contains("Second") && stored("mine.json.bak").contains("First"));
}

#[test]
#[cfg_attr(not(web), ignore = "needs npm")]
fn a_restart_keeps_the_game_its_limits_and_a_result_that_counts_once() {
    let desk = Desk::new();
    let keys = json!({ "mood": {}, "game": { "takebacks": 1 }, "signals": [{ "use": "fixed-time", "with": { "seconds": 7 } }] });
    desk.write_json("home/bots/moody.json", &bot(keys));
    let site = Site::open(&desk, &[]);
    let game = site.ask("POST /api/games", json!({ "bot": "moody", "time": "1+0", "hurry": true, "rating": 1200 }));
    site.play(&game, "h3");
    site.command(&game, json!({ "do": "undo" }));
    let before = ["Nf3", "Nc3"].map(|mv| site.play(&game, mv))[1].clone();
    assert_eq!(site.command(&game, json!({ "do": "move", "move": "a3", "ply": 2 }))["error"], "the game has moved on");
    drop(site);

    let site = Site::open(&desk, &[]);
    assert_eq!(site.ask("GET /api/games", Value::Null)[0]["id"], game["id"]);
    let after = site.until(&game, |_| true);
    for key in ["pgn", "black", "thoughts", "legal"] {
        assert_eq!(after[key], before[key], "{key}");
    }
    assert_has(site.command(&game, json!({ "do": "undo" }))["error"].as_str().unwrap(), &["1 takeback"]);
    site.command(&game, json!({ "do": "resign" }));
    drop(site);

    let site = Site::open(&desk, &[]);
    assert_eq!(site.command(&game, json!({ "do": "resign" }))["outcome"]["by"], "resignation");
    assert_eq!(desk.run(&["mood", "moody", "--json"]).json()[0]["mood"], 20.0);
    assert_eq!(site.ask("GET /api/archive", Value::Null).as_array().unwrap().len(), 1);
    desk.run(&["games", "last", "--replay"]).succeeded();
}

#[test]
#[cfg_attr(not(web), ignore = "needs npm")]
fn a_flag_falls_by_itself_and_a_bots_draw_offer_can_be_answered() {
    let site = Site::open(&Desk::new(), &[]);
    let game = site.ask("POST /api/games", json!({ "bot": bot(json!({})), "time": "0.005+0" }));
    site.command(&game, json!({ "do": "move", "move": "e4" }));
    assert_eq!(site.until(&game, |state| state["outcome"].is_object())["outcome"]["by"], "timeout");

    let peaceful = bot(json!({ "draws": { "offer": { "within": 10_000, "from-move": 1 } } }));
    let offered =
        |seed: u64| Some(site.play(&site.ask("POST /api/games", json!({ "bot": peaceful, "seed": seed })), "e4"));
    let mut offers = (0..30).filter_map(|seed| offered(seed).filter(|state| state["draw_offer"] == "black"));
    assert_eq!(site.command(&offers.next().unwrap(), json!({ "do": "draw" }))["outcome"]["by"], "agreement");
    let declined = site.command(&offers.next().unwrap(), json!({ "do": "decline-draw" }));
    assert!(declined["draw_offer"].is_null() && declined["outcome"].is_null());
}

#[test]
#[cfg_attr(not(web), ignore = "needs npm")]
fn there_is_a_limit_on_games_and_a_finished_one_makes_room() {
    let site = Site::open(&Desk::new(), &[]);
    let start = || site.ask("POST /api/games", json!({ "bot": bot(json!({})) }));
    let games: Vec<Value> = (0..100).map(|_| start()).collect();
    assert_has(start()["error"].as_str().unwrap(), &["100 games"]);
    site.command(&games[0], json!({ "do": "resign" }));
    assert!(start()["id"].is_string());
}

#[test]
#[cfg_attr(not(all(web, maia, chromium)), ignore = "needs npm, Chromium and the Maia networks")]
fn the_app_works_in_chromium() {
    let desk = Desk::new().with("FOIBLE_TEST_PROGRAM", env!("CARGO_BIN_EXE_foible"));
    let run = desk.tool(".", &["npm", "test", "--prefix", concat!(env!("CARGO_MANIFEST_DIR"), "/web")]).succeeded();
    assert_has(&run.out, &["fail 0", "a game is played to its end", "dragging the radar"]);
}
