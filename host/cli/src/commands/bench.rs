//! `foible bench`

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use foible::Host;
use foible::chess::History;
use foible::lab::bench::{self, WEB_GAMES, WebCosts};
use foible::library::discovery::find_engine;
use foible::library::store::Settings;
use indicatif::ProgressBar;
use serde::Serialize;

use crate::output::{BAD, DIM, Output};
use crate::view::table::TextTable;

const TWELVE_STEPS: &str = "twelve plugin steps";
const AILED_CHAIN: &str = "Ailed's psyche and four stages";

#[derive(clap::Args)]
pub(crate) struct BenchArgs {
    /// How many positions to measure in
    #[arg(long, default_value_t = 40, value_parser = clap::value_parser!(u16).range(1..=10_000))]
    positions: u16,
    /// Leave out the web app, whose games take most of the time
    #[arg(long)]
    no_web: bool,
    /// Also time `go nodes 1` on this UCI engine: a registered one, such as lc0 with Maia 1500, or a program
    #[arg(long, value_name = "ENGINE")]
    peer: Option<String>,
    /// Time only the plugin steps, which takes seconds
    #[arg(long, conflicts_with = "peer")]
    only_plugins: bool,
}

/// A cost, and what it should stay under: a multiple of a baseline, if it has one.
struct Target {
    id: &'static str,
    label: &'static str,
    cost: Duration,
    baseline: Option<(Duration, &'static str)>,
    under: f64,
}

#[derive(Serialize)]
struct PluginTimes {
    positions: usize,
    twelve_steps_ms: f64,
    ailed_chain_ms: f64,
    fens: Vec<String>,
}

#[derive(Serialize)]
struct Benchmark<'a> {
    positions: u16,
    runtime: &'static str,
    engine: &'a str,
    inference_ms: f64,

    kernel_inference_ms: f64,
    search_ms: f64,
    early_move_ms: f64,
    ailed_chain_ms: f64,
    peer: Option<PeerTime>,
    uciok_ms: f64,
    fifty_games_mb: Option<u64>,
    two_hundred_games_mb: Option<u64>,
    targets: Vec<TargetResult>,
    fens: Vec<String>,
}

#[derive(Serialize)]
struct PeerTime {
    name: String,
    ms: f64,
    ratio: f64,
}

#[derive(Serialize)]
struct TargetResult {
    id: &'static str,
    ms: f64,
    ratio: f64,
    unit: &'static str,
    target: f64,
    met: bool,
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

fn shown(time: Duration) -> String {
    format!("{:.3} ms", milliseconds(time))
}

fn fens(positions: &[History]) -> Vec<String> {
    positions.iter().map(History::fen).collect()
}

async fn only_plugins(host: &Arc<Host>, positions: &[History], out: &mut Output) -> Result<()> {
    let (twelve_steps, ailed_chain) = bench::plugin_costs(host, positions).await?;
    let mut table = TextTable::default().right_align([1]);
    table.row([TWELVE_STEPS, &shown(twelve_steps)]);
    table.row([AILED_CHAIN, &shown(ailed_chain)]);
    let json = PluginTimes {
        positions: positions.len(),
        twelve_steps_ms: milliseconds(twelve_steps),
        ailed_chain_ms: milliseconds(ailed_chain),
        fens: fens(positions),
    };
    Ok(out.result(&json, table.to_string())?)
}

pub(crate) async fn run(args: BenchArgs, out: &mut Output) -> Result<()> {
    let host = Host::discover()?;
    let settings = Settings::load(&host.home)?;
    let peer = args
        .peer
        .map(|name| find_engine(&settings, &name))
        .transpose()?;
    let positions = bench::positions(&host, args.positions.into()).await?;
    if args.only_plugins {
        return only_plugins(&host, &positions, out).await;
    }
    let progress = ProgressBar::new(positions.len() as u64);
    let costs = bench::all_costs(&host, &positions, peer.as_ref(), &|| progress.inc(1)).await?;
    progress.finish_and_clear();
    let web = if args.no_web {
        None
    } else {
        Some(bench::web_costs(&host, &positions).await?)
    };
    let (inferences, searches) = (
        Some((costs.inference, "inferences")),
        Some((costs.search, "searches")),
    );
    let styled_moves = Some((costs.styled_move, "styled moves"));
    let targets = [
        Target {
            id: "twelve-steps",
            label: TWELVE_STEPS,
            cost: costs.twelve_steps,
            baseline: inferences,
            under: 2.0,
        },
        Target {
            id: "raw-move",
            label: "raw Maia move over UCI",
            cost: costs.raw_move,
            baseline: inferences,
            under: 2.0,
        },
        Target {
            id: "styled-move",
            label: "styled move",
            cost: costs.styled_move,
            baseline: searches,
            under: 0.0333,
        },
        Target {
            id: "script",
            label: "a script, added to that",
            cost: costs.script,
            baseline: styled_moves,
            under: 0.333,
        },
        Target {
            id: "trapper-move",
            label: "trapper's move",
            cost: costs.trapper_move,
            baseline: styled_moves,
            under: 4.0,
        },
        Target {
            id: "late-move",
            label: "default bot, 180 moves later",
            cost: costs.late_move,
            baseline: Some((costs.early_move, "early moves")),
            under: 1.1,
        },
        Target {
            id: "first-move",
            label: "launch to first move",
            cost: costs.first_move,
            baseline: None,
            under: 1.0,
        },
    ];

    let chart = |web: &WebCosts| Target {
        id: "chart",
        label: "chart after a slider moves",
        cost: web.chart,
        baseline: None,
        under: 0.05,
    };
    let targets = targets.into_iter().chain(web.iter().map(chart));

    let (mut table, mut reports) = (TextTable::default().right_align([1]), Vec::new());
    table.styled_row(DIM, ["", "time", "ratio", "target"]);
    table.row(["one inference", &shown(costs.inference)]);
    table.row(["16-move depth-10 search", &shown(costs.search)]);
    table.row(["default bot, early move", &shown(costs.early_move)]);
    table.row([AILED_CHAIN, &shown(costs.ailed_chain)]);
    table.row(["launch to uciok", &shown(costs.uciok)]);
    let peer = costs.peer.map(|(name, cost)| {
        let ratio = cost.div_duration_f64(costs.raw_move);
        table.row([
            &format!("go nodes 1 on {name}"),
            &shown(cost),
            &format!("{ratio:.3} raw moves"),
        ]);
        PeerTime {
            name,
            ms: milliseconds(cost),
            ratio,
        }
    });
    for Target {
        id,
        label,
        cost,
        baseline,
        under,
    } in targets
    {
        let (baseline, unit) = baseline.unwrap_or((Duration::from_secs(1), "seconds"));
        let ratio = cost.div_duration_f64(baseline);
        let verdict = format!(
            "under {under}: {}",
            if ratio < under { "met" } else { "MISSED" }
        );
        let style = if ratio < under {
            Default::default()
        } else {
            BAD
        };
        table.styled_row(
            style,
            [label, &shown(cost), &format!("{ratio:.3} {unit}"), &verdict],
        );
        reports.push(TargetResult {
            id,
            ms: milliseconds(cost),
            ratio,
            unit,
            target: under,
            met: ratio < under,
        });
    }
    let megabytes = web.map(|web| web.memory.map(|bytes| bytes / 1_000_000));
    for (games, megabytes) in WEB_GAMES.into_iter().zip(megabytes.into_iter().flatten()) {
        let (style, verdict) = if megabytes < 1000 {
            (Default::default(), "met")
        } else {
            (BAD, "MISSED")
        };
        table.styled_row(
            style,
            [
                &format!("{games} games in the web app"),
                &format!("{megabytes} MB"),
                "",
                &format!("under 1 GB: {verdict}"),
            ],
        );
    }
    let engine = costs.engine;
    let json = Benchmark {
        positions: args.positions,
        runtime: "Foible's kernels",
        engine: &engine,
        inference_ms: milliseconds(costs.inference),

        kernel_inference_ms: milliseconds(costs.inference),
        search_ms: milliseconds(costs.search),
        early_move_ms: milliseconds(costs.early_move),
        ailed_chain_ms: milliseconds(costs.ailed_chain),
        peer,
        uciok_ms: milliseconds(costs.uciok),
        fifty_games_mb: megabytes.map(|[few, _]| few),
        two_hundred_games_mb: megabytes.map(|[_, many]| many),
        targets: reports,
        fens: fens(&positions),
    };
    Ok(out.result(
        &json,
        format!(
            "Maia 1500, {engine}, {} positions\n\n{table}",
            args.positions
        ),
    )?)
}
