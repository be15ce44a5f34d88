//! `foible bench`

mod measure;
mod over_uci;
mod web;

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use foible_bot::Host;
use foible_rules::History;
use foible_store::Settings;
use serde_json::json;

use crate::output::{BAD, DIM, Output};
use crate::view::table::Table;

const TWELVE_STEPS: &str = "twelve plugin steps";
const AILED_CHAIN: &str = "Ailed's psyche and four stages";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many positions to measure in
    #[arg(long, default_value_t = 40, value_parser = clap::value_parser!(u16).range(1..=10_000))]
    positions: u16,
    /// Leave out the web app, whose fifty games take most of the time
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
    let (twelve_steps, ailed_chain) = measure::plugins(host, positions).await?;
    let mut table = Table::default().right_align([1]);
    table.row([TWELVE_STEPS, &shown(twelve_steps)]);
    table.row([AILED_CHAIN, &shown(ailed_chain)]);
    let json = json!({
        "positions": positions.len(),
        "twelve_steps_ms": milliseconds(twelve_steps),
        "ailed_chain_ms": milliseconds(ailed_chain),
        "fens": fens(positions),
    });
    Ok(out.result(&json, table.to_string())?)
}

pub(crate) async fn run(args: Args, out: &mut Output) -> Result<()> {
    let host = Host::discover()?;
    let settings = Settings::load(&host.home)?;
    let peer = args.peer.map(|name| foible_engines::find_engine(&settings, &name)).transpose()?;
    let positions = measure::positions(&host, args.positions.into()).await?;
    if args.only_plugins {
        return only_plugins(&host, &positions, out).await;
    }
    let costs = measure::all(&host, &positions, peer.as_ref()).await?;
    out.notices(foible_web::missing_app().filter(|_| !args.no_web));
    let has_web = !args.no_web && foible_web::missing_app().is_none();
    let web = if has_web { Some(web::measure(&host, &positions).await?) } else { None };
    let (inferences, searches) = (Some((costs.inference, "inferences")), Some((costs.search, "searches")));
    let targets = [
        Target { id: "twelve-steps", label: TWELVE_STEPS, cost: costs.twelve_steps, baseline: inferences, under: 1.0 },
        Target {
            id: "raw-move",
            label: "raw Maia move over UCI",
            cost: costs.raw_move,
            baseline: inferences,
            under: 1.25,
        },
        Target { id: "styled-move", label: "styled move", cost: costs.styled_move, baseline: searches, under: 0.125 },
        Target {
            id: "late-move",
            label: "default bot, 180 moves later",
            cost: costs.late_move,
            baseline: Some((costs.early_move, "early moves")),
            under: 1.1,
        },
        Target { id: "first-move", label: "launch to first move", cost: costs.first_move, baseline: None, under: 1.0 },
    ];

    let chart = |web: &web::WebCosts| Target {
        id: "chart",
        label: "chart after a slider moves",
        cost: web.chart,
        baseline: None,
        under: 0.05,
    };
    let targets = targets.into_iter().chain(web.iter().map(chart));

    let (mut table, mut reports) = (Table::default().right_align([1]), Vec::new());
    let runtime = host.engines.maia.runtime().to_string();
    table.styled_row(DIM, ["", "time", "ratio", "target"]);
    table.row([&format!("one inference, {runtime}"), &shown(costs.inference)]);
    if let Some(cost) = costs.kernel_inference {
        let ratio = format!("{:.3} inferences", cost.div_duration_f64(costs.inference));
        table.row(["the same on Foible's kernels", &shown(cost), &ratio]);
    }
    table.row(["16-move depth-10 search", &shown(costs.search)]);
    table.row(["default bot, early move", &shown(costs.early_move)]);
    table.row([AILED_CHAIN, &shown(costs.ailed_chain)]);
    table.row(["launch to uciok", &shown(costs.uciok)]);
    let peer = costs.peer.map(|(name, cost)| {
        let ratio = cost.div_duration_f64(costs.raw_move);
        table.row([&format!("go nodes 1 on {name}"), &shown(cost), &format!("{ratio:.3} raw moves")]);
        json!({ "name": name, "ms": milliseconds(cost), "ratio": ratio })
    });
    for Target { id, label, cost, baseline, under } in targets {
        let (baseline, unit) = baseline.unwrap_or((Duration::from_secs(1), "seconds"));
        let ratio = cost.div_duration_f64(baseline);
        let verdict = format!("under {under}: {}", if ratio < under { "met" } else { "MISSED" });
        let style = if ratio < under { Default::default() } else { BAD };
        table.styled_row(style, [label, &shown(cost), &format!("{ratio:.3} {unit}"), &verdict]);
        reports.push(json!({ "id": id, "ms": milliseconds(cost), "ratio": ratio, "unit": unit, "target": under, "met": ratio < under }));
    }
    let megabytes = web.map(|web| web.memory / 1_000_000);
    if let Some(megabytes) = megabytes {
        let (style, verdict) = if megabytes < 1000 { (Default::default(), "met") } else { (BAD, "MISSED") };
        table.styled_row(
            style,
            ["50 games in the web app", &format!("{megabytes} MB"), "", &format!("under 1 GB: {verdict}")],
        );
    }
    let engine = costs.engine;
    let json = json!({
        "positions": args.positions,
        "runtime": runtime,
        "engine": engine,
        "inference_ms": milliseconds(costs.inference),
        "kernel_inference_ms": costs.kernel_inference.map(milliseconds),
        "search_ms": milliseconds(costs.search),
        "early_move_ms": milliseconds(costs.early_move),
        "ailed_chain_ms": milliseconds(costs.ailed_chain),
        "peer": peer,
        "uciok_ms": milliseconds(costs.uciok),
        "fifty_games_mb": megabytes,
        "targets": reports,
        "fens": fens(&positions),
    });
    Ok(out.result(&json, format!("Maia 1500, {engine}, {} positions\n\n{table}", args.positions))?)
}
