//! The measurements. Each cost and its baseline are taken in turn on each position, so that a busy
//! machine slows both alike.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use foible_bot::{DEFAULT_BOT, Decision, Host, NoticeKind, Player, Request, Seed, Status};
use foible_engines::Limit;
use foible_engines::maia::{Network, Ratings};
use foible_engines::uci::Search;
use foible_rules::History;
use indicatif::ProgressBar;

use super::over_uci::Engine;

const STYLED: &str = r#"{
    "format": 1, "name": "Styled", "rating": 1500, "budget": 100, "floor": 300,
    "pipeline": [{"use": "attacker", "strength": 3}, {"use": "passed-pawns", "strength": 3}]
}"#;

/// Plugins of every kind.
const TWELVE_STEPS: &str = include_str!("twelve-steps.json");

/// Short timings are repeated, and their median taken.
const REPEATS: usize = 9;
const LAUNCHES: usize = 5;

/// Means over the positions; for the two launch times, medians.
#[derive(Default)]
pub(super) struct Costs {
    pub engine: String,
    pub inference: Duration,
    pub search: Duration,
    pub twelve_steps: Duration,
    pub raw_move: Duration,
    pub styled_move: Duration,
    pub uciok: Duration,
    pub first_move: Duration,
}

pub(super) fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

async fn player(host: &Arc<Host>, json: &str, seed: u64) -> Result<Player> {
    let player = Player::new(Arc::clone(host), host.parse_bot("bench", json.as_bytes())?, Seed(seed));
    if player.prepare().await?.iter().any(|notice| notice.kind == NoticeKind::Fallback) {
        bail!("the benchmark needs the Maia networks; `foible setup maia` gets them");
    }
    Ok(player)
}

/// Every fifth ply from 10 to 80 of seeded Maia games, so that all phases are there.
pub(super) async fn positions(host: &Arc<Host>, count: usize) -> Result<Vec<History>> {
    let mut positions = Vec::new();
    for seed in 0.. {
        let raw = r#"{"format": 1, "name": "Raw", "rating": 1500, "source": {"use": "maia", "calibrate": false}}"#;
        let (mut player, mut game) = (player(host, raw, seed).await?, History::default());
        while game.ending().is_none() && game.plies() <= 80 && positions.len() < count {
            if game.plies() >= 10 && game.plies() % 5 == 0 {
                positions.push(game.clone());
            }
            game.play(player.choose(&game, &Request::default()).await?.mv());
        }
        if positions.len() == count {
            break;
        }
    }
    Ok(positions)
}

async fn timed_move(player: &mut Player, history: &History) -> Result<(Duration, Decision)> {
    let started = Instant::now();
    let decision = player.choose(history, &Request::default()).await?;
    let elapsed = started.elapsed();
    if let Some(step) = decision.steps.iter().find(|step| step.status != Status::Ran) {
        bail!("the step \"{}\" did not run, so the timing would be wrong", step.id);
    }
    Ok((elapsed, decision))
}

pub(super) async fn all(host: &Arc<Host>, positions: &[History]) -> Result<Costs> {
    let count = positions.len();
    let (mut styled, mut twelve) = (player(host, STYLED, 0).await?, player(host, TWELVE_STEPS, 0).await?);
    let stockfish = host.engines.stockfish.as_ref().map_err(Clone::clone)?;
    let mut raw = Engine::launch("maia-raw")?;
    raw.ask("isready\n", "readyok")?;

    let mut costs = Costs { engine: stockfish.name().await?.to_owned(), ..Costs::default() };
    let mean = |time: Duration| time / count as u32;
    let progress = ProgressBar::new(count as u64);
    for history in positions {
        let (inference, raw_move) = inference_and_raw_move(host, &mut raw, history)?;
        costs.inference += mean(inference);
        costs.raw_move += mean(raw_move);

        // All that the move took apart from Maia and Stockfish: the host's work counts too.
        let mut steps = Vec::new();
        for _ in 0..REPEATS / 2 + 1 {
            let (elapsed, decision) = timed_move(&mut twelve, history).await?;
            steps.push(elapsed.saturating_sub(decision.engine_time));
        }
        costs.twelve_steps += mean(median(steps));

        let (elapsed, mut decision) = timed_move(&mut styled, history).await?;
        costs.styled_move += mean(elapsed);
        decision.candidates.sort_by(|a, b| b.prior.total_cmp(&a.prior));
        let moves = decision.candidates.iter().take(16).map(|candidate| candidate.mv).collect();
        let started = Instant::now();
        stockfish.search(history, &Search { moves, ..Search::all_moves(10, 1 << 40) }, &Limit::default()).await?;
        costs.search += mean(started.elapsed());
        progress.inc(1);
    }
    progress.finish_and_clear();
    (costs.uciok, costs.first_move) = launches()?;
    Ok(costs)
}

fn inference_and_raw_move(host: &Host, raw: &mut Engine, history: &History) -> Result<(Duration, Duration)> {
    let (moves, request) = (history.legal_moves(), Engine::request(history));
    let (mut inferences, mut raw_moves) = (Vec::new(), Vec::new());
    // Each in a run of its own: taking turns would have each find its weights evicted by the other.
    for _ in 0..REPEATS {
        let started = Instant::now();
        host.engines.maia.predict(Network::Maia1(1500), history, &moves, Ratings { own: 1500.0, opponent: 1500.0 })?;
        inferences.push(started.elapsed());
    }
    for _ in 0..REPEATS {
        let started = Instant::now();
        raw.ask(&request, "bestmove")?;
        raw_moves.push(started.elapsed());
    }
    Ok((median(inferences), median(raw_moves)))
}

/// From launch to `uciok` and to the default bot's first move, with the plugins already compiled.
fn launches() -> Result<(Duration, Duration)> {
    let (mut uciok, mut first_move) = (Vec::new(), Vec::new());
    for _ in 0..LAUNCHES {
        let started = Instant::now();
        let mut engine = Engine::launch(DEFAULT_BOT)?;
        uciok.push(started.elapsed());
        engine.ask(&Engine::request(&History::default()), "bestmove")?;
        first_move.push(started.elapsed());
    }
    Ok((median(uciok), median(first_move)))
}
