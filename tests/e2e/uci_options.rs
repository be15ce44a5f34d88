//! The options that hosts and analysis GUIs set.

use serde_json::json;

use crate::support::{Desk, Gui, assert_has, bot, chance_of};

#[test]
fn the_options_of_lichess_bots_stock_configuration_are_declared_and_taken() {
    let mut gui = Gui::launch(&Desk::new(), &["uci", "stockfish"]);
    let declared = gui.ask("uci", "uciok").join("\n");
    let options = [
        ("Move Overhead", "100"),
        ("Threads", "4"),
        ("Hash", "512"),
        ("SyzygyPath", "./syzygy/"),
        ("UCI_ShowWDL", "true"),
    ];
    for (name, value) in options {
        assert_has(&declared, &[&format!("option name {name} type ")]);
        assert_eq!(
            gui.ask(
                &format!("setoption name {name} value {value}\nisready"),
                "readyok"
            ),
            ["readyok"]
        );
    }
    let lines = gui.ask(
        "position fen 6k1/5ppp/8/8/8/8/r4PPP/6K1 b - - 0 1\ngo searchmoves a2a1",
        "bestmove",
    );
    assert_has(&lines.join("\n"), &["score mate 1 wdl 1000 0 0 "]);
}

#[test]
fn move_overhead_comes_off_the_clock() {
    let desk = Desk::new();
    let slow = json!({ "signals": [{ "use": "fixed-time", "with": { "seconds": 60 } }] });
    let mut gui = Gui::launch(&desk, &["uci", &desk.write_json("bot.json", &bot(slow))]);
    let go = "go wtime 600000 btime 600000";
    assert!(gui.holds_its_move(go));
    assert!(!gui.holds_its_move(&format!("setoption name Move Overhead value 10000\n{go}")));
}

#[test]
fn uci_elo_counts_unless_the_strength_is_not_to_be_limited() {
    let desk = Desk::new();
    desk.write_json("bot.json", &bot(json!({ "rating": 2000 })));
    let probabilities = |options: &str| {
        let mut gui = Gui::launch(&desk, &["uci", "bot.json"]);
        let lines = gui.ask(
            &format!("setoption name MultiPV value 3\nsetoption name Seed value 1\n{options}\ngo"),
            "bestmove",
        );
        lines
            .into_iter()
            .find(|line| line.starts_with("info string probabilities"))
            .unwrap()
    };
    let with_limit = |flag: &str| {
        probabilities(&format!(
            "setoption name UCI_Elo value 400\nsetoption name UCI_LimitStrength value {flag}"
        ))
    };
    let [own, limited] = ["", "setoption name UCI_Elo value 400"].map(probabilities);
    assert_ne!(own, limited);
    assert_eq!([with_limit("false"), with_limit("true")], [own, limited]);
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn multipv_gives_the_likeliest_moves_with_scores_and_probabilities_and_changes_no_move() {
    let desk = Desk::new();
    let trace = desk.ask("move maia --rating 1200 --moves e4,e5 --seed 3 --eval");
    let mut likeliest: Vec<_> = trace["candidates"].as_array().unwrap().iter().collect();
    let chance =
        |candidate: &serde_json::Value| chance_of(&trace, candidate["san"].as_str().unwrap());
    likeliest.sort_by(|a, b| chance(b).total_cmp(&chance(a)));

    let mut gui = Gui::launch(&desk, &["uci", "maia"]);
    gui.send("setoption name Seed value 3\nsetoption name UCI_Elo value 1200\nsetoption name MultiPV value 3");
    let lines = gui.ask("position startpos moves e2e4 e7e5\ngo depth 20", "bestmove");
    let variations: Vec<&String> = lines
        .iter()
        .filter(|line| line.contains(" multipv "))
        .collect();
    assert_eq!(variations.len(), 3);
    for ((rank, line), candidate) in (1..).zip(variations).zip(likeliest) {
        let uci = candidate["uci"].as_str().unwrap();
        assert_has(
            line,
            &[
                &format!(
                    "depth 7 multipv {rank} score cp {} ",
                    candidate["eval"]["cp"]
                ),
                &format!(" pv {uci}"),
            ],
        );
        assert_has(
            &lines.join("\n"),
            &[&format!(" {uci} {:.1}%", 100.0 * chance(candidate))],
        );
    }
    assert_eq!(lines.last().unwrap()[9..], trace["move"]);
}
