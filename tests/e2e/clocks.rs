//! Clocks, think times, time pressure and premoves, in simulated time.

use std::time::Duration;

use foible::bot::{Exemption, Seed};
use foible::library::bots::DEFAULT_BOT;
use foible::session::{Conditions, Outcome, PremoveCounts, Session};
use foible::{Event, Game};
use serde_json::{Value, json};
use shakmaty::Color::{Black, White};
use shakmaty::{ByColor, Color};

use crate::support::{
    Desk, Gui, against, bot, bots_move, fen, game, player, ponder_and_play, simulated, spelt,
    unsaved,
};

const MIDDLEGAME: &str = "r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R1BQ1RK1 w - - 0 18";
const FORCED: &str = "6k1/5ppp/8/8/8/8/Q4PPP/1r4K1 w - - 0 1";

fn slow(seconds: f64, may_flag: bool) -> Value {
    bot(
        json!({ "signals": [{ "use": "fixed-time", "with": { "seconds": seconds } }], "game": { "may-flag": may_flag } }),
    )
}

fn seconds(game: &Game, side: Color) -> f64 {
    game.clock(side).unwrap().as_secs_f64()
}

async fn two_moves_in(desk: &Desk, file: &Value, control: &str) -> Game {
    let mut game = against(desk.player(&desk.host(), file, 1), Black, game(""), control);
    ponder_and_play(&mut game, 500.0, "h3").await;
    bots_move(&mut game).await;
    game
}

#[tokio::test]
async fn each_kind_of_clock_runs_from_the_second_move_and_a_takeback_restores_it() {
    let desk = Desk::new();
    for (control, person, bot) in [
        ("1+3", 61.0, 58.0),
        ("1d3", 60.0, 58.0),
        ("1b3", 60.0, 58.0),
    ] {
        let mut game = two_moves_in(&desk, &slow(5.0, false), control).await;
        ponder_and_play(&mut game, 2.0, "a3").await;
        bots_move(&mut game).await;
        assert_eq!(
            [seconds(&game, White), seconds(&game, Black)],
            [person, bot],
            "{control}"
        );
        game.time().advance(Duration::from_secs(2));
        assert_eq!(
            seconds(&game, White),
            if control == "1d3" {
                person
            } else {
                person - 2.0
            }
        );
        game.send(Event::Takeback(White)).await.unwrap();
        assert_eq!([seconds(&game, White), seconds(&game, Black)], [60.0, 60.0]);
    }
}

#[tokio::test]
async fn a_flag_loses_unless_the_other_side_cannot_mate() {
    let desk = Desk::new();
    let mut game = two_moves_in(&desk, &slow(1.0, false), "1+0").await;
    game.time().advance(Duration::from_secs(60));
    assert!(game.send(Event::Move("a3".into())).await.is_err());
    game.tick().await.unwrap();
    assert_eq!(
        game.session().outcome(),
        Some(Outcome::Timeout {
            winner: Some(Black)
        })
    );
    assert_eq!([seconds(&game, White), seconds(&game, Black)], [0.0, 60.0]);

    let player = desk.player(&desk.host(), &slow(1.0, false), 1);
    let mut game = against(player, Black, fen("7k/8/8/8/8/8/P7/K7 w - - 0 1"), "1+0");
    game.send(Event::Move("a3".into())).await.unwrap();
    bots_move(&mut game).await;
    game.time().advance(Duration::from_secs(61));
    game.tick().await.unwrap();
    assert_eq!(
        game.session().outcome(),
        Some(Outcome::Timeout { winner: None })
    );
}

#[tokio::test]
async fn only_a_bot_that_may_flag_does() {
    let desk = Desk::new();
    for (may_flag, outcome) in [
        (
            true,
            Some(Outcome::Timeout {
                winner: Some(White),
            }),
        ),
        (false, None),
    ] {
        let mut game = two_moves_in(&desk, &slow(90.0, may_flag), "1+0").await;
        ponder_and_play(&mut game, 1.0, "a3").await;
        game.let_bot_move().await.unwrap();
        assert_eq!(
            (game.session().outcome(), game.session().history().plies()),
            (outcome, if may_flag { 3 } else { 4 })
        );
    }
}

#[tokio::test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
async fn the_overthinker_and_a_far_slower_bot_last_out_bullet_games() {
    let desk = Desk::new();
    let host = desk.host();
    for seed in 0..4 {
        let seats = ByColor {
            white: player(&host, "overthinker", seed),
            black: desk.player(&host, &slow(60.0, false), seed),
        };
        let conditions = Conditions {
            lag: Duration::from_millis(50),
            ..simulated("1+0")
        };
        let mut game = unsaved(Session::between(
            game(""),
            seats,
            conditions,
            Duration::ZERO,
        ));
        while game.session().outcome().is_none() {
            game.let_bot_move().await.unwrap();
        }
        assert!(
            !matches!(game.session().outcome(), Some(Outcome::Timeout { .. }))
                && seconds(&game, Black) < 30.0
        );
    }
}

#[tokio::test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
async fn a_forced_move_comes_at_once_and_a_middlegame_move_after_a_pause() {
    let host = Desk::new().host();
    for name in [DEFAULT_BOT, "standard", "overthinker", "maia"] {
        let mut pauses = Vec::new();
        for seed in 0..11 {
            let pause = async |position| {
                bots_move(&mut against(
                    player(&host, name, seed),
                    White,
                    fen(position),
                    "30+0",
                ))
                .await
                .1
            };
            assert!(pause(FORCED).await < Duration::from_millis(1300), "{name}");
            pauses.push(pause(MIDDLEGAME).await.as_secs_f64());
        }
        pauses.sort_by(f64::total_cmp);
        assert!(
            pauses[0] > 0.5 && (4.0..60.0).contains(&pauses[5]),
            "{name}: {pauses:?}"
        );
    }
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn a_gui_sees_that_pause_unless_timing_is_off() {
    let desk = Desk::new();
    let mut gui = Gui::launch(&desk, &[]);
    let go = |position: &str| format!("position fen {position}\ngo wtime 1800000 btime 1800000");
    assert_eq!(
        gui.best_move(&format!("setoption name Seed value 1\n{}", go(FORCED))),
        "a2b1"
    );
    assert!(gui.holds_its_move(&go(MIDDLEGAME)));
    assert!(!gui.holds_its_move(&format!(
        "setoption name Human Timing value false\n{}",
        go(MIDDLEGAME)
    )));
}

fn standard_with(desk: &Desk, changes: Value, clocks: &[&str]) -> Value {
    let mut file = json!({ "format": 1, "extends": "standard", "offset": 0, "source": { "use": "stockfish" } });
    file.as_object_mut()
        .unwrap()
        .extend(changes.as_object().unwrap().clone());
    let file = desk.write_json("bot.json", &file);
    desk.run(
        &[
            &["move", &file, "--json", "--seed", "1", "--fen", MIDDLEGAME],
            clocks,
        ]
        .concat(),
    )
    .succeeded()
    .json()
}

#[test]
fn time_pressure_has_a_cap_a_scale_and_two_switches() {
    let desk = Desk::new();
    let pressure = |changes: Value, clock: &str| {
        let clocks = if clock.is_empty() {
            vec![]
        } else {
            vec!["--clock", clock, "--clock-start", "600"]
        };
        let trace = standard_with(&desk, changes, &clocks);
        let window = trace["steps"]
            .as_array()
            .unwrap()
            .iter()
            .find(|step| step["id"] == "pressure-window")
            .unwrap();
        [&trace["source"]["rating"], &window["with"]["shift"]]
            .map(|value| value.as_f64().unwrap_or(0.0).round())
    };
    let panicky =
        |strength: i32| json!({ "signals": [{ "use": "panicky", "strength": strength }] });
    assert_eq!(
        [pressure(panicky(5), ""), pressure(panicky(5), "590")],
        [[1500.0, 0.0]; 2]
    );
    assert_eq!(pressure(panicky(0), "100")[0], 1337.0);
    assert_eq!(
        [0, 5, -5].map(|strength| pressure(panicky(strength), "5")),
        [[1200.0, 30.0], [750.0, 75.0], [1500.0, 0.0]]
    );
    assert_eq!(
        pressure(
            json!({ "signals": [{ "id": "pressure-rating", "bypass": true }] }),
            "5"
        ),
        [1500.0, 30.0]
    );
    assert_eq!(
        pressure(
            json!({ "pipeline": [{ "id": "pressure-window", "bypass": true }] }),
            "5"
        ),
        [1200.0, 0.0]
    );
}

#[test]
fn fixed_timing_is_exact_and_blinks_only_on_request() {
    let desk = Desk::new();
    let fixed = json!({ "id": "timing", "use": "fixed-time", "with": { "seconds": 22 } });
    let think = |signals: Value| {
        let file = json!({ "format": 1, "extends": "standard", "source": { "use": "stockfish" }, "signals": signals });
        desk.run(&[
            "move",
            &desk.write_json("bot.json", &file),
            "--json",
            "--fen",
            FORCED,
        ])
        .json()["signals"]["think-time"]
            .as_f64()
    };
    assert_eq!(think(json!([fixed])), Some(22.0));
    assert_eq!(
        think(json!([fixed, { "use": "hustle", "strength": 5 }])),
        Some(5.5)
    );
    assert!(think(json!([fixed, { "use": "blink", "when": null }])).unwrap() <= 0.5);
}

/// It fianchettoes as Black, and as White asks a bishop on b4 the question.
fn premover(premoves: Value) -> Value {
    let black = ["e4", "c4", "Nf3", "Bf4"].map(|mv| json!({ "moves": format!("d4 g6 {mv} Bg7") }));
    let white = json!([{ "moves": "d4 d5 c4 e6 Nc3 Bb4 a3 Bxc3 bxc3" }]);
    let openings =
        json!({ "books": [], "white": { "repertoire": white }, "black": { "repertoire": black } });
    let signals = json!([{ "use": "fixed-time", "with": { "seconds": 1 } }]);
    bot(json!({ "floor": 100, "premoves": premoves, "openings": openings, "signals": signals }))
}

#[tokio::test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
async fn a_premove_is_blind_and_can_be_trapped() {
    let desk = Desk::new();
    let answer = async |premoves: Value, control| {
        let mut game = against(
            desk.player(&desk.host(), &premover(premoves), 1),
            Black,
            game("d4"),
            control,
        );
        bots_move(&mut game).await;
        game.send(Event::Move("Bh6".into())).await.unwrap();
        (bots_move(&mut game).await, game)
    };
    let ((reply, pause), mut game) = answer(json!({ "confidence": 0.1, "rate": 1 }), "1+0").await;
    assert_eq!(
        (spelt(&reply.decision).as_str(), reply.decision.exemption),
        ("f8g7", Some(Exemption::Premove))
    );
    assert_eq!((pause, seconds(&game, Black)), (Duration::ZERO, 60.0));
    game.send(Event::Move("Bxg7".into())).await.unwrap();

    for (premoves, control, fires) in [
        (json!({ "confidence": 0.95, "rate": 1 }), "1+0", false),
        (json!({ "confidence": 0.1, "rate": 0 }), "1+0", false),
        (
            json!({ "confidence": 0.1, "rate": 1, "clock": 30 }),
            "1+0",
            false,
        ),
        (
            json!({ "confidence": 0.1, "rate": 1, "clock": 30 }),
            "untimed",
            false,
        ),
        (
            json!({ "confidence": 0.1, "rate": 1, "clock": 30 }),
            "0.5+0",
            true,
        ),
        (
            json!({ "confidence": 0.1, "rate": 1, "clock": 5, "opponent-clock": 60 }),
            "1+0",
            true,
        ),
    ] {
        let played = spelt(&answer(premoves.clone(), control).await.0.0.decision);
        assert!(
            if fires {
                played == "f8g7"
            } else {
                played.ends_with("h6")
            },
            "{premoves} {control}: {played}"
        );
    }

    let file = desk.write_json(
        "uci.json",
        &premover(json!({ "confidence": 0.1, "rate": 1 })),
    );
    let mut gui = Gui::launch(&desk, &["uci", &file]);
    assert_eq!(
        gui.best_move("setoption name Human Timing value false\nposition startpos moves d2d4\ngo"),
        "g7g6"
    );
    assert_eq!(
        gui.best_move("position startpos moves d2d4 g7g6 c1h6\ngo"),
        "f8g7"
    );
}

#[tokio::test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
async fn a_busted_premove_costs_time_but_never_the_game() {
    let desk = Desk::new();
    let mut file = premover(json!({ "confidence": 0.1, "rate": 1, "bust-delay": 5 }));
    file["game"] = json!({ "may-flag": true });
    for (control, pause) in [("5+0", 6.0), ("0.05+0", 1.0)] {
        let player = desk.player(&desk.host(), &file, 1).with_seed(Seed(2));
        let mut game = against(player, White, game("d4 d5 c4 e6 Nc3 Bb4"), control);
        bots_move(&mut game).await;
        game.send(Event::Move("Be7".into())).await.unwrap();
        let (reply, taken) = bots_move(&mut game).await;
        assert!(
            reply.busted && taken.as_secs_f64() == pause && game.session().outcome().is_none(),
            "{taken:?}"
        );
        assert!(matches!(
            game.session().bot(White).unwrap().premove_counts(),
            PremoveCounts {
                armed: 1..,
                fired: 0,
                busted: 1
            }
        ));
    }
}
