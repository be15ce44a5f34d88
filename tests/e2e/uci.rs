//! Foible as GUIs and match runners drive it.

use std::collections::HashSet;

use serde_json::json;

use crate::support::{Desk, Gui, assert_has, bot, fen, fixture, game, rogue};

fn bestmoves(lines: &[String]) -> usize {
    lines
        .iter()
        .filter(|line| line.starts_with("bestmove"))
        .count()
}

#[test]
fn uciok_comes_before_anything_loads() {
    let desk = Desk::new().with("FOIBLE_STOCKFISH", "absent");
    let lines = Gui::launch(&desk, &[]).ask("xboard\nuci", "uciok");
    assert!(
        lines.iter().all(|line| ["id ", "option name ", "uciok"]
            .iter()
            .any(|start| line.starts_with(start))),
        "{lines:?}"
    );
    assert_has(
        &lines.join("\n"),
        &[
            "id name Foible",
            "id author",
            "name Bot ",
            "name Seed ",
            "name UCI_Elo ",
            "name Human Timing ",
        ],
    );
    assert!(!desk.path("home").exists());
    assert_eq!(
        Gui::launch(&desk, &["uci", "absent.json"])
            .ask("uci", "uciok")
            .len(),
        lines.len()
    );
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn openings_vary_by_default_and_repeat_with_a_seed() {
    let desk = Desk::new();
    let replies = |setup: &str| {
        let mut gui = Gui::launch(&desk, &[]);
        gui.send(&format!("setoption name Human Timing value false\n{setup}"));
        [(); 20]
            .map(|()| gui.best_move("ucinewgame\nposition startpos moves e2e4\ngo movetime 10000"))
    };
    assert!(HashSet::from(replies("uci")).len() >= 2);
    assert_eq!(
        replies("setoption name Seed value 5"),
        replies("setoption name seed value 5")
    );
}

#[test]
fn an_announced_seed_replays_the_move() {
    let desk = Desk::new();
    let lines = Gui::launch(&desk, &["uci", "stockfish"]).ask("go", "bestmove");
    let seed = lines
        .iter()
        .find_map(|line| line.strip_prefix("info string seed "))
        .unwrap();
    assert_eq!(
        desk.run(&["move", "stockfish", "--seed", seed, "--json"])
            .json()["move"],
        lines.last().unwrap()[9..]
    );
}

fn generous_limits_change_nothing(reference: &str) {
    let mut gui = Gui::launch(&Desk::new(), &["uci", reference]);
    gui.send("setoption name Human Timing value false");
    gui.send("setoption name UCI_Elo value 1100\nposition startpos moves e2e4 e7e5 g1f3");
    for seed in 0..8 {
        gui.send(&format!("setoption name Seed value {seed}"));
        let moves = ["go depth 1", "go depth 25", "go nodes 5000000"].map(|go| gui.best_move(go));
        assert_eq!(HashSet::from(moves).len(), 1);
    }
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn a_generous_limit_does_not_strengthen_maia() {
    generous_limits_change_nothing("firebrand");
}

#[test]
fn a_generous_limit_does_not_strengthen_stockfish() {
    generous_limits_change_nothing("queenmaker");
}

#[test]
fn infinite_and_ponder_hold_the_move_even_a_mate() {
    let desk = Desk::new();
    let mut gui = Gui::launch(&desk, &["uci", "queenmaker"]);
    gui.ask("stop\nisready", "readyok");
    let mate = "position fen 6k1/5ppp/8/8/8/8/r4PPP/6K1 b - - 0 1";
    for (position, go, release) in [
        ("position startpos", "go infinite", "stop"),
        (mate, "go ponder wtime 900 btime 900", "ponderhit"),
        (mate, "go ponder", "stop"),
    ] {
        let mut early = gui.ask(&format!("{position}\n{go}"), "info depth");
        early.extend(gui.ask("isready", "readyok"));
        assert_eq!(bestmoves(&early), 0, "{go}");
        gui.best_move(release);
        assert_eq!(gui.ask("stop\nisready", "readyok"), ["readyok"]);
    }
}

#[test]
fn isready_and_stop_are_heard_during_a_long_search() {
    let desk = Desk::new();
    let deep = json!({ "source": { "use": "stockfish", "calibrate": false }, "search": { "depth": 60, "nodes": 1e9 } });
    let mut gui = Gui::launch(&desk, &["uci", &desk.write_json("bot.json", &bot(deep))]);
    gui.ask("isready", "readyok");
    assert_eq!(gui.ask("go\nisready", "readyok"), ["readyok"]);
    assert!(game("").with_moves(&gui.best_move("stop")).is_ok());
    assert_has(
        &gui.ask("go movetime 50", "bestmove").join("\n"),
        &["cut a search short"],
    );

    gui.best_move("go infinite\ngo infinite\nstop");
    gui.best_move("isready");
    gui.send("go infinite");
    drop(gui.child.stdin.take());
    assert!(
        gui.child.wait().unwrap().success(),
        "a GUI that dies ends the search"
    );
}

#[test]
fn a_kingless_position_gets_a_null_move_and_play_resumes() {
    let desk = Desk::new();
    let mut gui = Gui::launch(&desk, &[]);
    let lines = gui.ask(
        "position fen 8/8/8/3k4/8/8/4P3/8 w - - 0 1\ngo depth 1",
        "bestmove",
    );
    assert_has(
        &lines.join("\n"),
        &["the white king is missing", "bestmove 0000"],
    );
    assert!(
        game("e4")
            .with_moves(&gui.best_move("position startpos moves e2e4\ngo depth 1"))
            .is_ok()
    );
    assert_eq!(
        gui.best_move("position startpos moves f2f3 e7e5 g2g4 d8h4\ngo"),
        "0000"
    );
}

#[test]
fn a_bot_finds_its_files_beside_it_and_a_missing_one_is_reported_by_path() {
    let desk = Desk::new();
    desk.write(
        "My Bots/parts.wasm",
        std::fs::read(fixture("misbehaving.wasm")).unwrap(),
    );
    desk.write_json("My Bots/base.json", &bot(json!({})));
    let child = json!({ "format": 1, "extends": "base.json", "pipeline": [{ "use": "parts.wasm#counts-turns" }] });
    desk.write_json("My Bots/Café player.json", &child);

    let mut gui = Gui::launch(&desk, &[]);
    assert_eq!(
        gui.ask(
            "setoption name Bot value My Bots/Café player.json\nisready",
            "readyok"
        ),
        ["readyok"]
    );
    assert_eq!(gui.best_move("go"), "a2a4");
    let lines = gui.ask(
        "setoption name Bot value My Bots/Nobody.json\nisready",
        "readyok",
    );
    assert_has(&lines[0], &["info string error", "My Bots/Nobody.json"]);
    assert_eq!(gui.best_move("go"), "a2a4");
}

#[test]
fn negative_and_partial_clocks_still_get_a_legal_move() {
    let desk = Desk::new();
    for reference in ["firebrand", "queenmaker"] {
        let mut gui = Gui::launch(&desk, &["uci", reference]);
        for go in [
            "go wtime 4000 btime -900",
            "go wtime 100",
            "go btime 100",
            "go movetime 0",
            "go wtime 1e300 movestogo 0",
        ] {
            assert!(game("").with_moves(&gui.best_move(go)).is_ok(), "{go}");
        }
        // Answering at once means making no real search.
        let lines = gui.ask("go wtime -30 btime 4000 winc 100", "bestmove");
        assert_has(&lines.join("\n"), &["cut a search short", "info depth 1 "]);
        assert!(game("").with_moves(&lines.last().unwrap()[9..]).is_ok());
    }
}

#[test]
fn searchmoves_restricts_the_choice_and_the_line_starts_with_the_move() {
    let desk = Desk::new();
    let mut gui = Gui::launch(&desk, &["uci", "queenmaker"]);
    let lines = gui.ask("go searchmoves g2g4 e2e5", "bestmove");
    assert_has(
        &lines.join("\n"),
        &["score cp ", " pv g2g4", "bestmove g2g4"],
    );
    assert!(
        game("")
            .with_moves(&gui.best_move("go searchmoves 0000"))
            .is_ok()
    );
    let lines = gui.ask(
        "position fen 6k1/5ppp/8/8/8/8/r4PPP/6K1 b - - 0 1\ngo searchmoves a2a1",
        "bestmove",
    );
    assert_has(
        &lines.join("\n"),
        &["score mate 1 ", "pv a2a1\nbestmove a2a1"],
    );
}

#[test]
fn a_think_time_is_waited_out_unless_timing_is_off_or_the_clock_is_short() {
    let desk = Desk::new();
    let slow = json!({ "signals": [{ "use": rogue("impostor"), "with": { "signal": "think-time", "value": 1e300 } }] });
    let mut gui = Gui::launch(&desk, &["uci", &desk.write_json("bot.json", &bot(slow))]);
    let commands = [
        "go",
        "go wtime 2000 btime 2000",
        "setoption name Human Timing value false\ngo",
    ];
    assert_eq!(
        commands.map(|commands| gui.holds_its_move(commands)),
        [true, false, false]
    );
}

#[test]
fn a_piped_script_gets_one_move_for_each_go() {
    let script = "\u{feff}uci\r\nposition fen 6k1/5ppp/8/8/8/8/Q4PPP/1r4K1 w - - 0 1\r\ngo infinite\nposition startpos\ngo\nquit\ngo";
    let run = Desk::new()
        .run_with_input(&["uci", "stockfish"], script)
        .succeeded();
    let moves: Vec<&str> = run
        .out
        .lines()
        .filter_map(|line| line.strip_prefix("bestmove "))
        .collect();
    assert!(
        run.out.contains("uciok") && run.err.is_empty() && moves.len() == 2,
        "{}",
        run.out
    );
    assert!(
        fen("6k1/5ppp/8/8/8/8/Q4PPP/1r4K1 w - - 0 1")
            .with_moves(moves[0])
            .is_ok()
            && game("").with_moves(moves[1]).is_ok()
    );
}
