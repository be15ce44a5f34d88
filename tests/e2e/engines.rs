//! The Stockfish adapter, and what it does when an engine fails.

use std::process::Command;

use foible::bot::{Analysis, Limit, Search};
use foible::chess::{History, Score, parse_move, uci};
use foible::engines::EngineEntry;
use foible::engines::uci::Pool;

use crate::support::{Desk, Gui, assert_has, eventually, fen, game, stockfish};

async fn search(pool: &Pool, history: &History, search: &Search) -> Analysis {
    pool.search(history, search, &Limit::default())
        .await
        .unwrap()
}

fn signal(name: &str, process: u32) -> bool {
    Command::new("sh")
        .args(["-c", &format!("kill -{name} {process} 2>/dev/null")])
        .status()
        .unwrap()
        .success()
}

#[track_caller]
fn await_end(process: u32) {
    let is_zombie = || {
        if cfg!(target_os = "linux") {
            let stat = std::fs::read_to_string(format!("/proc/{process}/stat"));
            return stat.is_ok_and(|stat| stat.contains(") Z"));
        }
        let mut ps = Command::new("ps");
        ps.args(["-o", "stat=", "-p", &process.to_string()]);
        ps.output().unwrap().stdout.starts_with(b"Z")
    };
    eventually("the engine ends", || is_zombie() || !signal("0", process));
}

#[tokio::test]
async fn a_search_does_not_depend_on_earlier_ones() {
    let (pool, position, request) = (
        Pool::stockfish(stockfish()),
        game("e4 c5 Nf3 d6"),
        Search::all_moves(6, 1_000_000),
    );
    let first = search(&pool, &position, &request).await;
    assert_eq!(
        (first.lines.len(), first.depth, first.best_by_depth.len()),
        (position.legal_moves().len(), 6, 6)
    );

    search(
        &pool,
        &game("d4"),
        &Search {
            lines: 1,
            skill: Some(0),
            ..Search::all_moves(12, 1_000_000)
        },
    )
    .await;
    assert_eq!(search(&pool, &position, &request).await, first);
    assert_eq!(
        search(&Pool::stockfish(stockfish()), &position, &request).await,
        first
    );
}

#[tokio::test]
async fn only_the_listed_moves_are_searched_and_history_reveals_repetition() {
    // Stockfish is told only of the moves since the capture.
    let moves = "g7h8 b1b2 h8g8 b2a2 g8h8 a2b2 h8g8 b2a2 g8h8";
    let history = fen("8/6k1/8/8/8/8/1p6/1R4K1 b - - 0 1")
        .with_moves(moves)
        .unwrap();
    let moves = ["a2b2", "a2a7"]
        .map(|text| parse_move(history.position(), text).unwrap())
        .to_vec();
    let analysis = search(
        &Pool::stockfish(stockfish()),
        &history,
        &Search {
            moves,
            ..Search::all_moves(8, 1_000_000)
        },
    )
    .await;
    assert_eq!(
        analysis
            .lines
            .iter()
            .map(|line| uci(line.mv).to_string())
            .collect::<Vec<_>>(),
        ["a2a7", "a2b2"]
    );
    assert!(
        analysis.lines[0].score.centipawns() > 200.0
            && analysis.lines[1].score.centipawns().abs() < 5.0
    );
}

#[tokio::test]
async fn a_capped_search_keeps_its_last_whole_iteration() {
    let (pool, position) = (Pool::stockfish(stockfish()), game("e4 e5 Nf3 Nc6"));
    let by_nodes = search(&pool, &position, &Search::all_moves(40, 30_000)).await;
    assert!(!by_nodes.cut_short);
    assert_eq!(
        by_nodes.lines,
        search(
            &pool,
            &position,
            &Search::all_moves(by_nodes.depth, 1 << 40)
        )
        .await
        .lines
    );

    // It is stopped once it is seen to have got that far, however long that takes.
    let desk = Desk::new();
    let script = desk.script(
        "stockfish",
        &format!("'{}' | tee said", stockfish().display()),
    );
    let ((limit, stopper), said) = (Limit::stoppable(), desk.path("said"));
    std::thread::spawn(move || {
        eventually("depth 9", || {
            std::fs::read_to_string(&said).is_ok_and(|said| said.contains("info depth 9 "))
        });
        stopper.stop();
    });
    let stopped = Pool::stockfish(script)
        .search(&position, &Search::all_moves(40, 1 << 40), &limit)
        .await
        .unwrap();
    assert!(
        stopped.cut_short
            && stopped.depth < 40
            && stopped.lines.len() == position.legal_moves().len()
    );
}

#[tokio::test]
async fn mates_are_scored_for_the_mover() {
    let position = fen("6k1/5ppp/8/8/8/8/r4PPP/6K1 b - - 0 1");
    let analysis = search(
        &Pool::stockfish(stockfish()),
        &position,
        &Search::all_moves(4, 100_000),
    )
    .await;
    assert_eq!(
        (uci(analysis.choice).to_string(), analysis.lines[0].score),
        ("a2a1".to_owned(), Score::Mate(1))
    );
}

#[tokio::test]
async fn a_crashed_or_hung_engine_is_replaced() {
    let (pool, position, request) = (
        Pool::stockfish(stockfish()),
        game("e4"),
        Search::all_moves(5, 100_000),
    );
    let expected = search(&pool, &position, &request).await;
    for fault in ["KILL", "STOP"] {
        let process = pool.idle_process_ids()[0];
        assert!(signal(fault, process));
        assert_eq!(search(&pool, &position, &request).await, expected);
        await_end(process);
    }
    let last = pool.idle_process_ids()[0];
    drop(pool);
    await_end(last);
}

#[tokio::test]
async fn an_engine_that_freezes_mid_search_is_replaced() {
    let desk = Desk::new();
    let cases = "uci) echo id name Stockfish 15.1; echo uciok;; isready) echo readyok;; go*) exec sleep 600;;";
    let answers = format!("while read -r line; do case $line in {cases} esac; done");
    let script = desk.script(
        "freezes-once",
        &format!(
            "[ -e seen ] && exec '{}'\necho $$ >seen\n{answers}",
            stockfish().display()
        ),
    );
    assert_eq!(
        search(
            &Pool::stockfish(script),
            &game(""),
            &Search::all_moves(2, 100_000)
        )
        .await
        .lines
        .len(),
        20
    );
    await_end(desk.read("seen").trim().parse().unwrap());
}

#[tokio::test]
async fn an_engine_that_dies_as_it_starts_is_started_again() {
    let desk = Desk::new();
    let body = format!("[ -e seen ] && exec {}\ntouch seen", stockfish().display());
    let pool = Pool::stockfish(desk.script("dies-once", &body));
    assert_has(pool.name().await.unwrap(), &["Stockfish"]);
}

#[tokio::test]
async fn a_broken_engine_is_named_with_the_cause() {
    let desk = Desk::new();
    for (on_go, cause) in [
        ("exit", "exited unexpectedly"),
        ("echo bestmove e2e5", "\"e2e5\", which is not a legal move"),
        ("exec cat /dev/zero", "longer than"),
    ] {
        let body = format!(
            "while read -r line; do case $line in uci) echo uciok;; isready) echo readyok;; go*) {on_go};; esac; done"
        );
        let pool = Pool::new(EngineEntry {
            program: desk.script("broken", &body),
            ..EngineEntry::default()
        });
        let error = pool
            .search(&game(""), &Search::all_moves(1, 1), &Limit::default())
            .await
            .unwrap_err();
        assert_has(&error.to_string(), &["broken", cause]);
    }
}

#[test]
fn no_engine_outlives_foible_however_it_ends() {
    for ending in ["quit", "TERM", "KILL"] {
        let desk = Desk::new();
        let script = desk.script(
            "stockfish",
            &format!("echo $$ >pid\nexec '{}'", stockfish().display()),
        );
        let desk = desk.with("FOIBLE_STOCKFISH", script);
        let mut gui = Gui::launch(&desk, &["uci", "stockfish"]);
        gui.best_move("go");
        let engine: u32 = std::fs::read_to_string(desk.path("pid"))
            .unwrap()
            .trim()
            .parse()
            .unwrap();
        // Frozen, it cannot notice its input closing.
        assert!(signal("STOP", engine));
        if ending == "quit" {
            gui.send("quit")
        } else {
            assert!(signal(ending, gui.child.id()))
        }
        await_end(engine);
    }
}

#[test]
fn an_illegal_position_never_reaches_stockfish() {
    let desk = Desk::new();
    let script = desk.script(
        "stockfish",
        &format!("tee -a heard | '{}'", stockfish().display()),
    );
    let desk = desk.with("FOIBLE_STOCKFISH", script);
    let kingless = "8/8/8/3k4/8/8/4P3/8 w - - 0 1";
    assert_has(
        desk.run(&["move", "stockfish", "--fen", kingless])
            .failure(),
        &["the white king is missing"],
    );
    assert_has(
        desk.run(&["move", "stockfish", "--moves", "e2e4 e7e4"])
            .failure(),
        &["illegal move \"e7e4\""],
    );

    let mut gui = Gui::launch(&desk, &["uci", "stockfish"]);
    assert_eq!(
        gui.best_move(&format!("position fen {kingless}\ngo depth 1")),
        "0000"
    );
    assert_eq!(
        gui.best_move("position startpos moves e2e4 e7e4\ngo"),
        "0000"
    );
    gui.best_move("position startpos moves d2d4\ngo");
    gui.best_move("go");
    let heard = std::fs::read_to_string(desk.path("heard")).unwrap();
    assert!(
        heard.contains("moves d2d4") && !heard.contains("3k4") && !heard.contains("e7e4"),
        "{heard}"
    );
}
