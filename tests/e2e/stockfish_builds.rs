//! Results mean the same on every Stockfish, and are never mixed between builds or taken from a broken one.

use foible::bot::calibration::Ladder;
use foible::engines::uci::Pool;
use serde_json::json;

use crate::support::{Desk, assert_has, bot, eventually, files_under, rogue, stockfish};

fn calling_itself(desk: Desk, name: &str) -> Desk {
    desk.with_edited_stockfish(&format!("s/^id name .*/id name {name}/"))
}

#[test]
fn scores_are_brought_to_one_scale_and_an_old_or_foreign_engine_does_not_play() {
    let score = |name: &str| {
        // Every score that it prints is that of Stockfish 15.0 for six pawns.
        let desk = Desk::new().with_edited_stockfish(&format!(
            "s/^id name .*/id name {name}/; s/score cp -?[0-9]+/score cp 960/"
        ));
        desk.ask("move stockfish --eval")["candidates"][0]["eval"]["cp"].clone()
    };
    assert_eq!(["Stockfish 15.1", "Stockfish 15"].map(score), [960, 600]);

    for (name, cause) in [
        ("Stockfish 14.1", "version 15 or later"),
        ("Lc0", "not Stockfish"),
    ] {
        assert_has(
            calling_itself(Desk::new(), name)
                .run(&["move", "stockfish"])
                .failure(),
            &[cause],
        );
    }
}

#[test]
fn stockfish_gets_to_quit_by_itself() {
    let desk = Desk::new();
    let script = desk.script(
        "stockfish",
        &format!("'{}' && touch quit", stockfish().display()),
    );
    let desk = desk.with("FOIBLE_STOCKFISH", script);
    // A machine under load may not let it finish in time, and then it is killed.
    eventually("a clean exit", || {
        desk.run(&["move", "stockfish"]).code == Some(0) && desk.path("quit").exists()
    });
}

fn with_a_quick_bot(desk: Desk, keys: serde_json::Value) -> Desk {
    let mut file = bot(keys);
    file["search"] = json!({ "depth": 1 });
    desk.write_json("home/bots/quick.json", &file);
    desk
}

#[test]
fn the_arena_neither_resumes_nor_merges_the_games_of_other_software() {
    let desk = with_a_quick_bot(Desk::new(), json!({ "rating": 2200 }));
    let shard = |desk: &Desk, part: u8, file: &str| {
        let command = format!("arena quick quick --games 4 --seed 1 --shard {part}/2 --pgn {file}");
        desk.run(&command.split(' ').collect::<Vec<_>>())
    };
    shard(&desk, 1, "first.pgn").succeeded();
    let first = desk.read("first.pgn");
    desk.write(
        "older.pgn",
        first.replace(
            concat!("Foible ", env!("CARGO_PKG_VERSION")),
            "Foible 0.0.1",
        ),
    );
    assert_has(
        shard(&desk, 2, "older.pgn").failure(),
        &["played by Foible 0.0.1"],
    );

    // The same name, and another evaluation.
    let desk = desk.with_edited_stockfish("s/score cp ([0-9]+)/score cp 1\\1/");
    assert_has(shard(&desk, 2, "first.pgn").failure(), &["cannot be mixed"]);
    assert_eq!(desk.read("first.pgn"), first);
    shard(&desk, 2, "second.pgn").succeeded();
    assert_has(
        desk.run(&["arena", "--merge", "first.pgn", "second.pgn"])
            .failure(),
        &["cannot be mixed"],
    );
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn a_game_in_which_a_plugin_failed_is_marked_and_does_not_count() {
    let pipeline =
        json!([{ "use": rogue("panics"), "when": { "move-number": { "min": 5, "max": 5 } } }]);
    let desk = with_a_quick_bot(Desk::new(), json!({ "rating": 2200, "pipeline": pipeline }));
    let run = desk.run(&[
        "arena",
        "quick",
        "maia-raw",
        "--games",
        "2",
        "--pgn",
        "games.pgn",
        "--json",
    ]);
    assert_has(run.failure(), &["leave out 2 games"]);
    assert_eq!([&run.json()["games"], &run.json()["faulted"]], [0, 2]);
    assert_has(
        &desk.read("games.pgn"),
        &["[ArenaFault \"Test: the plugin \\\"panics\\\""],
    );

    let file = desk.read("home/bots/quick.json");
    assert_has(
        desk.run(&["rate", "quick", "--label", "--games", "2"])
            .failure(),
        &["nothing is measured", "panics"],
    );
    assert_eq!(desk.read("home/bots/quick.json"), file);
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn no_game_counts_while_stockfish_is_dead() {
    let desk = with_a_quick_bot(
        Desk::new(),
        json!({ "source": { "use": "maia" }, "floor": 100 }),
    );
    let answers =
        "uci) echo id name Stockfish 15.1; echo uciok;; isready) echo readyok;; go*) exit;;";
    let script = desk.script(
        "dead",
        &format!("while read -r line; do case $line in {answers} esac; done"),
    );
    let desk = desk.with("FOIBLE_STOCKFISH", script);
    for command in [
        &["arena", "quick", "maia-raw", "--games", "1"][..],
        &["rate", "quick", "--games", "1"],
    ] {
        assert_has(
            desk.run(command).failure(),
            &["nothing is measured", "keeps failing"],
        );
    }
}

#[test]
fn an_unknown_version_is_measured_once_and_then_counts_as_the_known_ones_do() {
    let best = |desk: &Desk| {
        let trace = desk.ask("move stockfish --eval --moves e4,e5,Nf3,Qg5");
        let scores = trace["candidates"].as_array().unwrap().iter();
        scores
            .filter_map(|one| one["eval"]["cp"].as_f64())
            .fold(0.0, f64::max)
    };
    let usual = best(&Desk::new());
    // It prints every score about ten times too small.
    let shrunk = "s/^id name .*/id name Stockfish 99/; s/score cp (-?[0-9]+)[0-9] /score cp \\1 /";
    let desk = Desk::new().with_edited_stockfish(shrunk);
    let measured = best(&desk);
    assert!(
        (0.6..1.6).contains(&(measured / usual)),
        "{measured} for {usual}"
    );
    assert_has(
        &desk.run(&["doctor"]).out,
        &["Stockfish 99", "a quick test puts it"],
    );

    // What is kept is what counts from then on.
    let [kept] = &files_under(&desk.path("home/cache/engines"))[..] else {
        panic!("one engine was measured");
    };
    let mut findings: serde_json::Value =
        serde_json::from_slice(&std::fs::read(kept).unwrap()).unwrap();
    findings["size"] = json!(2.0 * findings["size"].as_f64().unwrap());
    std::fs::write(kept, findings.to_string()).unwrap();
    assert!((best(&desk) - measured / 2.0).abs() < 2.0);
}

#[tokio::test]
async fn an_engine_that_misjudges_moves_is_known_to_be_weaker_and_the_reference_is_not_measured() {
    let desk = Desk::new();
    let lead = async |edit: &str| {
        let script = desk.script(
            "edited",
            &format!("'{}' | sed -u -E '{edit}'", stockfish().display()),
        );
        let pool = Pool::stockfish_with_cache(script, desk.path("cache"));
        pool.lead_over("Stockfish 15.1")
            .await
            .unwrap()
            .at(Ladder::Maia, 2400.0)
    };
    assert_eq!(lead("s/^id name .*/id name Stockfish 15.1/").await, 0.0);
    assert!(!desk.path("cache").exists());
    // It loses the sign of every score that ends in 0 to 3.
    let careless = "s/^id name .*/id name Stockfish 16/; s/score cp -([0-9]*[0-3]) /score cp \\1 /";
    assert!(lead(careless).await < -100.0);
}
