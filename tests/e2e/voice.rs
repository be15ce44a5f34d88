//! What bots say, and where it goes.

use foible::session::Outcome;
use foible::{Action, Event, Game};
use serde_json::{Value, json};
use shakmaty::Color::{Black, White};

use crate::support::{Desk, Gui, Site, against, assert_has, bot, game, rogue};

const HOSTILE: &str = "} 1-0 {[%clk 0:00:01] <b>hi</b>";

fn talker(lines: Value) -> Value {
    bot(json!({ "rating": 2800, "voice": { "lines": lines, "with": { "gap": 0, "chatter": 1 } } }))
}

/// The lines and the notices that follow a person's move.
async fn answer_to(game: &mut Game, mv: &str) -> Vec<String> {
    let mut actions = game.send(Event::Move(mv.to_owned())).await.unwrap();
    if game.session().is_bots_turn() {
        actions.extend(game.let_bot_move().await.unwrap());
    }
    texts(actions)
}

fn texts(actions: Vec<Action>) -> Vec<String> {
    let text = |action| match action {
        Action::Speak { line, .. } | Action::Notify(line) => Some(line),
        _ => None,
    };
    actions.into_iter().filter_map(text).collect()
}

#[tokio::test]
async fn it_greets_notices_a_blunder_obeys_its_gates_and_never_repeats_itself() {
    let desk = Desk::new();
    let file = talker(json!({
        "start": ["Hello."],
        "your-blunder": ["{move}?"],
        "my-move": ["Once.", { "say": "Woe.", "when": { "advantage": "losing" } }],
        "win": ["Mine."],
    }));
    let mut table = against(
        desk.player(&desk.host(), &file, 1),
        Black,
        game("e4 e5"),
        "none",
    );
    let mut said = texts(table.send(Event::Greet).await.unwrap());
    for mv in ["Nc3", "Ba6"] {
        said.extend(answer_to(&mut table, mv).await);
    }
    said.extend(texts(table.send(Event::Resign(White)).await.unwrap()));
    assert_eq!(said, ["Hello.", "Once.", "Ba6?", "Mine."]);
    assert!(
        table
            .session()
            .outcome()
            .is_some_and(|end: Outcome| end.winner() == Some(Black))
    );
}

#[tokio::test]
async fn a_flood_of_speech_is_named_and_silenced_and_the_game_goes_on() {
    let desk = Desk::new();
    let host = desk.host();
    let scripts = json!({
        "drones.rhai": "about(\"Drones\"); fn speak(event) { loop {} }",
        "rants.rhai": "about(\"Rants\"); fn speak(event) { let text = \"\"; text.pad(999, 'x'); text }",
        "babbles.rhai": "about(\"Babbles\"); fn speak(event) { \"Again!\" }",
    });
    for (name, cause) in [
        ("drones", "fuel"),
        ("rants", "limit of 200"),
        ("babbles", "60 lines"),
    ] {
        for voice in [rogue(name), format!("{name}.rhai")] {
            let file = bot(json!({ "scripts": scripts, "voice": { "use": voice } }));
            let mut table = against(desk.player(&host, &file, 1), Black, game(""), "none");
            let mut said = Vec::new();
            // Each takeback is one more chance to speak.
            for mv in ["e4", "d4"].into_iter().cycle().take(40) {
                said.extend(answer_to(&mut table, mv).await);
                assert_eq!(table.session().history().plies(), 2);
                table.send(Event::Takeback(White)).await.unwrap();
            }
            assert_has(said.last().unwrap(), &["silenced", cause]);
            assert_eq!(
                said.len(),
                if name == "babbles" { 61 } else { 1 },
                "{voice}"
            );
        }
    }
}

#[test]
fn the_terminal_and_the_saved_game_carry_a_line_as_text_unless_it_is_muted() {
    let desk = Desk::new();
    desk.write_json(
        "bot.json",
        &talker(json!({ "start": ["Hello."], "my-move": [HOSTILE] })),
    );
    let play = |flags: &[&str], input: &str| {
        let words = [&["play", "bot.json"], flags].concat();
        desk.run_with_input(&words, input).succeeded().out
    };
    assert_has(&play(&[], "e4\nresign\n"), &["Hello.", HOSTILE]);
    let pgn = desk.run(&["games", "last"]).succeeded().out;
    let record = foible::chess::pgn::Reader::new(pgn.as_bytes())
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    assert_eq!(
        (record.history.plies(), record.white_score()),
        (2, Some(0.0))
    );
    assert_has(&record.notes[1].comment, &["Test:", "<b>hi</b>"]);

    assert!(!play(&["--mute"], "e4\nresign\n").contains("Hello."));
    assert!(!play(&[], "mute\ne4\nresign\n").contains("<b>"));
}

#[test]
fn a_line_that_looks_like_the_next_games_tags_stays_in_its_comment() {
    let desk = Desk::new();
    let line = format!("{} [Event \"a\"] [Site \"b\"] hello", "x".repeat(69));
    desk.write_json("bot.json", &talker(json!({ "start": [line] })));
    desk.run_with_input(&["play", "bot.json"], "e4\nresign\n")
        .succeeded();
    assert_eq!(desk.ask("games last")["result"], "0-1");
}

#[test]
fn uci_says_a_line_as_one_info_string_unless_it_is_muted() {
    let desk = Desk::new();
    let script = "about(\"Forges\"); fn speak(event) { \"ha\\nbestmove a1a1\" }";
    let file = json!({ "scripts": { "forges.rhai": script }, "voice": { "use": "forges.rhai" } });
    desk.write_json("bot.json", &bot(file));
    let mut gui = Gui::launch(&desk, &["uci", "bot.json"]);
    let lines = gui.ask("position startpos\ngo", "bestmove");
    assert!(
        lines
            .iter()
            .any(|line| line.starts_with("info string says: ha") && line.ends_with("a1a1"))
    );
    assert_ne!(lines.last().unwrap(), "bestmove a1a1");
    let commands = "setoption name Mute value true\nposition startpos moves e2e4 e7e5\ngo";
    assert!(!gui.ask(commands, "bestmove").concat().contains("says"));
}

#[test]
fn the_web_app_shows_the_latest_line_until_it_is_muted() {
    let site = Site::open(&Desk::new(), &[]);
    let order =
        json!({ "bot": talker(json!({ "my-move": ["Mine."] })), "color": "white", "hurry": true });
    let table = site.ask("POST /api/games", order);
    assert_eq!(site.play(&table, "e4")["black"]["says"], "Mine.");
    let muted = site.command(&table, json!({ "do": "mute", "muted": true }));
    assert_eq!(
        (&muted["muted"], &muted["black"]["says"]),
        (&json!(true), &Value::Null)
    );
}

#[test]
fn a_misspelt_event_or_an_overlong_line_is_refused() {
    let desk = Desk::new();
    for (lines, cause) in [
        (json!({ "your-blundr": ["Ha."] }), "your-blunder"),
        (json!({ "start": ["x".repeat(141)] }), "140"),
        (json!({ "start": ["Hello, {name}."] }), "no {name}"),
    ] {
        desk.write_json("bot.json", &talker(lines));
        assert_has(
            desk.run(&["check", "bot.json"]).failure(),
            &["voice.lines", cause],
        );
    }
}

#[test]
fn the_eleven_personalities_have_a_portrait_a_biography_and_a_voice() {
    let site = Site::open(&Desk::new(), &[]);
    let listing = site.ask("GET /api/bots", Value::Null);
    let cards = listing["bots"].as_array().unwrap().iter();
    let drawn: Vec<&Value> = cards.filter(|card| card["portrait"].is_string()).collect();
    assert_eq!(drawn.len(), 11);
    for card in drawn {
        assert!(card["biography"].is_string(), "{card}");
        let file = site.ask(
            &format!("GET /api/bots/{}", card["id"].as_str().unwrap()),
            Value::Null,
        );
        assert!(file["bot"]["voice"]["lines"]["start"].is_array(), "{card}");
        let (status, picture) = site.raw(
            &format!("GET /api/portraits/{}", card["id"].as_str().unwrap()),
            "",
            b"",
        );
        assert!(status == 200 && picture.contains("<svg"), "{card}");
    }
}
