//! Plays games between plain bots, and judges one side's moves in each.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use foible::bot::{Limit, People, Search};
use foible::chess::uci;
use foible::engines::uci::Pool;
use foible::lab::arena::{Tournament, in_order};
use foible::lab::measure::Bench;
use foible::maia::people::by_likelihood;
use foible::{History, Host};
use shakmaty::Move;

use crate::in_source;

const RATINGS: [f64; 4] = [1100.0, 1500.0, 1800.0, 2100.0];
const GAMES_FOR_EACH: usize = 6;
const PLIES: std::ops::Range<usize> = 8..120;
/// Beyond this many centipawns, no move changes the result.
const DECIDED: f64 = 800.0;
const SHALLOW: u32 = 5;
const DEEP: u32 = 10;
/// How many of people's moves, and of the engine's own, are searched deeply.
const PEOPLES: usize = 5;
const ENGINES: usize = 3;
const PROBED_EVERY: usize = 4;
const PROBED_MOVES: usize = 4;

/// A judged position's scores, and people's moves from the likeliest down.
type Verdict = (Vec<i32>, Vec<usize>);

async fn judge(host: &Host, judges: &[Pool], game: &History) -> Result<Option<Verdict>> {
    let (moves, limit) = (game.legal_moves(), Limit::default());
    let all = Search::all_moves(SHALLOW, 1 << 20);
    let shallow = judges[0].search(game, &all, &limit).await?;
    if moves.len() < 2 || shallow.lines[0].score.centipawns().abs() > DECIDED {
        return Ok(None);
    }
    let sight = People::new(&*host.backend.oracle).sight(game).await?;
    let order = by_likelihood(sight.networks_mean());
    let is_likely = |mv: &Move| {
        let peoples = order.iter().take(PEOPLES).map(|&index| moves[index]);
        let engines = shallow.lines.iter().take(ENGINES).map(|line| line.mv);
        peoples.chain(engines).any(|likely| likely == *mv)
    };
    let search = Search {
        moves: moves.iter().copied().filter(is_likely).collect(),
        ..Search::all_moves(DEEP, 1 << 22)
    };
    let mut deep = Vec::new();
    for judge in judges {
        deep.push(judge.search(game, &search, &limit).await?);
    }
    let mean = |mv: Move| -> Option<f64> {
        let each = deep
            .iter()
            .map(|one| Some(one.line(mv)?.score.centipawns()));
        Some(each.sum::<Option<f64>>()? / deep.len() as f64)
    };
    let best = moves
        .iter()
        .filter_map(|&mv| mean(mv))
        .fold(f64::MIN, f64::max);
    // The other moves lose what the shallow search says, so that none of them looks best by luck.
    let score = |&mv: &Move| {
        let loss = shallow.lines[0].score.centipawns() - shallow.line(mv)?.score.centipawns();
        Some(mean(mv).unwrap_or(best - loss).clamp(-2000.0, 2000.0) as i32)
    };
    let scores = moves.iter().map(score).collect::<Option<_>>();
    Ok(Some((scores.context("a move has no score")?, order)))
}

/// The game's paragraph of the bank, and its candidates for the probe.
async fn paragraph(
    host: Arc<Host>,
    judges: Arc<[Pool]>,
    (number, game): (usize, History),
) -> Result<(String, Vec<String>)> {
    let (mut lines, mut probes, mut kept) = (Vec::new(), Vec::new(), 0);
    for (ply, &mv) in game.moves().iter().enumerate().take(PLIES.end) {
        let (before, mut words) = (game.prefix(ply), vec![uci(mv).to_string()]);
        if PLIES.contains(&ply)
            && ply % 2 == number % 2
            && let Some((scores, order)) = judge(&host, &judges, &before).await?
        {
            let moves = before.legal_moves();
            let scored = |&index: &usize| format!(";{} {}", uci(moves[index]), scores[index]);
            let likely: String = order.iter().take(PROBED_MOVES).map(scored).collect();
            probes.push(format!("{}{likely}\n", before.fen()));
            words.extend(scores.iter().map(i32::to_string));
            kept = ply + 1;
        }
        lines.push(words.join(" ") + "\n");
    }
    Ok((lines[..kept].concat(), probes))
}

pub(crate) async fn write(bench: &Bench<'_>, judges: Vec<PathBuf>) -> Result<()> {
    let mut games = Vec::new();
    for rating in RATINGS {
        let twins = vec![bench.plain_maia(rating)?; 2];
        let seed = bench.seed.derive(rating.to_string());
        let event = Tournament::new(&bench.host, twins, vec![[0, 1]], GAMES_FOR_EACH, seed);
        let keep = |played: &foible::lab::arena::Played| games.push(played.record.history.clone());
        bench.run(event, keep).await?;
    }
    let judges: Arc<[Pool]> = judges.into_iter().map(Pool::stockfish).collect();
    let job = |game| paragraph(Arc::clone(&bench.host), Arc::clone(&judges), game);
    let (mut paragraphs, mut probes) = (Vec::new(), Vec::new());
    in_order(
        games.into_iter().enumerate().map(job),
        bench.threads,
        |done| {
            let (paragraph, candidates) = done?;
            paragraphs.extend(Some(paragraph).filter(|text| !text.is_empty()));
            probes.extend(candidates);
            anyhow::Ok(())
        },
    )
    .await?;
    println!("{} games, {} positions", paragraphs.len(), probes.len());
    std::fs::write(in_source("lab/src/measure/bank.txt"), paragraphs.join("\n"))?;
    let probes: String = probes.into_iter().step_by(PROBED_EVERY).collect();
    Ok(std::fs::write(
        in_source("engines/src/uci/probe.txt"),
        probes,
    )?)
}
