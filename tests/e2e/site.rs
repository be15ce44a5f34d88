//! `foible site`, and links to bots. What a site does in a browser is in `web/tests/site.test.js`.

use serde_json::json;

use crate::support::{Desk, Site, assert_has, bot, files_under, fixture, response, rogue, serve};

fn web_stockfish() -> String {
    std::env::var("FOIBLE_TEST_WEB_STOCKFISH").unwrap()
}

#[test]
#[cfg_attr(
    not(all(maia, chromium, firefox, web_stockfish)),
    ignore = "needs npm, Chromium, Firefox, Stockfish.js and the Maia networks"
)]
fn a_site_works_in_chromium_and_firefox() {
    let desk = Desk::new().with("FOIBLE_TEST_PROGRAM", env!("CARGO_BIN_EXE_foible"));
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/web");
    let run = desk.tool(".", &["npm", "run", "test-site", "--prefix", folder]);
    assert_has(&run.succeeded().out, &["fail 0", "in Firefox, a game"]);
}

#[test]
#[cfg_attr(
    not(all(maia, web_stockfish)),
    ignore = "needs Stockfish.js and the Maia networks"
)]
fn a_site_is_downloaded_once_and_replaces_only_its_own_files() {
    let desk = Desk::new();
    let write = |from: &str, packs: &[&str]| {
        desk.run(&[&["site", "--out", "www", "--stockfish-from", from], packs].concat())
    };
    let wrong = serve(|_| response("200 OK", 5, b"wrong"));
    assert_has(write(&wrong, &[]).failure(), &["official checksum"]);
    assert!(!desk.path("www").exists());

    let kit = fixture("formats/kit-0.1.0.foible");
    write(&web_stockfish(), &[kit.to_str().unwrap()]).succeeded();
    assert_has(
        &desk.read("www/index.html"),
        &["kit-0.1.0.foible", "Content-Security-Policy"],
    );
    assert_has(
        &desk.read("www/third-party-licences.txt"),
        &["chessground", "shakmaty"],
    );
    let source = desk
        .tool("www", &["tar", "-tzf", "foible-source.tar.gz"])
        .succeeded();
    assert_has(
        &source.out,
        &[
            "foible/Cargo.lock",
            "host/linker/src/meter.rs",
            "rewritten/attacker.rhai",
        ],
    );

    desk.write("www/mine.txt", "mine");
    write(&wrong, &[]).succeeded();
    let files = files_under(&desk.path("www"));
    assert!(
        !files
            .iter()
            .any(|file| file.to_string_lossy().contains("kit-"))
    );
    assert_eq!(desk.read("www/mine.txt"), "mine");
}

#[test]
fn a_folder_of_other_files_is_left_alone() {
    let desk = Desk::new();
    desk.write("www/index.html", "mine");
    assert_has(
        desk.run(&["site", "--out", "www"]).failure(),
        &["www has other files"],
    );
    assert_eq!(desk.read("www/index.html"), "mine");
}

#[test]
fn a_new_pack_has_the_workflow_unless_it_had_one() {
    let desk = Desk::new();
    desk.write("old/.github/workflows/site.yml", "mine");
    for name in ["new", "old"] {
        desk.run(&["pack", "new", name]).succeeded();
    }
    assert_has(
        &desk.read("new/.github/workflows/site.yml"),
        &["foible site ."],
    );
    assert_eq!(desk.read("old/.github/workflows/site.yml"), "mine");
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn a_packs_bot_plays_alike_from_its_link_where_there_is_no_pack() {
    let (author, friend) = (Desk::new(), Desk::new());
    author.run(&["pack", "new", "kit"]).succeeded();
    let script = "about(\"Likes knights\");\nfn score(move) { move.piece == knight }";
    author.write("kit/plugins/keen.rhai", script);
    let pipeline = json!([{ "use": "../plugins/keen.rhai", "strength": 5 }]);
    let lookout = json!({ "format": 1, "name": "Lookout", "rating": 1500, "pipeline": pipeline });
    author.write_json("kit/bots/lookout.json", &lookout);
    author.run(&["pack", "install", "./kit"]).succeeded();
    let shared = Site::open(&author, &[]).ask("POST /api/share", json!({ "bot": "kit/lookout" }));
    assert_eq!(shared["packs"], json!([]));
    let link = format!(
        "https://chess.example/{}",
        shared["fragment"].as_str().unwrap()
    );
    let chances = |desk: &Desk, bot: &str| {
        let run = desk.run(&["move", bot, "--moves", "e4 e5", "--seed", "1", "--json"]);
        run.succeeded().json()["candidates"].take()
    };
    assert_eq!(chances(&friend, &link), chances(&author, "kit/lookout"));
}

#[test]
fn a_link_says_what_it_cannot_hold() {
    let desk = Desk::new();
    let cavalry = fixture("released/cavalry-1.0.0.foible");
    desk.run(&["pack", "install", cavalry.to_str().unwrap()])
        .succeeded();
    desk.write_json(
        "home/bots/mine.json",
        &bot(json!({ "pipeline": [{ "use": rogue("whimsical") }] })),
    );
    let site = Site::open(&desk, &[]);
    let share = |bot: &str| site.ask("POST /api/share", json!({ "bot": bot }));
    assert_eq!(share("cavalry/lancer")["packs"], json!(["cavalry 1.0.0"]));
    assert_has(share("mine")["error"].as_str().unwrap(), &["no other file"]);
}

#[test]
fn a_link_of_the_first_format_opens() {
    let link = std::fs::read_to_string(fixture("formats/link-1.txt")).unwrap();
    let file = Desk::new()
        .run(&["bots", link.trim(), "--json"])
        .succeeded()
        .json();
    assert_eq!(file["name"], "Rider");
    assert!(file["scripts"]["horses.rhai"].is_string());
}
