//! The same bot, seed and game give the same move.

use foible::bot::Request;
use foible::chess::{History, uci};
use foible::engines::limit_of;
use rand::prelude::*;
use serde_json::{Value, json};

use crate::support::{Desk, Gui, bot, decide, game, player, rogue};

/// Plays a game against random moves, then asks for each of the bot's moves again in other ways.
async fn however_the_position_is_reached(desk: &Desk, reference: &str, first_ply: usize) {
    let (host, mut random) = (desk.host(), SmallRng::seed_from_u64(4));
    let (mut played_through, mut history) = (player(&host, reference, 99), History::default());
    let mut turns: Vec<(History, Value)> = Vec::new();
    while history.plies() < 40 && history.ending().is_none() {
        let mv = if history.plies() % 2 == first_ply {
            let decision = decide(&mut played_through, &history).await;
            turns.push((history.clone(), json!(decision)));
            decision.mv()
        } else {
            history
                .legal_moves()
                .into_iter()
                .choose(&mut random)
                .unwrap()
        };
        history.play(mv);
    }
    assert!(turns.len() >= 8);

    let mut gui = Gui::launch(desk, &["uci", reference]);
    gui.send("setoption name Seed value 99");
    for (history, expected) in turns.iter().rev().step_by(2) {
        // A detour first, whose memory the takeback must discard.
        let mut detour = history.clone();
        while detour.plies() < history.plies() + 2 && detour.ending().is_none() {
            detour.play(
                detour
                    .legal_moves()
                    .into_iter()
                    .choose(&mut random)
                    .unwrap(),
            );
        }
        if detour.ending().is_none() {
            decide(&mut played_through, &detour).await;
        }
        assert_eq!(
            &json!(decide(&mut played_through, history).await),
            expected,
            "after a takeback"
        );

        let moves = history
            .moves()
            .iter()
            .map(|&mv| uci(mv).to_string())
            .collect::<Vec<_>>()
            .join(" ");
        let fresh = desk
            .run(&[
                "move", reference, "--moves", &moves, "--seed", "99", "--json",
            ])
            .succeeded();
        assert_eq!(&fresh.json(), expected, "in a new process");
        assert_eq!(
            gui.best_move(&format!("position startpos moves {moves}\ngo")),
            expected["move"],
            "over UCI"
        );
    }
}

#[tokio::test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
async fn a_moody_maia_bot_repeats() {
    however_the_position_is_reached(&Desk::new(), "firebrand", 0).await;
    however_the_position_is_reached(&Desk::new(), "weathervane", 1).await;
    however_the_position_is_reached(&Desk::new(), "ailed-planner", 0).await;
}

#[tokio::test]
async fn a_stockfish_bot_with_a_stage_that_remembers_repeats() {
    let desk = Desk::new();
    let pipeline = json!([{ "use": rogue("counts-turns"), "when": { "psyche": { "max": 20 } } }, { "use": rogue("whimsical") }]);
    let file = desk.write_json(
        "bot.json",
        &bot(json!({ "floor": 200, "signals": [{ "use": "psyche" }], "pipeline": pipeline })),
    );
    however_the_position_is_reached(&desk, &file, 1).await;
}

#[tokio::test]
async fn a_replay_that_the_clock_cut_short_does_not_spoil_later_moves() {
    let desk = Desk::new();
    let by_complexity = json!({ "by": "complexity", "points": [[0, 0], [1, 1]] });
    let file = bot(json!({ "signals": [{ "use": "counter", "with": { "add": by_complexity } }] }));
    let (host, history) = (desk.host(), game("e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6"));
    let expected = decide(&mut desk.player(&host, &file, 1), &history)
        .await
        .signals["counter"];

    let (mut hurried, request) = (
        desk.player(&host, &file, 1),
        Request {
            limit: limit_of(Default::default()),
            ..Request::default()
        },
    );
    assert!(
        hurried
            .choose(&history.prefix(6), &request)
            .await
            .unwrap()
            .signals["counter"]
            < expected
    );
    assert_eq!(
        decide(&mut hurried, &history).await.signals["counter"],
        expected
    );
}
