//! The builder's edits go into a bot's own file, which keeps its comments and its parent.

use rand::prelude::*;
use serde_json::{Value, json};

use crate::support::{Desk, Site};

const FILE: &str = r#"// My attacker.
{
  "format": 1,
  "extends": "standard", // the base
  "name": "Mine",
  /* Not too wild. */
  "budget": 60,
  "pipeline": [
    // The point of it.
    { "id": "attacker", "strength": 4 },
    { "use": "prefer-knight", "strength": 1.0, "before": "temperature" }, // horses
  ],
}
"#;

#[test]
fn an_edit_changes_only_what_was_edited() {
    let desk = Desk::new();
    desk.write("home/bots/mine.json", FILE);
    let site = Site::open(&desk, &[]);
    let mut bot = site.ask("GET /api/bots/mine", Value::Null)["bot"].clone();
    let write = |bot: &Value| {
        site.ask(
            "POST /api/write",
            json!({ "bot": bot, "text": FILE, "id": "mine" }),
        )["text"]
            .clone()
    };
    assert_eq!(write(&bot), FILE);

    (bot["budget"], bot["pipeline"][7]["strength"]) = (json!(80), json!(-2));
    assert_eq!(
        write(&bot),
        FILE.replace(": 60", ": 80").replace(": 4 ", ": -2 ")
    );
}

fn edit_at_random(bot: &mut Value, random: &mut SmallRng) {
    let curve = json!({ "by": "mood", "points": [[0, 1], [50, random.random_range(-5..5)]] });
    let steps = bot["pipeline"].as_array_mut().unwrap();
    let (some, other) = (
        random.random_range(0..steps.len()),
        random.random_range(0..steps.len()),
    );
    let has_strength = steps[some].get("strength").is_some();
    match random.random_range(0..13) {
        0 if steps.len() > 1 => drop(steps.remove(some)),
        1 => steps.swap(some, other),
        2 => steps.insert(
            some,
            json!({ "use": (["trade", "temperature", "mobility"].choose(random)) }),
        ),
        3 if has_strength => {
            steps[some]["strength"] = [curve, json!(2)].into_iter().choose(random).unwrap()
        }
        4 => drop(
            steps[some].as_object_mut().unwrap().shift_remove(
                ["strength", "when", "with"]
                    .into_iter()
                    .choose(random)
                    .unwrap(),
            ),
        ),
        5 => steps[some]["when"] = json!({ "phase": (["opening", "endgame"].choose(random)) }),
        6 => {
            steps[some] = json!({ "id": format!("slot-{}", random.random::<u32>()), "use": "chaos", "bypass": true })
        }
        7 => {
            bot["source"] = json!({ "use": (["maia", "stockfish"].choose(random)), "calibrate": random.random::<bool>() })
        }
        8 => {
            bot["draws"] = [
                json!({ "resign": {} }),
                json!({ "accept": { "margin": 5 } }),
            ]
            .into_iter()
            .choose(random)
            .unwrap()
        }
        9 => {
            bot["rating"] = json!({ "by": "mood", "points": [[0, random.random_range(800..2000)]] })
        }
        10 => {
            bot["openings"] =
                json!({ "white": { "repertoire": [{ "moves": (["e4", "d4"].choose(random)) }] } })
        }
        _ => drop(
            bot.as_object_mut().unwrap().shift_remove(
                ["floor", "draws", "openings", "source"]
                    .into_iter()
                    .choose(random)
                    .unwrap(),
            ),
        ),
    }
}

#[test]
fn whatever_is_edited_the_file_gives_that_bot_and_keeps_its_parent() {
    let (host, mut random) = (Desk::new().host(), SmallRng::seed_from_u64(16));
    let load = |text: &str| {
        host.parse_bot("", text.as_bytes())
            .unwrap_or_else(|error| panic!("{error} in {text}"))
    };
    // An id or a strength that is written out means the same as its default.
    let meaning = |text: &str| {
        let bot = load(text);
        let mut file = json!(bot.file);
        let steps = &bot.steps[bot.file.signals.len()..];
        for (written, step) in file["pipeline"]
            .as_array_mut()
            .unwrap()
            .iter_mut()
            .zip(steps)
        {
            written["id"] = json!(step.id);
            if !written["strength"].is_object() {
                written["strength"] = json!(step.strength_at_rest());
            }
        }
        file
    };
    for _ in 0..60 {
        let mut text = FILE.to_owned();
        for _ in 0..6 {
            let mut wanted = json!(load(&text).file);
            (0..random.random_range(1..4)).for_each(|_| edit_at_random(&mut wanted, &mut random));
            if host.parse_bot("", wanted.to_string().as_bytes()).is_ok() {
                let revised = host.revise_bot(None, &text, wanted.clone()).unwrap();
                assert_eq!(
                    meaning(&revised),
                    meaning(&wanted.to_string()),
                    "from {text} to {revised}"
                );
                text = revised;
            }
        }
        crate::support::assert_has(
            &text,
            &[
                "// My attacker.",
                "\"extends\": \"standard\", // the base",
                "Not too wild",
            ],
        );
    }
}
