//! The measurements. Each cost and its baseline are taken in turn, so that a busy machine slows both alike.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use foible_chess::History;
use foible_core::{Decision, Limit, NoticeKind, Player, Request, Search, Seed, Status};
use foible_engines::EngineEntry;
use foible_engines::maia::Maia;
use foible_library::Host;
use foible_library::bots::DEFAULT_BOT;
use foible_maia::{Network, Ratings};
use serde_json::{Value, json};

use super::over_uci::PipedEngine;

const STYLED: &str = r#"{
    "format": 1, "name": "Styled", "rating": 1500, "budget": 100, "floor": 300,
    "pipeline": [{"use": "attacker", "strength": 3}, {"use": "passed-pawns", "strength": 3}]
}"#;

/// The built-in `attacker`, as a script.
const SCRIPT: &str = include_str!("../../../../examples/rewritten/attacker.rhai");

const AILED: &str = r#"{
    "format": 1, "name": "Ailed's chain", "extends": "ailed-human", "source": {"use": "maia", "calibrate": false},
    "signals": [{"id": "timing", "remove": true}], "pipeline": [{"id": "finishing", "remove": true}]
}"#;

/// Plugins of every kind.
const TWELVE_STEPS: &str = include_str!("twelve-steps.json");

const NETWORK: Network = Network::Maia1(1500);

/// Short timings are repeated, and their median taken.
const REPEATS: usize = 5;
const PASSES: usize = 15;

/// Means over the positions; for the two launch times, medians.
#[derive(Default)]
pub struct Costs {
    pub engine: String,
    /// The yardstick of the targets.
    pub inference: Duration,
    pub search: Duration,
    pub twelve_steps: Duration,
    pub ailed_chain: Duration,
    pub raw_move: Duration,
    /// Its name, and its move.
    pub peer: Option<(String, Duration)>,
    pub early_move: Duration,
    pub late_move: Duration,
    pub styled_move: Duration,
    /// What a script adds to that.
    pub script: Duration,
    pub trapper_move: Duration,
    pub uciok: Duration,
    pub first_move: Duration,
}

pub(super) fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

async fn player(host: &Arc<Host>, json: &str, seed: u64) -> Result<Player> {
    let player = host.player(host.parse_bot("bench", json.as_bytes())?, Seed(seed));
    if player
        .prepare()
        .await?
        .iter()
        .any(|notice| notice.kind == NoticeKind::Fallback)
    {
        bail!("the benchmark needs the Maia networks; `foible setup maia` gets them");
    }
    Ok(player)
}

fn styled_with(step: Value, scripts: Value) -> Result<String> {
    let mut bot: Value = serde_json::from_str(STYLED)?;
    bot["scripts"] = scripts;
    bot["pipeline"]
        .as_array_mut()
        .into_iter()
        .for_each(|steps| steps.push(step.clone()));
    Ok(bot.to_string())
}

/// Every fifth ply from 10 to 80 of seeded Maia games, so that all phases are there.
pub async fn positions(host: &Arc<Host>, count: usize) -> Result<Vec<History>> {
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
    if let Some(step) = decision
        .steps
        .iter()
        .find(|step| step.status != Status::Ran)
    {
        bail!(
            "the step \"{}\" did not run, so the timing would be wrong",
            step.id
        );
    }
    Ok((elapsed, decision))
}

/// All that a move takes apart from Maia and Stockfish: the host's work counts too.
async fn time_outside_engines(player: &mut Player, history: &History) -> Result<Duration> {
    let mut times = Vec::new();
    for _ in 0..REPEATS {
        let (elapsed, decision) = timed_move(player, history).await?;
        times.push(elapsed.saturating_sub(decision.engine_time));
    }
    Ok(median(times))
}

/// The twelve steps, and Ailed's chain.
pub async fn plugin_costs(host: &Arc<Host>, positions: &[History]) -> Result<(Duration, Duration)> {
    let mut players = [
        player(host, TWELVE_STEPS, 0).await?,
        player(host, AILED, 0).await?,
    ];
    let mut totals = [Duration::ZERO; 2];
    for history in positions {
        for (total, player) in totals.iter_mut().zip(&mut players) {
            *total += time_outside_engines(player, history).await? / positions.len() as u32;
        }
    }
    Ok(totals.into())
}

/// `progress` is called for each position.
pub async fn all_costs(
    host: &Arc<Host>,
    positions: &[History],
    peer: Option<&EngineEntry>,
    progress: &dyn Fn(),
) -> Result<Costs> {
    let mut styled = player(host, STYLED, 0).await?;
    let mut scripted = player(
        host,
        &styled_with(
            json!({ "use": "attacker.rhai", "id": "script" }),
            json!({ "attacker.rhai": SCRIPT }),
        )?,
        0,
    )
    .await?;
    let mut trapper = host.player(host.load_built_in("trapper")?, Seed(0));
    let stockfish = host.engines.stockfish.as_ref().map_err(Clone::clone)?;
    let mut peer = match peer {
        Some(entry) => Some(PipedEngine::peer(entry).await?),
        None => None,
    };

    let mut costs = Costs {
        engine: stockfish.name().await?.to_owned(),
        ..Costs::default()
    };
    let mean = |time: Duration| time / positions.len() as u32;
    for history in positions {
        let (elapsed, mut decision) = timed_move(&mut styled, history).await?;
        costs.styled_move += mean(elapsed);
        let with_script = time_outside_engines(&mut scripted, history).await?;
        costs.script +=
            mean(with_script.saturating_sub(time_outside_engines(&mut styled, history).await?));
        let started = Instant::now();
        trapper.choose(history, &Request::default()).await?;
        costs.trapper_move += mean(started.elapsed());
        decision
            .candidates
            .sort_by(|a, b| b.prior.total_cmp(&a.prior));
        let moves = decision
            .candidates
            .iter()
            .take(16)
            .map(|candidate| candidate.mv)
            .collect();
        let started = Instant::now();
        stockfish
            .search(
                history,
                &Search {
                    moves,
                    ..Search::all_moves(10, 1 << 40)
                },
                &Limit::default(),
            )
            .await?;
        costs.search += mean(started.elapsed());
        progress();
    }
    (costs.twelve_steps, costs.ailed_chain) = plugin_costs(host, positions).await?;
    time_raw_moves(host, positions, peer.as_mut(), &mut costs)?;
    (costs.early_move, costs.late_move) = early_and_late_moves(positions)?;
    (costs.uciok, costs.first_move) = launches()?;
    Ok(costs)
}

/// The mean over the positions of each one's median over the passes.
fn typical(passes: &[Vec<Duration>]) -> Duration {
    let count = passes[0].len();
    (0..count)
        .map(|place| median(passes.iter().map(|pass| pass[place]).collect()))
        .sum::<Duration>()
        / count as u32
}

fn pass(engine: &mut PipedEngine, positions: &[History]) -> Result<Vec<Duration>> {
    engine.new_game()?;
    positions
        .iter()
        .map(|history| engine.time_move(history))
        .collect()
}

fn infer(maia: &Maia, positions: &[History]) -> Result<Vec<Duration>> {
    let time = |history: &History| {
        let (moves, ratings) = (
            history.legal_moves(),
            Ratings {
                own: 1500.0,
                opponent: 1500.0,
            },
        );
        let started = Instant::now();
        maia.predict(NETWORK, history, &moves, ratings)?;
        Ok(started.elapsed())
    };
    positions.iter().map(time).collect()
}

/// They take turns by whole passes: move by move, each would find its weights evicted by another.
fn time_raw_moves(
    host: &Host,
    positions: &[History],
    mut peer: Option<&mut PipedEngine>,
    costs: &mut Costs,
) -> Result<()> {
    let mut raw = PipedEngine::bot("maia-raw")?;
    let [mut inferences, mut ours, mut theirs] = [const { Vec::new() }; _];
    for _ in 0..PASSES {
        inferences.push(infer(&host.engines.maia, positions)?);
        ours.push(pass(&mut raw, positions)?);
        theirs.extend(
            peer.as_mut()
                .map(|peer| pass(peer, positions))
                .transpose()?,
        );
    }
    (costs.inference, costs.raw_move) = (typical(&inferences), typical(&ours));
    costs.peer = peer.map(|peer| (peer.name.clone(), typical(&theirs)));
    Ok(())
}

/// The default bot's move in each position, and in the same one after 180 more moves of the knights.
fn early_and_late_moves(positions: &[History]) -> Result<(Duration, Duration)> {
    let preamble = History::default().with_moves(&"Nf3 Nf6 Ng1 Ng8 ".repeat(90))?;
    let (mut engines, mut totals) = (
        [
            PipedEngine::bot(DEFAULT_BOT)?,
            PipedEngine::bot(DEFAULT_BOT)?,
        ],
        [Duration::ZERO; 2],
    );
    for early in positions {
        let mut late = preamble.clone();
        early.moves().iter().for_each(|&mv| late.play(mv));
        // The median leaves out the first time, when the bot catches up on the turns that it did not see.
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..REPEATS {
            times[0].push(engines[0].time_move(early)?);
            times[1].push(engines[1].time_move(&late)?);
        }
        totals
            .iter_mut()
            .zip(times)
            .for_each(|(total, times)| *total += median(times) / positions.len() as u32);
    }
    Ok(totals.into())
}

/// From launch to `uciok` and to the default bot's first move, with the plugins already compiled.
fn launches() -> Result<(Duration, Duration)> {
    let (mut uciok, mut first_move) = (Vec::new(), Vec::new());
    for _ in 0..REPEATS {
        let started = Instant::now();
        let mut engine = PipedEngine::bot(DEFAULT_BOT)?;
        uciok.push(started.elapsed());
        engine.time_move(&History::default())?;
        first_move.push(started.elapsed());
    }
    Ok((median(uciok), median(first_move)))
}
