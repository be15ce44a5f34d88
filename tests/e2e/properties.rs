//! The budget and the floor, under random pipelines in random positions.

use foible::Host;
use foible::bot::{Candidate, Decision, Limit, Request, Search};
use foible::chess::History;
use foible::engines::limit_of;
use rand::prelude::*;
use serde_json::{Value, json};

use crate::support::{Desk, bot, decide, game, random_game, rogue};

/// Every other case has its evaluation at one depth, which the test can repeat for itself.
fn with_search(mut file: Value, case: u64) -> Value {
    if case.is_multiple_of(2) {
        file["search"] = json!({ "eval-depth": 5 });
    }
    file
}

/// Each move's loss, from a search of the test's own unless only the likely moves were searched deeper.
async fn losses(host: &Host, history: &History, decision: &Decision) -> Vec<f64> {
    if decision.depth == 7 {
        return decision
            .candidates
            .iter()
            .map(|one| one.loss.unwrap())
            .collect();
    }
    let analysis = host
        .engines
        .stockfish
        .as_ref()
        .unwrap()
        .search(history, &Search::all_moves(5, 200_000), &Limit::default())
        .await
        .unwrap();
    let score = |candidate: &Candidate| analysis.line(candidate.mv).unwrap().score.centipawns();
    let likeliest = decision
        .candidates
        .iter()
        .min_by(|a, b| b.prior.total_cmp(&a.prior))
        .unwrap();
    decision
        .candidates
        .iter()
        .map(|candidate| score(likeliest) - score(candidate))
        .collect()
}

fn style_step(random: &mut SmallRng) -> Value {
    let plugins = [
        "attacker".to_owned(),
        "passed-pawns".to_owned(),
        rogue("loves-losses"),
        rogue("whimsical"),
    ];
    json!({ "use": plugins.into_iter().choose(random), "strength": random.random_range(-5..=5) })
}

async fn style_never_moves_probability_across_the_budget(source: &str) {
    let (desk, mut random) = (Desk::new(), SmallRng::seed_from_u64(2));
    let host = desk.host();
    let _compiled = host
        .plugins
        .in_file(&crate::support::fixture("misbehaving.wasm"))
        .unwrap();
    let (mut over_budget, mut restyled) = (0, 0);
    for case in 0..80 {
        let (history, budget) = (random_game(&mut random, 100), random.random_range(1..=400));
        let pipeline: Vec<Value> = (0..random.random_range(1..6))
            .map(|_| style_step(&mut random))
            .collect();
        let file = bot(
            json!({ "source": { "use": source }, "rating": random.random_range(400..1600), "budget": budget, "pipeline": pipeline }),
        );
        let decision = decide(
            &mut desk.player(&host, &with_search(file.clone(), case), case),
            &history,
        )
        .await;
        for (candidate, loss) in decision
            .candidates
            .iter()
            .zip(losses(&host, &history, &decision).await)
        {
            let change = (candidate.probability - candidate.prior).abs();
            assert!(
                loss <= f64::from(budget) || change < 1e-12,
                "case {case}: {file}"
            );
            over_budget += u32::from(loss > f64::from(budget));
            restyled += u32::from(change > 0.01);
        }
    }
    assert!(
        over_budget > 200 && restyled > 100,
        "the cases prove too little: {over_budget}, {restyled}"
    );
}

async fn no_pipeline_gets_past_the_floor(source: &str) {
    let (desk, mut random) = (Desk::new(), SmallRng::seed_from_u64(3));
    let host = desk.host();
    let _compiled = host
        .plugins
        .in_file(&crate::support::fixture("misbehaving.wasm"))
        .unwrap();
    let hostile = [
        "picks-the-worst",
        "revives-the-forbidden",
        "scrambles",
        "returns-nan",
        "returns-zeros",
        "overflows",
        "panics",
    ];
    let (mut attempts, mut overruled) = (0, 0);
    for case in 0..120 {
        let (history, floor) = (random_game(&mut random, 100), random.random_range(0..=400));
        let step = |_| match random.random_range(0..4) {
            0 => style_step(&mut random),
            1 => {
                json!({ "use": "temperature", "with": { "temperature": ([0.0, 0.001, 10.0].choose(&mut random)) } })
            }
            _ => json!({ "use": rogue(hostile.into_iter().choose(&mut random).unwrap()) }),
        };
        let pipeline: Vec<Value> = (0..1 + case % 6).map(step).collect();
        let forgery =
            json!([{ "use": rogue("impostor"), "with": { "signal": "floor", "value": 1e6 } }]);
        let file = bot(
            json!({ "source": { "use": source }, "rating": 600, "budget": 1000, "floor": floor, "signals": forgery, "pipeline": pipeline }),
        );
        let decision = decide(
            &mut desk.player(&host, &with_search(file.clone(), case), case),
            &history,
        )
        .await;

        let (losses, wanted) = (
            losses(&host, &history, &decision).await,
            &decision.steps.last().unwrap().probabilities,
        );
        let forbidden = || (0..losses.len()).filter(|&index| losses[index] > f64::from(floor));
        assert!(
            forbidden()
                .all(|index| index != decision.chosen
                    && decision.candidates[index].probability == 0.0),
            "case {case}: {file}"
        );
        assert!(
            (decision
                .candidates
                .iter()
                .map(|candidate| candidate.probability)
                .sum::<f64>()
                - 1.0)
                .abs()
                < 1e-9
        );
        attempts += u32::from(forbidden().any(|index| wanted[index] > 0.0));
        overruled += u32::from(decision.floor.unwrap().overruled);
    }
    assert!(
        attempts > 30 && overruled > 5,
        "the cases prove too little: {attempts}, {overruled}"
    );
}

#[tokio::test]
async fn the_budget_holds_over_stockfish() {
    style_never_moves_probability_across_the_budget("stockfish").await;
}

#[tokio::test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
async fn the_budget_holds_over_maia() {
    style_never_moves_probability_across_the_budget("maia").await;
}

#[tokio::test]
async fn the_floor_holds_over_stockfish() {
    no_pipeline_gets_past_the_floor("stockfish").await;
}

#[tokio::test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
async fn the_floor_holds_over_maia() {
    no_pipeline_gets_past_the_floor("maia").await;
}

#[tokio::test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
async fn with_no_time_to_check_there_is_no_style_and_nothing_passes_the_floor() {
    let desk = Desk::new();
    let (host, request) = (
        desk.host(),
        Request {
            limit: limit_of(Default::default()),
            ..Request::default()
        },
    );
    let styled = |floor: Value| {
        bot(
            json!({ "source": null, "floor": floor, "pipeline": [{ "use": "attacker", "strength": 5 }] }),
        )
    };

    let unchecked = desk
        .player(&host, &styled(Value::Null), 1)
        .choose(&game("e4 e5"), &request)
        .await
        .unwrap();
    assert!(
        unchecked
            .candidates
            .iter()
            .all(|candidate| (candidate.probability - candidate.prior).abs() < 1e-12)
    );
    assert_eq!(json!(unchecked)["notices"][0]["kind"], "cut-short");
    let floored = desk
        .player(&host, &styled(json!(300)), 1)
        .choose(&game("e4 e5"), &request)
        .await
        .unwrap();
    assert_eq!(
        (
            crate::support::spelt(&floored).as_str(),
            floored.candidates[floored.chosen].probability
        ),
        ("g1f3", 1.0)
    );
}
