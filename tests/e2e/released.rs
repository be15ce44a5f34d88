//! What the first release stored must open, whole, in every later one. These fixtures are never rebuilt.

use foible::library::packs::Index;
use foible::library::store::{Home, Settings};
use serde_json::{Value, json};

use crate::support::{Desk, Site, assert_has, files_under, fixture};

fn veterans_desk() -> Desk {
    let (desk, released) = (Desk::new(), fixture("released"));
    for file in files_under(&released) {
        desk.write(
            file.strip_prefix(&released).unwrap().to_str().unwrap(),
            std::fs::read(&file).unwrap(),
        );
    }
    std::fs::copy(
        desk.path("cavalry-1.0.0.foible"),
        desk.path("home/packs/cavalry/1.0.0.foible"),
    )
    .unwrap();
    desk
}

/// Nothing may be set aside, or be worth a notice.
#[track_caller]
fn ask(desk: &Desk, command: &str) -> Value {
    let run = desk
        .run(&command.split(' ').chain(["--json"]).collect::<Vec<_>>())
        .succeeded();
    assert_eq!(run.err, "");
    run.json()
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn a_bot_with_its_pack_mood_rating_and_lessons() {
    let desk = veterans_desk();
    let trace = ask(&desk, "move veteran --moves e4,e5,Qh5,Nc6,Bc4");
    let step = |id: &str| {
        trace["steps"]
            .as_array()
            .unwrap()
            .iter()
            .find(|step| step["id"] == id)
            .unwrap()
    };
    assert_eq!(
        [&step("knight-forks")["status"], &step("trade")["status"]],
        ["ran", "idle"]
    );
    assert_eq!(
        [
            &step("nerves")["with"]["temperature"],
            &step("psyche")["with"]["reactivity"]
        ],
        [1.25, 0.5]
    );
    assert_eq!(trace["floor"]["limit"], 300.0);

    assert_eq!(
        ask(&desk, "mood veteran"),
        json!([{ "bot": "veteran", "mood": 21.4, "adaptive_rating": 1230.0 }])
    );
    assert_eq!(
        ask(&desk, "lessons veteran")["lessons"][0]["correction"],
        "g7g6"
    );
    assert_has(
        &ask(&desk, "pack list").to_string(),
        &["0b6e3538be29", "https://example.org/cavalry-1.0.0.foible"],
    );
    assert_has(
        &ask(&desk, "plugins cavalry.wasm").to_string(),
        &["knight-forks", "pawn-storm"],
    );
}

#[test]
fn settings_a_key_and_an_index() {
    let desk = veterans_desk();
    let settings = Settings::load(&Home::at(desk.path("home"))).unwrap();
    assert_eq!(settings.engines["other"].options["Hash"], "32");
    let index = Index::parse(&std::fs::read(desk.path("index.json")).unwrap()).unwrap();
    assert_eq!(
        index.find("cavalry", None).unwrap().file,
        "cavalry-1.0.0.foible"
    );

    crate::packs::write_kit(&desk, "1.0.0", 1);
    desk.run(&["pack", "build", "kit", "--sign"]).succeeded();
    assert_has(
        &ask(&desk, "pack inspect kit/kit-1.0.0.foible").to_string(),
        &["3b6a27bcceb6a42d"],
    );
}

#[test]
fn games_a_match_and_a_review() {
    let desk = veterans_desk();
    let game = ask(&desk, "games 1");
    assert_eq!(
        [&game["bot"], &game["result"], &game["ending"]],
        ["veteran", "0-1", "resignation"]
    );
    assert_has(
        game["pgn"].as_str().unwrap(),
        &["[BlackSeed \"1\"]", "2... Nb8"],
    );
    let results = ask(&desk, "arena --merge arena.pgn");
    assert_eq!([&results["seed"], &results["players"][0]["wins"]], [1, 2]);
    assert_eq!(
        ask(&desk, "review review.json")["games"][0]["moves"][6]["san"],
        "Qxf7#"
    );
}

#[test]
fn a_game_left_open_in_the_web_app() {
    let desk = veterans_desk();
    let site = Site::open(&desk, &[]);
    let state = site.play(&site.ask("GET /api/games", Value::Null)[0], "a3");
    assert_has(&state["plies"].to_string(), &["h3", "d5", "a3"]);
}

#[test]
fn a_table_and_a_review_of_format_2_a_guest_a_collection_and_the_register_of_moved_bots() {
    let (desk, formats) = (Desk::new(), fixture("formats"));
    for file in files_under(&formats) {
        desk.write(
            file.strip_prefix(&formats).unwrap().to_str().unwrap(),
            std::fs::read(&file).unwrap(),
        );
    }
    let site = Site::open(&desk, &[]);
    let state = site.play(&site.ask("GET /api/games", Value::Null)[0], "a3");
    assert!(
        state["thoughts"][1]["candidates"].is_array()
            && state["thoughts"][3]["candidates"].is_array()
    );
    assert_eq!(ask(&desk, "mood renamed")[0]["mood"], 30.0);

    let guest = site.ask("GET /api/guests", Value::Null)[0].take();
    assert_eq!(
        (&guest["name"], &guest["games"]),
        (&"Seat 1".into(), &1.into())
    );
    let collection = site.ask("GET /api/collections", Value::Null)[0].take();
    let game = site.ask(
        &format!(
            "GET /api/collections/{}/1",
            collection["id"].as_str().unwrap()
        ),
        Value::Null,
    );
    assert_has(game["pgn"].as_str().unwrap(), &["Qxf7#"]);
    let moves = ask(&desk, "review review-2.json")["games"][0]["moves"].take();
    assert_eq!(
        [&moves[0]["grade"], &moves[5]["motif"]],
        ["book", "allowed mate"]
    );
    assert_eq!(moves[5]["human"]["chart"]["ratings"][0], 700);
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn a_pack_of_contract_1_1_with_a_script_a_voice_and_a_plugin_that_asks() {
    let (desk, pack) = (Desk::new(), fixture("formats/kit-0.1.0.foible"));
    desk.run(&["pack", "install", pack.to_str().unwrap()])
        .succeeded();
    // Its script keeps the moves whose likeliest reply, which its component asks for, is obvious.
    let trace = ask(&desk, "move kit/lookout --moves e4,d5");
    let step = |id: &str| {
        trace["steps"]
            .as_array()
            .unwrap()
            .iter()
            .find(|step| step["id"] == id)
            .unwrap()
    };
    let [obvious, kept] = [
        &step("lookout")["facts"]["obvious"],
        &step("keen")["values"],
    ]
    .map(|values| values.as_array().unwrap());
    let mut moves = obvious
        .iter()
        .zip(kept)
        .map(|(obvious, kept)| (obvious.as_f64() >= Some(0.5), kept.as_f64() > Some(0.0)));
    assert!(moves.clone().all(|(obvious, kept)| obvious == kept) && moves.any(|(_, kept)| kept));
    let game = desk.run_with_input(&["play", "kit/lookout", "--color", "white"], "e4\n");
    assert_has(&game.succeeded().out, &["Oyez.", "8  .  n  b"]);
}

#[test]
fn a_table_of_ratings_moves_todays_rungs_as_it_moved_those_of_its_release() {
    let desk = veterans_desk();
    let mut stored: Value = serde_json::from_str(&desk.read("home/calibration.json")).unwrap();
    let ratings = |desk: &Desk| -> Vec<f64> {
        let table = desk.host().backend.calibration.clone();
        table.maia.iter().map(|rung| rung.rating).collect()
    };
    let before = ratings(&desk);
    for rung in stored["maia"].as_array_mut().unwrap() {
        rung["rating"] = json!(rung["rating"].as_f64().unwrap() + 70.0);
    }
    stored["stockfish"][1]["tilt"] = json!(0.07);
    desk.write_json("home/calibration.json", &stored);
    let moved = ratings(&desk).into_iter().zip(before);
    assert!(
        moved
            .map(|(now, was)| now - was)
            .all(|by| (by - 70.0).abs() < 1e-9)
    );
    assert_eq!(desk.host().backend.calibration.stockfish[1].tilt, 0.07);
}

#[test]
fn a_table_of_ratings_of_format_2() {
    let desk = Desk::new();
    let stored = std::fs::read_to_string(fixture("formats/calibration-2.json")).unwrap();
    desk.write("home/calibration.json", &stored);
    let read = serde_json::to_value(&desk.host().backend.calibration).unwrap();
    assert_eq!(read, serde_json::from_str::<Value>(&stored).unwrap());
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn a_replay_says_that_another_version_played_the_game() {
    let run = veterans_desk().run(&["games", "1", "--replay", "--json"]);
    assert_has(&run.err, &["played by another version of Foible (0.1.0)"]);
    assert_eq!(run.json()["other_version"], "0.1.0");
}
