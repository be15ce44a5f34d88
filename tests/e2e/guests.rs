//! What the link for guests lets somebody do, and what it does not.

use serde_json::{Value, json};

use crate::support::{Desk, Site, assert_has, bot, eventually};

const TOKEN: &str = "a-token-that-is-long-enough";

struct Browser<'a> {
    site: &'a Site,
    pass: String,
}

impl<'a> Browser<'a> {
    fn following(site: &'a Site, query: &str) -> Self {
        let (_, response) = site.raw(&format!("GET /{query}"), "", b"");
        let cookie = response.split_once("foible-token=").unwrap().1;
        let pass = cookie.split(';').next().unwrap().to_owned();
        Self { site, pass }
    }

    fn ask(&self, request: &str, body: Value) -> (u16, Value) {
        let headers = format!(
            "Cookie: foible-token={}\r\nContent-Type: application/json\r\n",
            self.pass
        );
        let (status, response) = self
            .site
            .raw(request, &headers, body.to_string().as_bytes());
        (
            status,
            serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap_or_default(),
        )
    }

    fn get(&self, route: &str) -> Value {
        self.ask(&format!("GET /api/{route}"), Value::Null).1
    }

    fn invite(&self, name: &str) -> Self {
        let guest = Self::following(self.site, self.get("me")["invitation"].as_str().unwrap());
        assert_eq!(
            guest
                .ask("POST /api/games", json!({ "bot": "stockfish" }))
                .0,
            422
        );
        assert_eq!(
            guest.ask("PUT /api/me", json!({ "name": name })).1["name"],
            name
        );
        guest
    }
}

#[test]
fn a_guest_can_use_no_route_that_changes_or_reads_the_owners_things() {
    let desk = Desk::new();
    desk.write("home/bots/broken.json", "{");
    let site = Site::open(&desk, &["--token", TOKEN]);
    let owner = Browser::following(&site, &format!("?token={TOKEN}"));
    let guest = owner.invite("Seat 1");
    let routes = "GET guests, GET bots/norm, PUT bots/x, DELETE bots/broken, POST read, POST write, POST preview, \
        POST share, POST shared, POST estimate, POST fits, GET fits/1, GET catalogue, GET scripting, GET packs, \
        POST packs, PUT packs/x, DELETE packs/x, POST packs/x/update, POST export, GET indexes, POST indexes, \
        DELETE indexes, POST archive, GET collections, POST collections, GET collections/1, GET collections/1/1";
    for request in routes.split(", ").map(|route| route.replace(' ', " /api/")) {
        let statuses = [&guest, &owner].map(|browser| browser.ask(&request, json!({})).0);
        assert!(
            statuses[0] == 403 && ![401, 403, 405].contains(&statuses[1]),
            "{request}: {statuses:?}"
        );
        desk.write("home/bots/broken.json", "{");
    }
    for order in [
        json!({ "bot": bot(json!({})) }),
        json!({ "bot": "norm", "against": { "bot": "norm" } }),
    ] {
        assert_eq!(guest.ask("POST /api/games", order).0, 403);
    }
    assert_eq!(
        [&guest, &owner].map(|browser| browser.get("bots")["notices"].as_array().unwrap().len()),
        [0, 1]
    );

    let (token, id) = guest.pass.split_once('.').unwrap();
    for pass in [
        token.to_owned(),
        format!("{TOKEN}.{id}"),
        format!("{token}.../../x"),
        format!("x.{id}"),
    ] {
        assert_eq!(
            Browser { site: &site, pass }
                .ask("GET /api/bots", Value::Null)
                .0,
            401
        );
    }
}

#[test]
fn a_guests_game_is_theirs_to_play_and_the_owners_to_see() {
    let desk = Desk::new();
    let site = Site::open(&desk, &["--token", TOKEN]);
    let owner = Browser::following(&site, &format!("?token={TOKEN}"));
    let [first, second] = ["Seat \"1\"", "Seat 2"].map(|name| owner.invite(name));
    let start = |browser: &Browser| {
        let game = browser
            .ask(
                "POST /api/games",
                json!({ "bot": "stockfish", "hurry": true }),
            )
            .1;
        let route = format!("/api/games/{}", game["id"].as_str().unwrap());
        browser.ask(
            &format!("POST {route}"),
            json!({ "do": "move", "move": "e4" }),
        );
        eventually("the reply is saved", || browser.get("archive") != json!([]));
        route
    };
    let (theirs, owners) = (start(&first), start(&owner));
    let status = |browser: &Browser, method: &str, route: &str| {
        browser
            .ask(&format!("{method} {route}"), json!({ "do": "resign" }))
            .0
    };
    for method in ["GET", "POST", "DELETE"] {
        assert_eq!(
            [
                status(&second, method, &theirs),
                status(&first, method, &owners)
            ],
            [404; 2]
        );
    }
    assert_eq!(
        [
            status(&owner, "GET", &theirs),
            status(&owner, "POST", &theirs)
        ],
        [200, 403]
    );

    let id = first.pass.split_once('.').unwrap().1;
    for route in ["archive", "games"].map(|route| format!("{route}?guest={id}")) {
        let counts =
            [&owner, &first, &second].map(|browser| browser.get(&route).as_array().unwrap().len());
        assert_eq!(counts, [1, 1, 0], "{route}");
    }
    assert_eq!(first.get("archive")[0]["path"], "");
    assert_has(
        first.get("archive/all")["pgn"].as_str().unwrap(),
        &[r#"[White "Seat \"1\""]"#],
    );
    assert_eq!(desk.ask("games").as_array().unwrap().len(), 1);
}
