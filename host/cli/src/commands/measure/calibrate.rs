//! `foible calibrate`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use foible::bot::calibration::Calibration;
use foible::bot::file;
use foible::lab::arena::Estimate;
use foible::lab::measure::{Band, CalibrationPlan, calibrate, compare_with_people};
use foible::library::store::Draft;
use foible::{Host, Seed, parse_rating};
use serde::Serialize;

use super::{Effort, Progress, count};
use crate::output::{DIM, Output};
use crate::view::table::TextTable;

const BANDS: [f64; 8] = [
    800.0, 1000.0, 1200.0, 1400.0, 1600.0, 1800.0, 2000.0, 2200.0,
];
const BAND_WIDTH: f64 = 200.0;

#[derive(clap::Args)]
pub(crate) struct CalibrateArgs {
    /// Rated games; the players from 1400 to 1600 in them define 1500 [default: keep the table's 1500]
    #[arg(long, value_name = "PGN")]
    people: Option<PathBuf>,
    /// Fit nothing; compare the errors of each band of those people with the plain bot's
    #[arg(long, requires = "people", conflicts_with_all = ["games", "output"])]
    compare: bool,
    /// Positions to judge in a band
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = count)]
    positions: usize,
    /// Games for each pair of Maia's rungs; cheap pairs play three times as many, and Stockfish's half
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = count)]
    games: usize,
    /// Fit only the rungs from this rating up; Maia's below 1540 do not depend on Stockfish
    #[arg(long, value_name = "RATING", value_parser = parse_rating, conflicts_with = "people")]
    from: Option<f64>,
    /// Where the table goes [default: calibration.json in the data folder, which every command then uses]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    effort: Effort,
}

#[derive(Serialize)]
struct Refit<'a, A> {
    seed: Seed,
    games: usize,
    rungs: Vec<RatedRung<'a>>,
    anchor: A,
    table: &'a Calibration,
}

#[derive(Serialize)]
struct RatedRung<'a> {
    name: &'a str,
    rating: &'a Estimate,
}

#[derive(Serialize)]
struct Comparison {
    seed: Seed,
    bands: Vec<Band>,
}

pub(crate) async fn run(args: CalibrateArgs, out: &mut Output) -> Result<()> {
    let host = Host::discover()?;
    if let Some(people) = args.people.as_deref().filter(|_| args.compare) {
        return compare(&host, people, &args, out).await;
    }
    let plan = CalibrationPlan {
        people: args.people.as_deref(),
        positions: args.positions,
        games: args.games,
        from: args.from.unwrap_or(f64::MIN),
    };
    let progress = Progress::new(plan.steps(&host.backend.calibration), out)?;
    let step = |remarks: &[&String]| progress.step(remarks);
    let bench = args.effort.bench(&host, &step);
    let (fit, seed) = (calibrate(&bench, &plan).await?, bench.seed);
    drop(progress);

    let mut table = TextTable::default().right_align([1]);
    table.styled_row(DIM, ["the rung that was", "plays at"]);
    fit.rungs
        .iter()
        .for_each(|(name, rating)| table.row([name, &rating.to_string()]));
    let (path, fitted) = (
        args.output.unwrap_or(host.home.calibration()),
        serde_json::to_value(&fit.table)?,
    );
    let rungs: Vec<_> = fit
        .rungs
        .iter()
        .map(|(name, rating)| RatedRung { name, rating })
        .collect();
    let report = Refit {
        seed,
        games: fit.games,
        rungs,
        anchor: &fit.anchor,
        table: &fit.table,
    };
    // Both are tried, so that the failure of one does not lose the results.
    let shown = out.result(
        &report,
        format!(
            "{table}\n\n{DIM}{} games with {}, seed {seed}{DIM:#}",
            fit.games, fit.table.engine
        ),
    );
    let mut draft = Draft::of(&path)?;
    std::io::Write::write_all(
        &mut draft,
        format!("{}\n", file::readable(&fitted)).as_bytes(),
    )?;
    out.backed_up(draft.commit_with_backup()?);
    out.notices([format!("the table is in {}", path.display())]);
    Ok(shown?)
}

async fn compare(
    host: &Arc<Host>,
    people: &Path,
    args: &CalibrateArgs,
    out: &mut Output,
) -> Result<()> {
    ensure!(
        people != "-",
        "--compare reads the games once for each band, so they must be in a file"
    );
    let progress = Progress::new(BANDS.len() * args.positions, out)?;
    let step = |remarks: &[&String]| progress.step(remarks);
    let (bench, mut bands) = (args.effort.bench(host, &step), Vec::new());
    for from in BANDS {
        let (band, rating) = ([from, from + BAND_WIDTH], from + BAND_WIDTH / 2.0);
        bands.extend(compare_with_people(&bench, people, band, args.positions, &[rating]).await?);
    }
    let seed = bench.seed;
    drop(progress);
    ensure!(
        !bands.is_empty(),
        "{} has no game with a WhiteElo or BlackElo from 800 to 2400",
        people.display()
    );

    let mut table = TextTable::default().right_align(1..8);
    table.styled_row(
        DIM,
        [
            "band",
            "positions",
            "people lose",
            "the bot",
            "±",
            "people blunder",
            "the bot",
            "±",
        ],
    );
    for Band {
        from,
        to,
        positions,
        people,
        margin,
        bots,
    } in &bands
    {
        let losses = [people, &bots[0], margin].map(|errors| format!("{:.2}", errors.loss));
        let blunders = [people, &bots[0], margin].map(|errors| format!("{:.1}%", errors.blunders));
        table.row(
            [format!("{from}-{to}"), positions.to_string()]
                .into_iter()
                .chain(losses)
                .chain(blunders),
        );
    }
    let footer = format!(
        "Points of winning chance lost a move; a blunder loses 20. ± is for the gap, at 95%. Seed {seed}"
    );
    Ok(out.result(
        &Comparison { seed, bands },
        format!("{table}\n\n{DIM}{footer}{DIM:#}"),
    )?)
}
