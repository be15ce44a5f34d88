//! What must hold for every built-in plugin and bot.

use std::collections::HashMap;

use foible::Host;
use foible::bot::{Decision, Seed, Status, style_push};
use foible::chess::{History, uci};
use rand::prelude::*;
use serde_json::{Value, json};
use shakmaty::fen::Fen;
use shakmaty::{EnPassantMode, Position};

use crate::support::{Desk, bot, decide, fen, player, random_game};

/// A step for each attractor and metric; with `board_only`, for those that see nothing but the board.
fn style_steps(host: &Host, board_only: bool) -> Vec<Value> {
    let plugins = host
        .plugins
        .built_in()
        .unwrap()
        .iter()
        .map(|plugin| plugin.descriptor());
    let wanted = plugins.filter(|plugin| {
        let sees_more = plugin.asks() || plugin.facts.len() + plugin.reads.len() > 0;
        plugin.kind.is_style() && !(board_only && sees_more)
    });
    wanted.map(|plugin| json!({ "use": plugin.name })).collect()
}

#[tokio::test]
async fn mirroring_the_board_mirrors_every_board_only_score() {
    let (desk, mut random) = (Desk::new(), SmallRng::seed_from_u64(6));
    let host = desk.host();
    let steps = style_steps(&host, true);
    assert!(steps.len() >= 45);
    let mut player = desk.player(
        &host,
        &bot(json!({ "search": { "depth": 1 }, "signals": [{ "use": "psyche" }], "pipeline": steps })),
        0,
    );
    for _ in 0..200 {
        let history = fen(&random_game(&mut random, 160).fen());
        let mirrored = Fen::try_from_setup(
            history
                .position()
                .to_setup(EnPassantMode::Legal)
                .into_mirrored(),
        )
        .unwrap();
        let (plain, mirrored) = (
            decide(&mut player, &history).await,
            decide(&mut player, &fen(&mirrored.to_string())).await,
        );
        let twin = |mv| {
            mirrored
                .candidates
                .iter()
                .position(|other| uci(other.mv) == uci(mv).to_mirrored())
                .unwrap()
        };
        for (step, other) in plain.steps.iter().zip(&mirrored.steps) {
            assert_eq!(
                (&step.status, &step.signals),
                (&Status::Ran, &other.signals),
                "{} in {}",
                step.id,
                history.fen()
            );
            for (score, candidate) in step.values.iter().zip(&plain.candidates) {
                assert_eq!(
                    *score,
                    other.values[twin(candidate.mv)],
                    "{} {} in {}",
                    step.id,
                    uci(candidate.mv),
                    history.fen()
                );
            }
        }
    }
}

/// The gap between a step's highest and lowest score, among the eight likeliest moves.
fn spread(decision: &Decision, scores: &[f64]) -> f64 {
    let mut likeliest: Vec<usize> = (0..scores.len()).collect();
    likeliest.sort_by(|&a, &b| {
        decision.candidates[b]
            .prior
            .total_cmp(&decision.candidates[a].prior)
    });
    let scores = likeliest.iter().take(8).map(|&index| scores[index]);
    scores.clone().fold(f64::MIN, f64::max) - scores.fold(f64::MAX, f64::min)
}

#[tokio::test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
async fn every_score_separates_the_moves_that_people_play() {
    let desk = Desk::new();
    let host = desk.host();
    let mut judge = desk.player(
        &host,
        &bot(json!({ "source": null, "pipeline": style_steps(&host, false) })),
        0,
    );
    let mut spreads: HashMap<String, Vec<f64>> = HashMap::new();
    for seed in 0..8 {
        let (mut mover, mut history) = (player(&host, "maia-raw", seed), History::default());
        while history.ending().is_none() && history.plies() < 90 {
            if history.plies() % 3 == 0 {
                let decision = decide(&mut judge, &history).await;
                let scoring = decision.steps.iter().filter(|step| step.id != "sharpness");
                scoring.for_each(|step| {
                    spreads
                        .entry(step.id.clone())
                        .or_default()
                        .push(spread(&decision, &step.values))
                });
            }
            history.play(decide(&mut mover, &history).await.mv());
        }
    }
    for (plugin, mut spreads) in spreads {
        spreads.retain(|&spread| spread > 0.0);
        spreads.sort_by(f64::total_cmp);
        eprintln!(
            "{plugin}: tells moves apart in {} positions, by a median of {:.2}",
            spreads.len(),
            spreads[spreads.len() / 2]
        );
        // At full strength, that must change the odds between two moves about fourfold.
        let push = style_push(5.0, 100.0) * spreads[spreads.len() / 2];
        assert!(spreads.len() >= 5 && push >= 1.35, "{plugin}");
    }
}

/// Each bot has White against the next in the list, and so Black against the one before. Searches
/// are kept shallow for speed.
async fn bots_finish_their_games(first: usize) {
    let host = Desk::new().host();
    let ids: Vec<String> = host.bots().into_iter().map(|listing| listing.id).collect();
    let shallow = |id: &str| {
        let file = json!({ "format": 1, "extends": id, "search": { "depth": 2 } }).to_string();
        host.player(host.parse_bot(id, file.as_bytes()).unwrap(), Seed(1))
    };
    for white in (first..ids.len()).step_by(2) {
        let (mut sides, mut history) = (
            [shallow(&ids[white]), shallow(&ids[(white + 1) % ids.len()])],
            History::default(),
        );
        while history.ending().is_none() {
            let side = &mut sides[history.plies() % 2];
            let decision = decide(side, &history).await;
            assert_eq!(
                decision.faults().next(),
                None,
                "{} in {}",
                side.bot().id,
                history.fen()
            );
            history.play(decision.mv());
        }
    }
}

#[tokio::test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
async fn every_bot_finishes_a_game_with_one_colour() {
    bots_finish_their_games(0).await;
}

#[tokio::test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
async fn every_bot_finishes_a_game_with_the_other_colour() {
    bots_finish_their_games(1).await;
}

#[test]
fn the_generated_pages_are_current() {
    for (args, page) in [
        (["plugins", "--markdown"], "plugins.md"),
        (["manual", "commands"], "commands.md"),
        (["manual", "bot-keys"], "bot-keys.md"),
        (["manual", "script-words"], "script-words.md"),
    ] {
        let generated = Desk::new().run(&args).succeeded().out;
        let path = format!("{}/docs/{page}", env!("CARGO_MANIFEST_DIR"));
        let committed = std::fs::read_to_string(path).unwrap();
        assert!(generated == committed, "{page} is stale; run ./x docs");
    }
}

#[test]
fn every_bot_in_the_manual_passes_check() {
    let desk = Desk::new();
    let pages = [
        include_str!("../../README.md"),
        include_str!("../../docs/bot-files.md"),
        include_str!("../../docs/composing.md"),
        include_str!("../../docs/voice.md"),
    ];
    let blocks = pages
        .iter()
        .flat_map(|page| page.split("```json\n").skip(1))
        .map(|block| block.split("```").next().unwrap());
    let files: Vec<String> = blocks
        .filter(|block| block.contains("\"format\""))
        .enumerate()
        .map(|(index, bot)| desk.write(&format!("{index}.json"), bot))
        .collect();
    assert!(files.len() >= 5);
    desk.run(
        &["check"]
            .into_iter()
            .chain(files.iter().map(String::as_str))
            .collect::<Vec<_>>(),
    )
    .succeeded();
}
