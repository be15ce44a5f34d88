//! Signals, curves and gates in play.

use foible::bot::{Clocks, Request, Status};
use serde_json::{Value, json};

use crate::support::{Desk, bot, decide, fen, game, rogue};

fn clocks(own: f64, opponent: f64) -> Request {
    Request {
        clocks: Clocks {
            own: Some(own),
            opponent: Some(opponent),
            start: Some(600.0),
            ..Clocks::default()
        },
        ..Request::default()
    }
}

#[tokio::test]
async fn a_curve_follows_its_signal_and_falls_back_when_that_has_no_value() {
    let desk = Desk::new();
    let by_clock = json!({ "by": "clock", "axis": "log", "points": [[1, 4], [100, 2]] });
    let with = |extra: Value| {
        let mut curve = by_clock.clone();
        curve
            .as_object_mut()
            .unwrap()
            .extend(extra.as_object().unwrap().clone());
        json!({ "use": "temperature", "with": { "temperature": curve } })
    };
    let pipeline = [
        json!({}),
        json!({ "otherwise": 0.5 }),
        json!({ "times": "move-number" }),
        json!({ "times": "rating" }),
    ]
    .map(with);
    let mut player = desk.player(&desk.host(), &bot(json!({ "pipeline": pipeline })), 1);
    for (request, expected) in [
        (clocks(10.0, 10.0), [3.0, 3.0, 6.0, 10.0]),
        (Request::default(), [1.0, 0.5, 1.0, 1.0]),
    ] {
        let decision = player.choose(&game("e4 e5"), &request).await.unwrap();
        assert_eq!(
            decision
                .steps
                .iter()
                .map(|step| step.params()["temperature"].as_f64().unwrap())
                .collect::<Vec<_>>(),
            expected
        );
    }
}

#[tokio::test]
async fn gates_open_by_phase_advantage_clock_and_range() {
    let desk = Desk::new();
    let gates = [
        ("opening", json!({ "phase": "opening" })),
        ("later", json!({ "phase": ["middlegame", "endgame"] })),
        (
            "won-ending",
            json!({ "phase": "endgame", "advantage": "winning" }),
        ),
        ("losing", json!({ "advantage": "losing" })),
        ("mine", json!({ "clock": "bot-pressured" })),
        ("theirs", json!({ "clock": "opponent-pressured" })),
        ("either", json!({ "clock": "either-pressured" })),
        ("ranged", json!({ "clock": { "min": 100, "max": 200 } })),
    ];
    let pipeline = gates.map(|(id, when)| json!({ "use": "temperature", "id": id, "when": when }));
    let mut player = desk.player(&desk.host(), &bot(json!({ "pipeline": pipeline })), 1);
    for (history, request, open) in [
        (game(""), Request::default(), "opening"),
        (game(""), clocks(89.0, 90.0), "opening mine either"),
        (
            fen("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w KQkq - 0 21"),
            clocks(200.0, 5.0),
            "later losing theirs either ranged",
        ),
        (
            fen("4k3/8/8/8/8/8/q7/7K b - - 0 5"),
            Request::default(),
            "later won-ending",
        ),
    ] {
        let decision = player.choose(&history, &request).await.unwrap();
        let ran: Vec<&str> = decision
            .steps
            .iter()
            .filter(|step| step.status == Status::Ran)
            .map(|step| step.id.as_str())
            .collect();
        assert_eq!(ran.join(" "), open);
    }
}

#[tokio::test]
async fn a_signal_that_changes_the_rating_has_the_source_asked_again() {
    let desk = Desk::new();
    let host = desk.host();
    let offset = json!({ "use": rogue("impostor"), "with": { "signal": "rating-offset", "value": -900 }, "when": { "entropy": { "min": 0 } } });
    let by_mood = json!({ "by": "psyche", "points": [[-100, 600], [0, 1500]] });
    let stressed = json!({ "use": "psyche", "with": { "start": -100, "reactivity": 0 } });
    let plain = json!(
        decide(
            &mut desk.player(&host, &bot(json!({ "rating": 600 })), 1),
            &game("e4")
        )
        .await
    );
    for file in [
        json!({ "signals": [offset] }),
        json!({ "rating": by_mood, "signals": [stressed] }),
    ] {
        let mut player = desk.player(&host, &bot(file), 1);
        let trace = json!(decide(&mut player, &game("e4")).await);
        assert_eq!(
            (player.rating(), &trace["signals"]["rating"]),
            (1500.0, &json!(600.0))
        );
        assert_eq!(trace["candidates"], plain["candidates"]);
    }
}

#[tokio::test]
async fn the_opponents_last_move_is_judged_only_on_request() {
    let desk = Desk::new();
    let host = desk.host();
    let history = game("e4 e5 Qh5 Nc6 Qxf7");
    let watching = json!({ "pipeline": [{ "use": "temperature", "when": { "opponent-loss": { "min": 400 } } }] });
    let decision = decide(&mut desk.player(&host, &bot(watching), 1), &history).await;
    assert_eq!(decision.steps[0].status, Status::Ran);
    assert!(
        (20.0..=decision.signals["opponent-move-count"])
            .contains(&decision.signals["opponent-move-rank"])
    );
    assert!(
        !decide(&mut desk.player(&host, &bot(json!({})), 1), &history)
            .await
            .signals
            .contains_key("opponent-loss")
    );
}

#[tokio::test]
async fn a_metric_at_strength_zero_still_feeds_a_gate() {
    let desk = Desk::new();
    let pipeline = json!([
        { "use": "attacker", "strength": 0 },
        { "use": "passed-pawns", "strength": 0 },
        { "use": "temperature", "when": { "passed-pawns": { "min": 1 } } },
        { "use": "temperature", "bypass": true },
    ]);
    let mut player = desk.player(&desk.host(), &bot(json!({ "pipeline": pipeline })), 1);
    let decision = decide(&mut player, &fen("4k3/8/8/8/8/8/P7/4K3 w - - 0 1")).await;
    let statuses: Vec<Status> = decision.steps.into_iter().map(|step| step.status).collect();
    assert_eq!(
        statuses,
        [Status::Idle, Status::Ran, Status::Ran, Status::Idle]
    );
}
