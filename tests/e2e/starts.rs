//! Odds, a bot's own start, and Chess960.

use foible::chess::pgn::{Reader, Record};
use serde_json::{Value, json};

use crate::support::{Desk, Gui, Site, assert_has, bot, chance_of};

/// White can castle at once, and the king and the rook swap squares.
pub(crate) const CASTLES_AT_ONCE: &str = "bbqnnkrr/pppppppp/8/8/8/8/PPPPPPPP/RBBQNKRN w GAg - 0 1";

pub(crate) fn castler(keys: Value) -> Value {
    let mut file = bot(keys);
    file["scripts"] =
        json!({ "castles.rhai": "about(\"Castles\"); fn prior(move) { move.castles }" });
    file["overrides"] = json!([{ "use": "castles.rhai" }]);
    file
}

fn games(text: &str) -> Vec<Record> {
    Reader::new(text.as_bytes())
        .unwrap()
        .map(Result::unwrap)
        .collect()
}

#[test]
fn odds_follow_the_bots_colour_in_the_terminal_the_web_app_and_the_arena() {
    let desk = Desk::new();
    desk.write_json(
        "home/bots/giver.json",
        &bot(json!({ "game": { "odds": ["queens-knight"] } })),
    );
    let (as_white, as_black) = ("/R1BQKBNR w", "r1bqkbnr/");

    desk.run_with_input(&["play", "giver", "--color", "white"], "e4\nresign\n")
        .succeeded();
    assert_has(&desk.run(&["games", "last"]).succeeded().out, &[as_black]);

    let site = Site::open(&desk, &[]);
    let table = site.ask(
        "POST /api/games",
        json!({ "bot": "giver", "color": "black" }),
    );
    assert_has(&table["plies"][0].to_string(), &[as_white]);

    desk.ask("arena giver stockfish --games 2 --seed 1 --pgn games.pgn");
    let starts: Vec<String> = games(&desk.read("games.pgn"))
        .iter()
        .map(|game| game.history.prefix(0).fen())
        .collect();
    assert!(
        starts[0].contains(as_white) && starts[1].contains(as_black),
        "{starts:?}"
    );
}

#[test]
fn impossible_odds_and_starts_are_refused_by_name() {
    let desk = Desk::new();
    for (terms, cause) in [
        (json!({ "odds": ["king"] }), "game.odds"),
        (
            json!({ "start": "8/8/8/8/8/8/8/8 w - - 0 1" }),
            "game.start",
        ),
        (
            json!({ "start": "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1", "odds": ["queen"] }),
            "missing from its start",
        ),
    ] {
        desk.write_json("bot.json", &bot(json!({ "game": terms })));
        assert_has(desk.run(&["check", "bot.json"]).failure(), &[cause]);
    }
}

#[test]
fn one_bots_start_and_anothers_odds_must_leave_a_game() {
    let desk = Desk::new();
    let start = "3qk3/8/8/8/8/8/8/4K3 w - - 0 1";
    desk.write_json("a.json", &bot(json!({ "game": { "start": start } })));
    desk.write_json("b.json", &bot(json!({ "game": { "odds": ["queen"] } })));
    let run = desk.run(&["arena", "a.json", "b.json", "--games", "2"]);
    assert_has(
        run.failure(),
        &["do not go together", "insufficient material"],
    );
}

#[test]
fn uci_castles_by_taking_its_own_rook_in_chess960() {
    let desk = Desk::new();
    desk.write_json("bot.json", &castler(json!({})));
    let mut gui = Gui::launch(&desk, &["uci", "bot.json"]);
    assert_has(
        &gui.ask("uci", "uciok").join("\n"),
        &["option name UCI_Chess960 type check"],
    );
    let usual = "position startpos moves e2e4 e7e5 g1f3 g8f6 f1c4 f8c5\ngo";
    assert_eq!(gui.best_move(usual), "e1g1");
    gui.send("setoption name UCI_Chess960 value true");
    assert_eq!(gui.best_move(usual), "e1h1");
    assert_eq!(
        gui.best_move(&format!("ucinewgame\nposition fen {CASTLES_AT_ONCE}\ngo")),
        "f1g1"
    );
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn maia_says_what_stands_in_for_castling_that_it_cannot_represent() {
    let words = ["move", "maia-raw", "--fen", CASTLES_AT_ONCE, "--json"];
    let trace = Desk::new().run(&words).succeeded().json();
    assert!((chance_of(&trace, "O-O") - 0.2).abs() < 1e-6);
    assert_has(&trace["notices"].to_string(), &["Chess960", "20%"]);
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn the_arena_plays_chess960_in_pairs_and_its_games_review() {
    let desk = Desk::new();
    desk.ask("arena maia stockfish --openings chess960 --games 4 --seed 1 --pgn games.pgn");
    let played = games(&desk.read("games.pgn"));
    let starts: Vec<String> = played
        .iter()
        .map(|game| game.history.prefix(0).fen())
        .collect();
    assert!(
        starts[0] == starts[1] && starts[1] != starts[2],
        "{starts:?}"
    );
    assert!(
        played
            .iter()
            .all(|game| game.tag("Variant") == Some("Chess960") && game.white_score().is_some())
    );
    desk.write("one.pgn", played[0].to_string());
    assert_eq!(desk.ask("review one.pgn --tier low")["errors"], json!([]));
}

#[test]
fn a_person_castles_in_a_game_of_chess960_in_the_web_app() {
    let site = Site::open(&Desk::new(), &[]);
    let order =
        json!({ "bot": "stockfish", "fen": CASTLES_AT_ONCE, "color": "white", "hurry": true });
    let table = site.ask("POST /api/games", order);
    assert_eq!(site.play(&table, "f1g1")["plies"][1]["san"], "O-O");
}
