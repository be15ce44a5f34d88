//! What a user has made or earned is never written over or left behind.

use std::fs::File;

use serde_json::json;

use crate::review::SCHOLAR;
use crate::support::{Desk, Gui, assert_has, bot, eventually, files_under};

fn teach(desk: &Desk, file: &str) {
    desk.write("games.pgn", SCHOLAR);
    desk.ask(&format!("study {file} games.pgn --player Novice"));
    desk.ask(&format!("mood {file} --set 40"));
}

/// How many lessons it has, and its mood.
fn kept(desk: &Desk, file: &str) -> (usize, f64) {
    let lessons = desk.ask(&format!("lessons {file}"))["lessons"]
        .as_array()
        .unwrap()
        .len();
    (
        lessons,
        desk.ask(&format!("mood {file}"))[0]["mood"]
            .as_f64()
            .unwrap(),
    )
}

#[test]
fn lessons_and_mood_follow_a_file_that_is_moved_or_renamed_but_not_a_copy() {
    let desk = Desk::new();
    let file = |name: &str, rating: u32| {
        bot(json!({ "name": name, "rating": rating, "mood": { "decay": 0 } }))
    };
    let replace = |old: &str, new: &str, content| {
        desk.write_json(new, &content);
        std::fs::remove_file(desk.path(old)).unwrap();
    };
    desk.write_json("first.json", &file("Novice", 200));
    teach(&desk, "first.json");

    replace("first.json", "club/second.json", file("Renamed", 200));
    assert_eq!(kept(&desk, "club/second.json"), (1, 40.0));
    replace(
        "club/second.json",
        "home/bots/second.json",
        file("Renamed", 300),
    );
    assert_eq!(kept(&desk, "second"), (1, 40.0));

    desk.write_json("copy.json", &file("Renamed", 300));
    desk.write_json("first.json", &file("Newcomer", 900));
    assert_eq!(
        [
            kept(&desk, "copy.json"),
            kept(&desk, "first.json"),
            kept(&desk, "second")
        ],
        [(0, 0.0), (0, 0.0), (1, 40.0)]
    );
}

#[test]
fn fit_keeps_every_file_that_it_replaces() {
    let desk = Desk::new();
    desk.write("games.pgn", SCHOLAR);
    desk.write("mine.json", "// By hand");
    for backup in ["mine.json.bak", "mine.json.bak2"] {
        let run = desk
            .run(&[
                "fit",
                "games.pgn",
                "--player",
                "Novice",
                "--rating",
                "900",
                "-o",
                "mine.json",
            ])
            .succeeded();
        assert_has(&run.err, &[&format!("kept as {backup}")]);
    }
    assert_eq!(desk.read("mine.json.bak"), "// By hand");
}

#[test]
fn a_review_never_costs_the_file_that_comes_in_on_standard_input() {
    let (desk, args) = (
        Desk::new(),
        ["review", "-", "--tier", "low", "--pgn", "games.pgn"],
    );
    let file = desk.write("games.pgn", SCHOLAR);
    let redirected = desk
        .command(&args)
        .stdin(File::open(file).unwrap())
        .output()
        .unwrap();
    assert_has(
        &String::from_utf8(redirected.stderr).unwrap(),
        &["games.pgn is being read"],
    );
    assert_eq!(desk.read("games.pgn"), SCHOLAR);

    desk.run_with_input(&args, SCHOLAR).succeeded();
    assert_eq!(
        desk.read("games.pgn.bak"),
        SCHOLAR,
        "through a pipe, nothing shows where it comes from"
    );
}

#[test]
fn a_game_that_ends_while_nothing_can_be_written_is_saved_once_it_can() {
    let desk = Desk::new();
    desk.write_json("home/bots/moody.json", &bot(json!({ "mood": {} })));
    let blockers =
        ["home/games", "home/moods", "home/ratings"].map(|folder| desk.write(folder, ""));
    let mut terminal = Gui::launch(
        &desk,
        &[
            "play",
            "moody",
            "--adaptive",
            "--fen",
            "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1",
        ],
    );
    terminal.ask("Ra8#", "You win");

    blockers
        .iter()
        .for_each(|blocker| std::fs::remove_file(blocker).unwrap());
    eventually("the rating is saved", || {
        desk.path("home/ratings/moody.json").exists()
    });
    assert_eq!(
        desk.ask("mood moody"),
        json!([{ "bot": "moody", "mood": -20.0, "adaptive_rating": 1700.0 }])
    );
    assert_has(
        &std::fs::read_to_string(&files_under(&desk.path("home/games"))[0]).unwrap(),
        &["Ra8#", "1-0"],
    );
}

#[test]
fn a_null_strength_is_no_strength() {
    let desk = Desk::new();
    desk.write_json(
        "base.json",
        &bot(json!({ "pipeline": [{ "use": "attacker", "strength": 5 }] })),
    );
    let pipeline = json!([{ "id": "attacker", "strength": null }, { "use": "trade", "strength": null }, { "use": "chaos" }]);
    desk.write_json(
        "child.json",
        &json!({ "format": 1, "extends": "base.json", "pipeline": pipeline }),
    );
    let steps = &desk.ask("move child.json")["steps"];
    assert_eq!(
        [0, 1, 2].map(|step| steps[step]["strength"].as_f64()),
        [0.0, 0.0, 3.0].map(Some)
    );
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn a_label_is_measured_without_lessons_and_leaves_the_rest_of_the_files_bytes() {
    let desk = Desk::new();
    let text = "{ \"format\": 1, \"name\": \"Caf\u{e9}\",\r\n\"rating\": 600, \"pipeline\": [{ \"use\": \"prefer-king\" }] }\r\n";
    let utf16 = |text: &str| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>()
    };
    let label = || {
        desk.write("home/bots/mine.json", utf16(text));
        desk.ask("rate mine --label --games 6 --seed 1")
    };
    let without = label();
    let written = std::fs::read(desk.path("home/bots/mine.json")).unwrap();
    assert!(
        written.starts_with(&utf16("{ \"format\": 1, \"name\": \"Caf\u{e9}\",\r\n"))
            && written.ends_with(&utf16("}\r\n")[2..])
    );

    let lessons =
        json!({ "format": 1, "last_number": 0, "shifts": { "prefer-king": -8 }, "lessons": [] });
    desk.write_json("home/lessons/mine.json", &lessons);
    assert_eq!(label(), without);
    desk.write("home/bots/mine.json", utf16(text));
    assert_ne!(
        desk.ask("rate mine --games 6 --seed 1")["rating"],
        without["rating"],
        "the lessons change its games"
    );
}
