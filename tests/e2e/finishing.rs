//! Faults that users of similar bots report: drawing a won game, missing mate, giving up when lost.

use foible::bot::{Decision, Limit, Search};
use foible::chess::{Ending, uci};
use serde_json::json;
use shakmaty::Color;

use crate::support::{Desk, Gui, bot, decide, fen, game, player, spelt};

const STANDARD_BOTS: [&str; 7] = [
    "maia",
    "stockfish",
    "firebrand",
    "standard",
    "ailed-human",
    "the-blunderer",
    "sparring-partner",
];

fn probability(decision: &Decision, mv: &str) -> f64 {
    decision
        .candidates
        .iter()
        .find(|candidate| uci(candidate.mv).to_string() == mv)
        .unwrap()
        .probability
}

#[tokio::test]
async fn a_winning_bot_neither_repeats_into_a_draw_nor_stalemates() {
    let host = Desk::new().host();
    let repeating = fen("7k/8/8/8/8/8/1R6/6K1 b - - 0 1")
        .with_moves("h8g8 b2a2 g8h8 a2b2 h8g8 b2a2 g8h8")
        .unwrap();
    for id in STANDARD_BOTS
        .into_iter()
        .chain(["spite-check", "the-hoarder"])
    {
        let mut bot = player(&host, id, 1).with_rating(Some(1100.0));
        assert_eq!(
            probability(&decide(&mut bot, &repeating).await, "a2b2"),
            0.0,
            "{id}"
        );
        assert_eq!(
            spelt(&decide(&mut bot, &fen("7k/8/5K2/8/8/8/8/6Q1 w - - 10 60")).await),
            "g1g7",
            "{id}"
        );
    }
}

#[tokio::test]
async fn overwhelming_material_mates_before_any_draw_rule() {
    let desk = Desk::new();
    let host = desk.host();
    let endings = [
        "8/8/4k3/8/8/8/8/QQQ3K1 w - - 0 1",
        "8/8/4k3/8/8/8/8/Q5K1 w - - 0 1",
        "8/8/4k3/8/8/8/8/R5K1 w - - 0 1",
    ];
    for (seed, id) in STANDARD_BOTS.into_iter().enumerate() {
        for ending in endings {
            let defender = desk.player(
                &host,
                &bot(json!({ "rating": 3600, "search": { "depth": 8 } })),
                0,
            );
            let (mut sides, mut history) = (
                [
                    player(&host, id, seed as u64).with_rating(Some(1100.0)),
                    defender,
                ],
                fen(ending),
            );
            while history.ending().is_none() {
                history.play(decide(&mut sides[history.plies() % 2], &history).await.mv());
            }
            assert_eq!(
                history.ending(),
                Some(Ending::Checkmate {
                    winner: Color::White
                }),
                "{id} from {ending}"
            );
        }
    }
}

#[tokio::test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
async fn a_knight_is_not_shuffled_back_in_the_opening() {
    let (host, history) = (Desk::new().host(), game("d2d4 g8f6 c2c4"));
    for id in ["maia", "firebrand", "standard", "ailed-human"] {
        for seed in 0..50 {
            let decision = decide(&mut player(&host, id, seed), &history).await;
            assert!(
                spelt(&decision) != "f6g8" && probability(&decision, "f6g8") < 0.005,
                "{id}"
            );
        }
    }
}

#[test]
fn the_line_starts_with_the_move_and_a_mate_guard_mates() {
    let desk = Desk::new();
    let mut gui = Gui::launch(&desk, &[]);
    gui.send("setoption name UCI_Elo value 400\nposition fen 6k1/5ppp/8/8/8/8/r4PPP/6K1 b - - 0 1");
    for id in ["sparring-partner", "random-mover"] {
        gui.send(&format!("setoption name Bot value {id}"));
        for seed in 0..50 {
            let lines = gui.ask(&format!("setoption name Seed value {seed}\ngo"), "bestmove");
            let [.., info, best] = lines.as_slice() else {
                panic!("{lines:?}")
            };
            assert!(
                info.split(" pv ").nth(1).unwrap().starts_with(&best[9..]),
                "{lines:?}"
            );
            assert!(id == "random-mover" || best == "bestmove a2a1");
        }
    }
}

#[tokio::test]
async fn the_floor_holds_in_a_lost_game() {
    let desk = Desk::new();
    let (host, mut history) = (
        desk.host(),
        fen("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"),
    );
    // It avoids checks, so that the game lasts its thirty moves.
    let patient = json!([{ "use": "require", "with": { "move": "check", "avoid": true } }]);
    let mut white = desk.player(
        &host,
        &bot(json!({ "rating": 1000, "floor": 150, "pipeline": patient })),
        1,
    );
    let mut black = desk.player(
        &host,
        &bot(json!({ "extends": "sparring-partner", "rating": 400, "floor": 100 })),
        1,
    );
    let mut forbidden = 0;
    for _ in 0..30 {
        history.play(decide(&mut white, &history).await.mv());
        let decision = decide(&mut black, &history).await;
        let stockfish = host.engines.stockfish.as_ref().unwrap();
        let analysis = stockfish
            .search(&history, &Search::all_moves(5, 200_000), &Limit::default())
            .await
            .unwrap();
        let loss = analysis.lines[0].score.centipawns()
            - analysis.line(decision.mv()).unwrap().score.centipawns();
        assert!(loss <= 100.0, "{loss} in {}", history.fen());
        forbidden += decision
            .candidates
            .iter()
            .filter(|candidate| candidate.past_floor)
            .count();
        history.play(decision.mv());
    }
    assert!(forbidden > 100);
}
