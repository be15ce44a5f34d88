//! What a game against a person leaves behind: the PGN, the mood and the adaptive rating.

use std::time::Duration;

use foible::library::games::LastingMood;
use serde_json::{Value, json};

use crate::support::{Desk, Gui, assert_has, bot, files_under};

const DAY: Duration = Duration::from_secs(86_400);

/// Its rating follows its mood, so a game replays only in the right one.
fn moody(desk: &Desk) {
    let rating = json!({ "by": "psyche", "points": [[-30, 200], [0, 1500], [30, 2000]] });
    let signals = json!([{ "use": "psyche" }, { "use": "human-time" }]);
    let keys = json!({ "name": "Moody \"M\"", "rating": rating, "signals": signals, "mood": { "follows": "psyche" } });
    desk.write_json("home/bots/moody.json", &bot(keys));
}

fn play(desk: &Desk, flags: &[&str], input: &str) -> crate::support::Run {
    desk.run_with_input(&[&["play", "moody"], flags].concat(), input)
        .succeeded()
}

fn state(desk: &Desk) -> Value {
    desk.run(&["mood", "moody", "--json"]).succeeded().json()[0].clone()
}

fn mood(desk: &Desk) -> f64 {
    state(desk)["mood"].as_f64().unwrap()
}

#[test]
fn a_mood_moves_with_the_result_and_fades_a_fifth_a_day() {
    let desk = Desk::new();
    moody(&desk);
    let host = desk.host();
    let bot = host.load_bot("moody").unwrap();
    let lasting = LastingMood::of(&bot, &host.home).unwrap();
    let after_game = |score, feeling, now| {
        let mut stakes = foible::library::games::Stakes::new(&bot, &host.home, true, false);
        stakes.settle(
            None,
            foible::session::GameResult {
                score,
                feeling,
                rating: 1500.0,
            },
            now,
        );
        stakes.next_mood.unwrap()
    };
    assert_eq!(after_game(0.0, Some(-60.0), DAY), -50.0);
    assert_eq!(
        [0, 1, 2, 3].map(|days| lasting.at(DAY * days).unwrap()),
        [-50.0, -50.0, -40.0, -32.0]
    );
    assert_eq!(after_game(1.0, None, DAY * 2), -20.0);
}

#[test]
fn a_won_game_lifts_the_next_one_and_only_games_against_a_person_feel_it() {
    let desk = Desk::new();
    moody(&desk);
    play(&desk, &[], "e4\nquit\n");
    assert_eq!(mood(&desk), 0.0, "an unfinished game does not count");
    assert_has(
        &play(&desk, &[], "e4\nresign\n").out,
        &["Its mood is now cheerful"],
    );
    let lifted = mood(&desk);
    assert_has(
        &play(&desk, &[], "").out,
        &[&format!("Its mood is cheerful ({lifted})")],
    );
    play(&desk, &["--mood", "-80"], "e4\nresign\n");
    assert_eq!(mood(&desk), lifted);

    assert_eq!(
        desk.run(&["move", "moody", "--json"]).json()["signals"]["mood"],
        0.0
    );
    let announces = |setup: &str| {
        let lines = Gui::launch(&desk, &["uci", "moody"])
            .ask(&format!("{setup}\ngo movetime 50"), "bestmove");
        lines.contains(&format!("info string mood {lifted}"))
    };
    let setups = [
        "",
        "setoption name Seed value 1",
        "setoption name UCI_Opponent value none none computer X",
    ];
    assert_eq!(setups.map(announces), [true, false, false]);
    desk.run(&["mood", "--reset"]).succeeded();
    assert_eq!(mood(&desk), 0.0);
}

#[test]
fn over_uci_only_a_game_whose_end_is_known_moves_the_mood() {
    let desk = Desk::new();
    moody(&desk);
    let mood_after = |script: &str| {
        desk.run(&["mood", "--reset"]).succeeded();
        desk.run_with_input(
            &["uci", "moody"],
            &format!("setoption name Human Timing value false\n{script}"),
        )
        .succeeded();
        mood(&desk)
    };
    let lost = "position fen 4k3/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQ - 0 20\ngo\n".repeat(10);
    assert_eq!(
        [
            mood_after(&lost),
            mood_after(&format!("{lost}ucinewgame\n"))
        ],
        [0.0; 2],
        "it was broken off"
    );
    let puzzle = "position fen 6k1/5ppp/8/8/8/8/r4PPP/6K1 b - - 0 1\ngo searchmoves a2a1\n";
    assert_eq!(mood_after(puzzle), 0.0, "it did not play that game");

    let fools_mate = ["f2f3", "e7e5", "g2g4", "d8h4"];
    let position = |plies: usize| {
        format!(
            "position startpos moves {}\n",
            fools_mate[..plies].join(" ")
        )
    };
    let turn = |ply: usize| format!("{}go searchmoves {}\n", position(ply), fools_mate[ply]);
    assert!(mood_after(&[turn(1), turn(3)].concat()) > 15.0);
    assert!(mood_after(&[turn(0), turn(2), position(4)].concat()) < -15.0);
    assert_eq!(
        mood_after(&[0, 1, 2, 3].map(turn).concat()),
        0.0,
        "someone stepped through it"
    );
}

#[test]
fn over_uci_a_mood_that_could_not_be_saved_is_saved_later() {
    let desk = Desk::new();
    moody(&desk);
    let mut gui = Gui::launch(&desk, &["uci", "moody"]);
    gui.best_move(
        "setoption name Human Timing value false\nposition startpos\ngo searchmoves f2f3",
    );
    gui.best_move("position startpos moves f2f3 e7e5\ngo searchmoves g2g4");
    desk.write("home/moods", "a file where the folder belongs");
    let said = gui.ask(
        "position startpos moves f2f3 e7e5 g2g4 d8h4\nisready",
        "readyok",
    );
    assert_has(&said.concat(), &["error", "moods"]);
    std::fs::remove_file(desk.path("home/moods")).unwrap();
    gui.ask("ucinewgame\nisready", "readyok");
    assert!(mood(&desk) < -15.0);
}

#[test]
fn a_bot_studies_at_neutral_whatever_its_mood() {
    let desk = Desk::new();
    moody(&desk);
    desk.write(
        "games.pgn",
        crate::review::SCHOLAR.replace("Novice", "Moody"),
    );
    desk.run(&["mood", "moody", "--set", "-100"]).succeeded();
    assert_eq!(
        desk.ask("study moody games.pgn --player Moody")["psyche"],
        0.0
    );
    assert_eq!(
        desk.ask("study moody games.pgn --player Moody --psyche -40")["psyche"],
        -40.0
    );
}

#[test]
fn a_corrupt_mood_file_is_named_and_kept_aside_and_a_newer_one_is_left_alone() {
    let desk = Desk::new();
    moody(&desk);
    desk.write("home/moods/moody.json", "{\"format\": 1, \"mo");
    assert_has(
        &play(&desk, &[], "e4\nresign\n").err,
        &["moody.json is damaged", "moody.damaged-1"],
    );
    assert_eq!(
        std::fs::read_to_string(desk.path("home/moods/moody.damaged-1")).unwrap(),
        "{\"format\": 1, \"mo"
    );
    assert!(mood(&desk) > 0.0);

    let newer = desk.write("home/moods/moody.json", "{\"format\": 2}");
    assert_has(
        &play(&desk, &[], "e4\nresign\n").err,
        &["needs a newer Foible"],
    );
    assert_eq!(std::fs::read_to_string(newer).unwrap(), "{\"format\": 2}");
}

#[test]
fn a_game_is_saved_listed_and_replayed_in_its_own_mood() {
    let desk = Desk::new();
    moody(&desk);
    play(&desk, &[], "quit\n");
    assert_has(&desk.run(&["games"]).succeeded().out, &["No games yet"]);
    desk.run(&["mood", "moody", "--set", "-60"]).succeeded();
    play(
        &desk,
        &["--time", "5d3", "--seed", "7", "--moves", "e4 c5"],
        "Nf3\nh3\nundo\na3\nh3\nRa2\nRh2\nresign\n",
    );

    let pgn = desk.run(&["games", "last"]).succeeded().out;
    let tags = [
        "[Black \"Moody \\\"M\\\"\"]",
        "[BlackBot \"moody\"]",
        "[BlackSeed \"7\"]",
        "[BlackMood \"-60\"]",
    ];
    assert_has(&pgn, &tags);
    assert_has(
        &pgn,
        &[
            "[TimeControl \"300d3\"]",
            "[Opening \"Sicilian Defense",
            "[Result \"0-1\"]",
            "[%clk 0:05:00]",
        ],
    );
    desk.write("home/games/00000000.pgn", "1. e5 *");
    let listed = desk.run(&["games"]).succeeded();
    assert_has(
        &listed.out,
        &["5d3", "Against moody  0 won, 0 drawn, 1 lost"],
    );
    assert_has(&listed.err, &["00000000.pgn is damaged"]);

    assert_has(
        &desk.run(&["games", "last", "--replay"]).succeeded().out,
        &["of the bot's moves repeat"],
    );
    let altered = desk.write("altered.pgn", pgn.replace("Mood \"-60\"", "Mood \"60\""));
    let run = desk.run(&["games", &altered, "--replay"]);
    assert!(
        run.code == Some(1) && run.out.contains("moves differ"),
        "{}",
        run.out
    );
}

#[test]
fn a_killed_game_is_on_disk_to_the_last_move() {
    let desk = Desk::new();
    moody(&desk);
    let mut terminal = Gui::launch(&desk, &["play", "moody"]);
    terminal.ask("h3\na3\nhelp", "  quit");
    drop(terminal);
    assert_has(
        &std::fs::read_to_string(&files_under(&desk.path("home/games"))[0]).unwrap(),
        &["2. a3", "2... "],
    );
}

#[test]
fn an_adaptive_bot_eases_off_when_it_wins() {
    let desk = Desk::new();
    moody(&desk);
    assert_has(
        &play(&desk, &["--adaptive"], "e4\nresign\n").out,
        &["(1500)", "Next time it will play at 1300."],
    );
    let mate_in_one = ["--adaptive", "--fen", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"];
    assert_has(
        &play(&desk, &mate_in_one, "Ra8#\nundo\nRa8#\n").out,
        &["(1300)", "You win"],
    );
    assert_eq!(
        state(&desk)["adaptive_rating"],
        1460.0,
        "a game counts once"
    );
    assert_eq!(
        desk.run(&["games", "--json", "--bot", "Moody"])
            .json()
            .as_array()
            .unwrap()
            .len(),
        3
    );
    assert_has(&play(&desk, &[], "").out, &["(1500)"]);
}

#[test]
fn two_bots_of_one_name_keep_their_own_moods() {
    let desk = Desk::new();
    moody(&desk);
    let namesake = desk.write(
        "elsewhere/moody.json",
        std::fs::read(desk.path("home/bots/moody.json")).unwrap(),
    );
    desk.run(&["mood", &namesake, "--set", "-90"]).succeeded();
    assert_eq!(mood(&desk), 0.0);
    desk.run(&["mood", "home/bots/moody.json", "--set", "40"])
        .succeeded();
    assert_eq!(mood(&desk), 40.0);
}
