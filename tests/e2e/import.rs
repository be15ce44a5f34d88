//! Blundermind's saved bots.

use foible::bot::file;
use foible::session;
use rand::prelude::*;
use serde_json::{Value, json};

use crate::support::{Desk, assert_has, fixture};

const SAMPLES: [&str; 5] = [
    "maia-harbour-pilot",
    "stockfish-iron-kettle",
    "hybrid-two-lanterns",
    "book-madame-marginalia",
    "flat-old-pendulum",
];

fn path(sample: usize) -> String {
    fixture(&format!("blundermind/{}.json", SAMPLES[sample]))
        .display()
        .to_string()
}

fn original(sample: usize) -> Value {
    serde_json::from_slice(&std::fs::read(path(sample)).unwrap()).unwrap()
}

/// The bot, with its steps also under their ids, and the notes.
fn import(file: &str) -> (Value, String) {
    let run = Desk::new().run(&["import", file]).succeeded();
    let mut bot = run.json();
    for step in ["signals", "pipeline"]
        .map(|list| bot[list].as_array().unwrap().clone())
        .concat()
    {
        let id = step["id"]
            .as_str()
            .or(step["use"].as_str())
            .unwrap()
            .to_owned();
        bot["step"][id] = step;
    }
    (bot, run.err)
}

#[track_caller]
fn assert_holds(bot: &Value, expected: Value) {
    for (pointer, value) in expected.as_object().unwrap() {
        assert_eq!(
            bot.pointer(&format!("/{pointer}")).unwrap_or(&Value::Null),
            value,
            "{pointer}"
        );
    }
}

#[test]
fn harbour_pilot() {
    let (bot, notes) = import(&path(0));
    assert_eq!(notes, "");
    assert_holds(
        &bot,
        json!({
            "name": "Harbour Pilot", "rating": 1350, "source/use": "maia", "budget": 90, "floor": 340, "openings": null,
            "game/time": "5+3", "game/may-flag": false,
            "step/temperature/with/temperature": 1.3, "step/top-choice/with/share": 0.3,
            "step/fort-knox/strength": 3, "step/structure/strength": 2, "step/trade/strength": -1, "step/chaos/strength": -2,
            "step/panicky/strength": 2, "step/prefer-knight/strength": 2, "step/prefer-queen/strength": -1,
            "step/development": { "use": "development", "strength": 3, "when": { "phase": "opening" } },
            "step/passed-pawns/when": { "phase": "endgame", "advantage": "winning" },
            "step/gives-check/when": { "advantage": "losing", "clock": "opponent-pressured" },
            "step/complexity-time/with/base": 4,
            "premoves": { "confidence": 0.85, "rate": 0.6, "clock": 20, "opponent-clock": 15, "bust-delay": 1.5 },
            "step/pressure-rating/with/elo/points/0": [1, -250], "step/pressure-rating/with/elo/points/7": [200, 0],
            "step/pressure-temperature/with/temperature/points/0": [1, 3.0769],
            "draws": { "accept": { "margin": 80 }, "swindle": { "behind": 600, "from-move": 36 } },
        }),
    );
}

#[test]
fn iron_kettle() {
    let (bot, notes) = import(&path(1));
    assert_has(&notes, &["Stockfish skill 12"]);
    let main_line = json!([{ "use": "masters", "pick": "main-line" }]);
    assert_holds(
        &bot,
        json!({
            "name": "Imported Bot", "rating": 1775, "source/use": "stockfish", "budget": 60, "floor": 60,
            "step/temperature/with/temperature": 0.4, "step/fixed-time/with/seconds": 3, "step/jitter": null,
            "openings/depth": 12, "openings/white/books": main_line, "openings/black/books": main_line,
            "step/pressure-rating": null, "step/pressure-window": null, "game/time": null, "game/color": "black",
        }),
    );
}

#[test]
fn two_lanterns() {
    let slot = |kind, weight, rating| json!({ "use": kind, "weight": weight, "rating": rating });
    assert_holds(
        &import(&path(2)).0,
        json!({
            "source/slots": [slot("maia", 55, 1900), slot("maia", 25, 1100), slot("stockfish", 20, 1375)],
            "budget": 150, "floor": null, "game/time": "10+0",
            "step/attacker/strength": 3, "step/gambito/strength": 2, "step/luck/strength": 1,
            "step/quality-window/with": { "low": 2, "high": 100 }, "step/min-probability/with/threshold": 0.02,
            "step/mirror-time/with/offset": -20,
            "step/pressure-rating/with/elo/points/0": [1, -400], "step/pressure-window/with/shift/points/0": [1, 60],
            "openings/white/repertoire": [{ "name": "King's Gambit", "weight": 60 }, { "name": "Vienna Game", "weight": 40 }],
            "openings/black": { "books": [{ "use": "lichess", "pick": "main-line", "modern": true }] },
            "draws": { "offer": { "within": 30, "from-move": 34 } },
        }),
    );
}

#[test]
fn madame_marginalia() {
    let (bot, notes) = import(&path(3));
    assert_has(&notes, &["cplxBaseMode"]);
    let explorer = json!({ "use": "lichess", "pick": "styled", "rating": 1800 });
    assert_holds(
        &bot,
        json!({
            "name": "Madame Marginália", "rating": 1650, "budget": 70, "floor": 280, "game/time": "15+10", "game/takebacks": 2,
            "step/temperature/with/temperature": 0.8, "step/top-choice/with/share": 0.5,
            "openings/depth": 14,
            "openings/white/repertoire/0/weight": 42, "openings/white/repertoire/1/weight": 18,
            "openings/white/repertoire/1/moves": "e4 e5 Nf3 Nc6 d4 exd4 c3",
            "openings/white/repertoire/2/weight": 25, "openings/white/repertoire/3": { "weight": 15 },
            "openings/white/books": [{ "use": "masters", "pick": "main-line", "min-games": 4 }, explorer],
            "openings/black/repertoire/1/moves": "d4 d5 c4 c6", "openings/black/books": [explorer],
            "step/chaos/strength": 2, "step/space-cadet/strength": 3, "step/tension/strength": 1,
            "step/prophylaxis/strength": 2, "step/defended-pieces/strength": 2,
            "step/pressure-rating/with/elo/points/0": [1, -300], "step/pressure-temperature": null,
            "draws": { "accept": { "margin": 200 } },
        }),
    );
}

#[test]
fn old_pendulum() {
    let (bot, notes) = import(&path(4));
    assert_has(&notes, &["skill 7 ", "pressureLevel", "strictness"]);
    assert_holds(
        &bot,
        json!({
            "name": "Old Pendulum", "game/color": "white",
            "source/slots": [{ "use": "stockfish", "weight": 40, "rating": 1275 }, { "use": "maia", "weight": 60, "rating": 1400 }],
            "step/temperature/with/temperature": 1.2, "step/panicky/strength": 3, "step/fixed-time/with/seconds/points/0": [0, 6],
            "openings/depth": 8, "openings/black": null,
            "openings/white/repertoire": [{ "name": "London System", "weight": 80 }, { "weight": 20 }],
        }),
    );
}

#[tokio::test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
async fn each_sample_plays_a_whole_game_as_it_is_and_moves_like_its_import() {
    use crate::support::{game, player, simulated, unsaved};
    let desk = Desk::new();
    let host = desk.host();
    for sample in 0..SAMPLES.len() {
        let imported = desk.write("imported.json", desk.run(&["import", &path(sample)]).out);
        let trace = |file: &str| {
            desk.run(&[
                "move", file, "--seed", "3", "--json", "--moves", "a3 h6", "--clock", "9",
            ])
            .json()
        };
        assert_eq!(
            trace(&path(sample))["candidates"],
            trace(&imported)["candidates"]
        );

        let seats = shakmaty::ByColor {
            white: player(&host, &path(sample), 1),
            black: player(&host, "stockfish", 1),
        };
        let mut game = unsaved(session::Session::between(
            game(""),
            seats,
            simulated("15+10"),
            Default::default(),
        ));
        while game.session().outcome().is_none() {
            game.tick().await.unwrap();
            if let Some(decision) = game.session().planned() {
                assert_eq!(decision.faults().next(), None);
            }
        }
    }
}

#[test]
fn a_share_link_is_the_same_bot() {
    use base64::Engine;
    let mut config = original(3)["config"].clone();
    config["botName"] = "Madame Marginália".into();
    let link = format!(
        "https://bots.example/#bot={}",
        base64::prelude::BASE64_URL_SAFE_NO_PAD.encode(config.to_string())
    );
    let desk = Desk::new();
    assert_eq!(import(&link).0, import(&path(3)).0);
    assert_eq!(
        import(&desk.write("link.txt", format!("{link}\r\n"))).0,
        import(&path(3)).0
    );
    assert_eq!(
        desk.run(&["bots", &link]).succeeded().json()["rating"],
        1650
    );
    assert_has(
        desk.run(&["import", &link[..200]]).failure(),
        &["link is damaged or cut short"],
    );
}

#[test]
fn what_cannot_be_carried_over_is_listed_and_a_token_goes_nowhere() {
    let desk = Desk::new();
    let file = json!({
        "engine": "maia3", "token": "lip_secret", "elo": 9000, "cpBudget": "lots", "blindConviction": true, "tcTime": 90, "tcBonus": 30,
        "attractorValues": { "sharpness": 2, "entropy": 0 }, "customControls": [{ "metric": "vibes", "value": 1 }],
        "openingModeWhite": "repertoire", "repSlots": { "white": [{ "code": "C42", "name": "Their Petroff" }, { "name": "Nonesuch" }] },
    });
    let (bot, notes) = import(&desk.write_json("odd.json", &file));
    assert_has(
        &notes,
        &[
            "elo is out of range",
            "cpBudget is not a number",
            "blindConviction",
            "tcBonus",
            "\"sharpness\"",
            "\"vibes\"",
            "\"Nonesuch\"",
        ],
    );
    assert!(!notes.contains("entropy") && !format!("{bot}{notes}").contains("lip_secret"));
    assert_eq!(bot["openings"]["white"]["repertoire"][0]["eco"], "C42");

    for (text, cause) in [
        (
            r#"{"version": 2, "baseElo": 1500, "engine": "maia"}"#,
            "prototype",
        ),
        (r#"{"engine": "leela"}"#, "unknown engine \"leela\""),
        (r#"{"name": "x"}"#, "not a Blundermind bot"),
        (r#"{"format": 1}"#, "a Foible bot already"),
        ("{", "not valid JSON"),
    ] {
        assert_has(
            desk.run_with_input(&["import", "-"], text).failure(),
            &[cause],
        );
    }
}

#[test]
fn whatever_is_in_a_setting_the_result_is_a_valid_bot() {
    fn pointers(value: &Value, at: String) -> Vec<String> {
        let members = value
            .as_object()
            .into_iter()
            .flatten()
            .map(|(key, member)| (key.clone(), member));
        let items = value
            .as_array()
            .into_iter()
            .flatten()
            .enumerate()
            .map(|(index, item)| (index.to_string(), item));
        members
            .chain(items)
            .flat_map(|(key, inner)| pointers(inner, format!("{at}/{key}")))
            .chain([at.clone()])
            .collect()
    }
    let (host, mut random) = (Desk::new().host(), SmallRng::seed_from_u64(5));
    let junk = [
        json!(null),
        json!(-1e300),
        json!(1e300),
        json!(0),
        json!("\n"),
        json!([]),
        json!({}),
        json!(true),
        json!(0.00001),
    ];
    for case in 0..300 {
        let mut file = original(case % SAMPLES.len());
        for _ in 0..6 {
            let pointer = pointers(&file, String::new())
                .into_iter()
                .choose(&mut random)
                .unwrap();
            *file.pointer_mut(&pointer).unwrap() = junk.iter().choose(&mut random).unwrap().clone();
        }
        if let Ok((bot, _)) = file::import("file", file.to_string().as_bytes()) {
            host.parse_bot("bot", bot.to_string().as_bytes())
                .unwrap_or_else(|error| panic!("{error}\n{file}"));
        }
    }
}
