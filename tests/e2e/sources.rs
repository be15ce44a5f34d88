//! Where priors come from.

use foible::bot::file::SourceKind;
use serde_json::json;

use crate::support::{Desk, Gui, assert_has, bot, decide, fen, game, spelt, stockfish};

#[test]
fn without_the_networks_stockfish_stands_in_with_one_notice() {
    let desk = Desk::new().without_maia();
    let run = desk.run(&["move", "firebrand", "--json"]).succeeded();
    assert_eq!(
        (
            &run.json()["source"]["use"],
            &run.json()["notices"][0]["kind"]
        ),
        (&json!("stockfish"), &json!("fallback"))
    );

    let played = desk
        .run_with_input(&["play", "weathervane"], "Nf3\nNg1\nNh3\n")
        .succeeded();
    let spoken = Gui::launch(&desk, &[])
        .ask("isready\ngo\nucinewgame\ngo\nuci\nquit", "uciok")
        .join("\n");
    for text in [run.err, played.err, spoken] {
        assert_eq!(text.matches("`foible setup maia`").count(), 1, "{text}");
    }
    assert_has(desk.run(&["bench"]).failure(), &["needs the Maia networks"]);
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn raw_maia_is_the_nearest_networks_own_policy_and_needs_no_stockfish() {
    let desk = Desk::new().with("FOIBLE_STOCKFISH", "absent");
    let trace = desk
        .run(&["move", "maia-raw", "--rating", "1130", "--json"])
        .succeeded()
        .json();
    let e4 = trace["candidates"]
        .as_array()
        .unwrap()
        .iter()
        .find(|candidate| candidate["uci"] == "e2e4")
        .unwrap();
    assert!((e4["probability"].as_f64().unwrap() - 0.6605624).abs() < 1e-3 && e4["eval"].is_null());
    assert_has(
        &desk.run(&["move", "firebrand"]).succeeded().err,
        &["no move gets style", "FOIBLE_STOCKFISH", "absent"],
    );

    let lines = Gui::launch(&desk, &[]).ask("go", "bestmove").join("\n");
    assert_has(&lines, &["FOIBLE_STOCKFISH", "bestmove e2e4"]);
}

async fn expected_loss_falls_as_the_rating_rises(source: &str) {
    let desk = Desk::new();
    let (host, history) = (desk.host(), game("e4 e5 Nf3 Nc6 Bc4 Nf6 Ng5"));
    let mut losses = Vec::new();
    for rating in [600, 1100, 1500, 2000] {
        let file = bot(
            json!({ "rating": rating, "source": { "use": source }, "floor": 20_000, "search": { "eval-depth": 8 } }),
        );
        let decision = decide(&mut desk.player(&host, &file, 1), &history).await;
        losses.push(
            decision
                .candidates
                .iter()
                .map(|candidate| -candidate.prior * candidate.eval.unwrap().win_percent())
                .sum::<f64>(),
        );
    }
    assert!(
        losses.is_sorted_by(|weaker, stronger| weaker > stronger),
        "{losses:?}"
    );
}

#[tokio::test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
async fn maia_plays_better_at_a_higher_rating() {
    expected_loss_falls_as_the_rating_rises("maia").await;
}

#[tokio::test]
async fn stockfish_plays_better_at_a_higher_rating() {
    expected_loss_falls_as_the_rating_rises("stockfish").await;
}

#[tokio::test]
async fn full_strength_and_skill_level_play_the_engines_own_move() {
    let desk = Desk::new();
    let (host, mate) = (desk.host(), fen("6k1/5ppp/8/8/8/8/r4PPP/6K1 b - - 0 1"));
    let strongest = decide(
        &mut desk.player(
            &host,
            &bot(json!({ "rating": 3600, "search": { "depth": 7 } })),
            1,
        ),
        &mate,
    )
    .await;
    assert_eq!(
        (
            spelt(&strongest).as_str(),
            strongest.depth,
            strongest.notices.len()
        ),
        ("a2a1", 7, 0)
    );

    let mut handicapped = desk.player(
        &host,
        &bot(json!({ "source": { "use": "stockfish", "skill": 0 } })),
        1,
    );
    let mut moves = std::collections::HashSet::new();
    for _ in 0..40 {
        let decision = decide(&mut handicapped, &game("")).await;
        assert_eq!(
            (
                decision.candidates[decision.chosen].prior,
                &json!(decision)["notices"][0]["kind"]
            ),
            (1.0, &json!("not-repeatable"))
        );
        moves.insert(spelt(&decision));
    }
    assert!(moves.len() > 1);
}

#[tokio::test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
async fn a_hybrid_draws_one_slot_a_move_by_weight_and_its_ratings_move_with_the_bots() {
    let desk = Desk::new();
    let slots = json!([{ "use": "maia", "weight": 3 }, { "use": "stockfish", "rating": 900 }, { "use": "uci", "engine": "absent", "weight": 0 }]);
    let (host, file) = (
        desk.host(),
        bot(json!({ "source": { "use": "hybrid", "slots": slots } })),
    );
    let mut from_maia = 0;
    for seed in 0..200 {
        let source = decide(
            &mut desk.player(&host, &file, seed).with_rating(Some(1400.0)),
            &game(""),
        )
        .await
        .source;
        assert_eq!(
            source.rating,
            if source.kind == SourceKind::Maia {
                1400.0
            } else {
                800.0
            }
        );
        from_maia += u32::from(source.kind == SourceKind::Maia);
    }
    assert!(from_maia.abs_diff(150) < 20, "{from_maia}");
}

#[test]
fn a_registered_engine_serves_as_a_source() {
    let desk = Desk::new();
    desk.write_json(
        "bot.json",
        &bot(json!({ "source": { "use": "uci", "engine": "other" } })),
    );
    assert_has(
        desk.run(&["move", "bot.json"]).failure(),
        &["`foible setup engine other PROGRAM`"],
    );

    let program = stockfish().to_str().unwrap().to_owned();
    assert_has(
        desk.run(&["setup", "engine", "other", &program, "--option", "Hsah=8"])
            .failure(),
        &["no option \"Hsah\""],
    );
    desk.run(&["setup", "engine", "other", &program, "--option", "Hash=8"])
        .succeeded();
    let trace = desk.run(&["move", "bot.json", "--json"]).succeeded().json();
    assert_eq!(trace["source"]["use"], "uci");
    assert!(
        trace["candidates"]
            .as_array()
            .unwrap()
            .iter()
            .all(|candidate| candidate["prior"].as_f64() > Some(0.0))
    );

    desk.run(&["setup", "engine", "other", "--remove"])
        .succeeded();
    assert_has(
        desk.run(&["check", "bot.json"]).failure(),
        &["source: it cannot play on this machine"],
    );
}

#[test]
#[cfg(unix)]
fn an_engine_with_no_multipv_or_scores_still_serves() {
    let desk = Desk::new();
    desk.script("bare", "while read -r line; do case $line in uci) echo uciok;; isready) echo readyok;; go*) echo bestmove $1;; esac; done");
    desk.run(&["setup", "engine", "bare", "./bare", "--arg", "h2h4"])
        .succeeded();
    desk.write_json(
        "bot.json",
        &bot(json!({ "source": { "use": "uci", "engine": "bare" }, "floor": 10 })),
    );
    assert_eq!(
        desk.run(&["move", "bot.json", "--json"]).succeeded().json()["move"],
        "h2h4"
    );
}

#[test]
#[cfg(unix)]
fn stockfish_stands_in_for_an_engine_that_crashes_or_ignores_the_clock() {
    let desk = Desk::new();
    desk.script(
        "flaky",
        "while read -r line; do case $line in uci) echo uciok;; isready) echo readyok;; go*) $1;; esac; done",
    );
    desk.write_json(
        "bot.json",
        &bot(json!({ "source": { "use": "uci", "engine": "flaky" } })),
    );
    for (on_go, go) in [("exit", "go"), ("true", "go movetime 2000")] {
        desk.run(&["setup", "engine", "flaky", "./flaky", "--arg", on_go])
            .succeeded();
        let lines = Gui::launch(&desk, &["uci", "bot.json"]).ask(go, "bestmove");
        assert_has(&lines.join("\n"), &["flaky", "Stockfish is asked afresh"]);
        assert!(game("").with_moves(&lines.last().unwrap()[9..]).is_ok());
    }
}

#[test]
fn limits_that_cannot_work_are_pointed_out() {
    let desk = Desk::new();
    desk.write_json(
        "skill.json",
        &bot(json!({ "source": { "use": "stockfish", "skill": 0 }, "floor": 50 })),
    );
    desk.write_json(
        "nodes.json",
        &bot(json!({ "search": { "nodes": 5 }, "floor": 50 })),
    );
    assert_has(
        &desk
            .run(&["check", "skill.json", "nodes.json"])
            .succeeded()
            .err,
        &["gives a single move", "ran out of nodes"],
    );
}
