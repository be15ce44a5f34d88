//! Reading bot files: what is accepted, how `extends` merges, and what errors say.

use rand::prelude::*;
use serde_json::{Value, json};

use crate::support::{Desk, assert_has, bot};

const CLEAN: &str = "{\n\"format\": 1,\n\"name\": \"Café\",\n\"rating\": 1500,\n\"pipeline\": [{\"use\": \"attacker\", \"strength\": 3}]\n}\n";

#[test]
fn files_as_people_save_them_read_like_clean_ones() {
    let desk = Desk::new();
    let host = desk.host();
    let read = |bytes: &[u8]| {
        serde_json::to_value(&host.load_bot(&desk.write("bot.json", bytes)).unwrap().file).unwrap()
    };
    let marked = format!("\u{feff}{CLEAN}");
    for variant in [
        marked.clone().into_bytes(),
        CLEAN.replace('\n', "\r\n").into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        CLEAN.chars().map(|c| c as u8).collect(),
        format!(
            "// mine\n{}",
            CLEAN
                .replace("1500,", "1500.0, /* Elo */")
                .replace("3}]", "+3,},],")
        )
        .into_bytes(),
        CLEAN
            .replace(
                "\"format\"",
                "\"$schema\": \"bot.schema.json\", \"floor\": null, \"format\"",
            )
            .into_bytes(),
    ] {
        assert_eq!(read(&variant), read(CLEAN.as_bytes()));
    }
}

#[test]
fn an_error_gives_the_file_the_place_and_the_fix() {
    let desk = Desk::new();
    let steps = "{\"use\": \"attacker\"},\n{\"use\": \"temperature\"},\n  {\"use\": \"atacker\"}";
    desk.write(
        "mine.json",
        format!(
            "{{\"format\": 1, \"name\": \"Mine\", \"rating\": 1500, \"pipeline\": [\n{steps}]}}"
        ),
    );
    let expected = "error: mine.json:4:4: pipeline[2].use: no plugin \"atacker\"; did you mean \"attacker\"?\n";
    for command in ["check", "move", "play"] {
        assert_eq!(desk.run(&[command, "mine.json"]).failure(), expected);
    }
    assert_eq!(
        desk.run(&["check", "mine.json", "--json"]).json()[0]["problems"][0]["path"],
        "pipeline[2].use"
    );
}

#[test]
fn each_kind_of_mistake_is_explained() {
    let host = Desk::new().host();
    let cases = include_str!("../fixtures/wrong-bots.txt")
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    let lines: Vec<&str> = cases.collect();
    for case in lines.chunks(2) {
        let file = bot(serde_json::from_str(case[0]).unwrap()).to_string();
        let error = host
            .parse_bot("bot", file.as_bytes())
            .err()
            .unwrap_or_else(|| panic!("accepted: {}", case[0]));
        assert_has(&error.to_string(), &[case[1].trim()]);
    }
}

#[test]
fn malformed_text_is_refused_with_the_cause() {
    let host = Desk::new().host();
    for (text, cause) in [
        ("", "holds one object"),
        ("[1]", "holds one object"),
        ("{\"format\": 1\n\"name\": \"x\"}", "not valid JSON"),
        ("{“format”: 1}", "straight quotation marks"),
        ("{\"format\": 1, \"rating\": 1e999}", "too large"),
        (
            "{\"format\": 1,\n\"format\": 1}",
            "bot:2:1: format: this key is already on line 1",
        ),
        (
            &format!("{{\"x\": {}1{}}}", "[".repeat(100), "]".repeat(100)),
            "nested more than",
        ),
        (&"[".repeat(100_000), "not valid JSON"),
        (&" ".repeat(2 << 20), "limit of 1 MiB"),
    ] {
        assert_has(
            &host
                .parse_bot("bot", text.as_bytes())
                .err()
                .unwrap()
                .to_string(),
            &[cause],
        );
    }
}

#[test]
fn damaged_files_never_panic_or_print_control_codes() {
    let (host, mut random) = (Desk::new().host(), SmallRng::seed_from_u64(5));
    let mut refused = 0;
    for _ in 0..3000 {
        let mut bytes = include_bytes!("../../bots/firebrand.json").to_vec();
        for _ in 0..random.random_range(1..4) {
            let place = random.random_range(0..bytes.len());
            bytes[place] = if random.random::<bool>() {
                random.random()
            } else {
                b"{}[]\",:-0e/".iter().copied().choose(&mut random).unwrap()
            };
        }
        if let Err(error) = host.parse_bot("bot", &bytes) {
            assert!(
                !error
                    .to_string()
                    .chars()
                    .any(|c| c.is_control() && c != '\n')
            );
            refused += 1;
        }
    }
    assert!(refused > 1500);
}

fn merged(child: Value) -> Value {
    let desk = Desk::new();
    let parent = bot(json!({
        "floor": 300,
        "source": { "use": "stockfish", "skill": 3 },
        "search": { "depth": 4, "nodes": 9000 },
        "pipeline": [
            { "use": "attacker", "strength": 1, "when": { "phase": "opening", "advantage": "equal" } },
            { "id": "late", "use": "passed-pawns", "strength": 2 },
            { "use": "temperature", "with": { "temperature": 2 } },
        ],
    }));
    desk.write_json("shared/parent.json", &parent);
    let mut file = json!({ "format": 1, "extends": "../shared/parent.json" });
    file.as_object_mut()
        .unwrap()
        .extend(child.as_object().unwrap().clone());
    desk.write_json("mine/child.json", &file);
    desk.run(&["bots", "mine/child.json"]).succeeded().json()
}

#[test]
fn objects_merge_and_null_removes() {
    let file = merged(
        json!({ "rating": 900, "floor": null, "search": { "depth": 3 }, "source": { "use": "maia" } }),
    );
    assert_eq!(
        (&file["name"], &file["rating"], file.get("floor")),
        (&json!("Test"), &json!(900), None)
    );
    assert_eq!(
        (&file["search"], &file["source"]),
        (
            &json!({ "depth": 3, "nodes": 9000 }),
            &json!({ "use": "maia" })
        )
    );
    assert_eq!(merged(json!({ "pipeline": null })).get("pipeline"), None);
}

#[test]
fn a_child_changes_removes_inserts_and_appends_steps() {
    let changes = json!([
        { "use": "attacker", "strength": -4, "when": { "advantage": null } },
        { "id": "late", "remove": true },
        { "id": "early", "use": "passed-pawns", "before": "attacker" },
        { "use": "attacker" },
    ]);
    let expected = json!([
        { "use": "passed-pawns", "id": "early" },
        { "use": "attacker", "strength": -4, "when": { "phase": "opening" } },
        { "use": "temperature", "with": { "temperature": 2 } },
        { "use": "attacker" },
    ]);
    assert_eq!(merged(json!({ "pipeline": changes }))["pipeline"], expected);
}

#[test]
fn an_inherited_mistake_is_blamed_on_the_file_that_holds_it() {
    let desk = Desk::new();
    desk.write_json(
        "parent.json",
        &bot(json!({ "pipeline": [{ "use": "attacker", "strength": 9 }] })),
    );
    desk.write_json(
        "child.json",
        &json!({ "format": 1, "extends": "parent.json", "pipeline": [{ "use": "tmperature", "before": "attacker" }] }),
    );
    let run = desk.run(&["check", "child.json"]);
    let lines: Vec<&str> = run.failure().lines().collect();
    assert_has(lines[0], &["child.json:", "pipeline[0].use"]);
    assert_has(lines[1], &["parent.json:", "pipeline[0].strength"]);
}

#[test]
fn an_extends_cycle_is_named() {
    let desk = Desk::new();
    desk.write_json("a.json", &json!({ "format": 1, "extends": "b.json" }));
    desk.write_json("b.json", &json!({ "format": 1, "extends": "./a.json" }));
    assert_has(
        desk.run(&["check", "a.json"]).failure(),
        &["b.json:", "extends: ", "cycle: a.json -> b.json -> a.json"],
    );
}

#[test]
fn a_users_bot_works_by_name_and_may_extend_the_built_in_that_it_replaces() {
    let desk = Desk::new();
    desk.write_json(
        "home/bots/stockfish.json",
        &json!({ "format": 1, "extends": "stockfish", "name": "Mine", "floor": 5, "search": { "depth": 2 } }),
    );
    desk.write("home/bots/broken.json", "{");
    let run = desk.run(&["bots", "--json"]).succeeded();
    assert!(
        run.json()
            .as_array()
            .unwrap()
            .iter()
            .any(|bot| bot["id"] == "stockfish" && bot["name"] == "Mine")
    );
    assert_has(&run.err, &["\"broken\" is left out"]);
    assert_eq!(
        desk.run(&["bots", "queenmaker"]).json().get("search"),
        None,
        "built-ins extend only built-ins"
    );
}

#[test]
fn a_new_curve_inherits_nothing_and_repeated_steps_are_numbered_as_in_the_trace() {
    let desk = Desk::new();
    let old = json!({ "by": "clock", "axis": "log", "points": [[1, 1]], "otherwise": 1 });
    desk.write(
        "lib/parts.wasm",
        std::fs::read(crate::support::fixture("misbehaving.wasm")).unwrap(),
    );
    let steps = json!([{ "use": "attacker" }, { "use": "attacker", "strength": old }, { "use": "parts.wasm#whimsical" }]);
    desk.write_json("lib/parent.json", &bot(json!({ "pipeline": steps })));
    let new = json!({ "by": "move-number", "points": [[1.0, 5.0]] });
    let changes =
        json!([{ "id": "attacker-2", "strength": new }, { "id": "whimsical", "strength": 1 }]);
    desk.write_json(
        "child.json",
        &json!({ "format": 1, "extends": "lib/parent.json", "pipeline": changes }),
    );

    let printed = desk.run(&["bots", "child.json"]).succeeded();
    assert_eq!(printed.json()["pipeline"][1]["strength"], new);
    desk.write("flat.json", printed.out);
    let trace = desk
        .run(&["move", "flat.json", "--json"])
        .succeeded()
        .json();
    assert_eq!(
        [0, 1, 2].map(|index| &trace["steps"][index]["id"]),
        ["attacker", "attacker-2", "whimsical"]
    );
}
