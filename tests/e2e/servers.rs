//! The web app's games and bots survive a second server, a full disk and a slow neighbour.

use serde_json::{Value, json};

use crate::support::{Desk, Site, assert_has, bot, eventually, files_under};

const MATE_IN_ONE: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";

fn desk_with_a_moody_bot() -> Desk {
    let desk = Desk::new();
    desk.write_json(
        "home/bots/moody.json",
        &bot(json!({ "mood": { "decay": 0 } })),
    );
    desk
}

fn start(site: &Site, keys: Value) -> Value {
    let mut order = json!({ "bot": "moody", "hurry": true, "seed": 1 });
    order
        .as_object_mut()
        .unwrap()
        .extend(keys.as_object().unwrap().clone());
    site.ask("POST /api/games", order)
}

fn plies(state: &Value) -> usize {
    state["plies"].as_array().unwrap().len() - 1
}

#[test]
fn a_server_that_has_fallen_behind_catches_up_and_writes_nothing_over() {
    let desk = desk_with_a_moody_bot();
    let [first, second] = [(); 2].map(|()| Site::open(&desk, &[]));
    let game = start(&first, json!({}));
    first.play(&game, "h3");
    second.play(&game, "a3");
    assert_eq!(plies(&second.play(&game, "Rh2")), 6);
    second.command(&game, json!({ "do": "resign" }));

    assert_has(
        first.command(&game, json!({ "do": "move", "move": "a3" }))["error"]
            .as_str()
            .unwrap(),
        &["over"],
    );
    assert_eq!(plies(&first.command(&game, json!({ "do": "resign" }))), 6);
    let games = desk.ask("games");
    assert_eq!(
        [&games[0]["moves"], &games[0]["result"], &games[1]],
        [&json!(3), &json!("0-1"), &Value::Null]
    );
    assert_eq!(desk.ask("mood moody")[0]["mood"], 20.0);
}

#[test]
fn of_many_saves_of_one_new_bot_one_succeeds_and_a_refused_save_keeps_the_backup() {
    let desk = Desk::new();
    let sites = [(); 2].map(|()| Site::open(&desk, &[]));
    let save = |site: usize, id: &str, file: Value, replace: bool| {
        sites[site % 2].ask(
            &format!("PUT /api/bots/{id}"),
            json!({ "text": file.to_string(), "replace": replace }),
        )
    };
    for id in ["one", "two", "three", "four"] {
        let saved = std::thread::scope(|scope| {
            let saves = [0, 1, 2, 3, 4, 5].map(|n| {
                scope.spawn(move || save(n, id, bot(json!({ "rating": 1000 + n })), false))
            });
            saves.map(|save| save.join().unwrap()["error"].is_null())
        });
        assert_eq!(saved.iter().filter(|&&is_saved| is_saved).count(), 1);
    }

    let first = desk.read("home/bots/one.json");
    save(0, "one", bot(json!({})), true);
    let refusal = save(0, "one", json!({ "format": 1, "extends": "one" }), true);
    assert_has(refusal["error"].as_str().unwrap(), &["cycle"]);
    assert_eq!(desk.read("home/bots/one.json.bak"), first);
}

#[test]
fn a_game_that_ends_on_a_full_disk_is_saved_once_there_is_room_even_by_the_next_server() {
    for restarts in [false, true] {
        let desk = desk_with_a_moody_bot();
        let blockers =
            ["home/games", "home/moods", "home/ratings"].map(|folder| desk.write(folder, ""));
        let site = Site::open(&desk, &[]);
        let state = site.play(
            &start(&site, json!({ "fen": MATE_IN_ONE, "adaptive": true })),
            "Ra8",
        );
        assert_has(&state["notices"].to_string(), &["cannot write"]);

        let site = (!restarts).then_some(site);
        blockers
            .iter()
            .for_each(|blocker| std::fs::remove_file(blocker).unwrap());
        let site = site.unwrap_or_else(|| Site::open(&desk, &[]));
        eventually("the rating is saved", || {
            desk.path("home/ratings/moody.json").exists()
        });
        site.until(&state, |state| {
            state["notices"].to_string().matches("cannot write").count() == 0
        });
        assert_eq!(
            desk.ask("mood moody"),
            json!([{ "bot": "moody", "mood": -20.0, "adaptive_rating": 1700.0 }])
        );
        assert_eq!(desk.ask("games")[0]["result"], "1-0");
    }
}

#[test]
fn a_game_that_goes_on_from_the_most_given_moves_can_be_read_again() {
    let desk = desk_with_a_moody_bot();
    let site = Site::open(&desk, &[]);
    let game = start(
        &site,
        json!({ "moves": "Nf3 Nf6 Ng1 Ng8 ".repeat(1499) + "e4 e5 d3 d6" }),
    );
    assert_eq!(plies(&site.play(&game, "a3")), 6002);
    assert_eq!(desk.ask("games")[0]["moves"], 3001);
}

#[test]
fn a_move_adds_its_own_trace_to_the_disk_and_a_restart_has_them_all() {
    let desk = desk_with_a_moody_bot();
    let site = Site::open(&desk, &[]);
    let game = start(&site, json!({}));
    let stored = |extension: &str| {
        desk.read(&format!(
            "home/tables/{}.{extension}",
            game["id"].as_str().unwrap()
        ))
    };
    site.play(&game, "h3");
    assert!(!stored("json").contains("candidates"));
    let earlier = stored("thoughts");
    site.play(&game, "a3");
    site.command(&game, json!({ "do": "undo" }));
    let state = site.play(&game, "Rh2");
    assert!(
        stored("thoughts").starts_with(&earlier)
            && stored("thoughts").matches("candidates").count() == 3
    );

    drop(site);
    assert_eq!(
        Site::open(&desk, &[]).until(&game, |_| true)["thoughts"],
        state["thoughts"]
    );
}

#[test]
fn only_finished_games_make_room_for_new_ones() {
    let desk = desk_with_a_moody_bot();
    let site = Site::open(&desk, &[]);
    let unfinished = site.play(&start(&site, json!({})), "h3");
    let finished = site.play(&start(&site, json!({ "fen": MATE_IN_ONE })), "Ra8");
    drop(site);
    let table = desk.read(&format!(
        "home/tables/{}.json",
        finished["id"].as_str().unwrap()
    ));
    (0..310).for_each(|number| drop(desk.write(&format!("home/tables/{number}.json"), &table)));

    let site = Site::open(&desk, &[]);
    start(&site, json!({}));
    let tables = files_under(&desk.path("home/tables"))
        .into_iter()
        .filter(|path| path.extension().unwrap() == "json");
    assert_eq!(tables.count(), 300 + 2);
    assert_eq!(plies(&site.play(&unfinished, "a3")), 4);
}

#[test]
fn bots_that_search_for_minutes_say_so_and_hold_up_no_other_game() {
    let desk = desk_with_a_moody_bot();
    let site = Site::open(&desk, &[]);
    let deep = bot(
        json!({ "source": { "use": "stockfish", "calibrate": false }, "search": { "depth": 60, "nodes": 1e9 } }),
    );
    for _ in 0..5 {
        let game = start(&site, json!({ "bot": deep, "color": "black" }));
        assert_has(&game["notices"].to_string(), &["can take minutes"]);
    }
    assert_eq!(plies(&site.play(&start(&site, json!({})), "h3")), 2);
}
