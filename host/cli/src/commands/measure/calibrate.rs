//! `foible calibrate`

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use foible::bot::calibration::Calibration;
use foible::bot::file;
use foible::lab::arena::Estimate;
use foible::lab::measure::{
    BANDS, Band, CalibrationPlan, calibrate, compare_with_people, draw_moments,
};
use foible::library::store::Draft;
use foible::{Host, Seed, parse_rating};
use serde::Serialize;

use super::{Effort, Progress, count};
use crate::output::{DIM, Output};
use crate::view::table::TextTable;

#[derive(clap::Args)]
pub(crate) struct CalibrateArgs {
    /// Rated games, once for each file; the players from 1400 to 1600 in them define 1500 [default: keep the table's 1500]
    #[arg(long, value_name = "PGN")]
    people: Vec<PathBuf>,
    /// Fit nothing; show how well the model and the plain bots foresee those people's moves, and compare their errors
    #[arg(long, requires = "people", conflicts_with_all = ["games", "output"])]
    compare: bool,
    /// Positions to judge in a band
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = count)]
    positions: usize,
    /// Games for each pair of Maia's rungs; cheap pairs play three times as many, and Stockfish's half
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = count)]
    games: usize,
    /// Fit only the rungs from this rating up; Maia's up to 1698 do not depend on Stockfish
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
    if args.compare {
        return compare(&host, &args, out).await;
    }
    let plan = CalibrationPlan {
        people: &args.people,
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

async fn compare(host: &Arc<Host>, args: &CalibrateArgs, out: &mut Output) -> Result<()> {
    let progress = Progress::new(0, out)?;
    let step = |remarks: &[&String]| progress.step(remarks);
    let (bench, mut bands) = (args.effort.bench(host, &step), Vec::new());
    let drawn = draw_moments(&bench, &args.people, &BANDS, args.positions)?;
    let moments = || drawn.iter().flatten();
    let seen = moments().filter(|moment| !moment.is_held_out()).count();
    progress.bar.set_length(moments().count() as u64);
    for (moments, band) in drawn.into_iter().zip(BANDS) {
        if !moments.is_empty() {
            bands.push(compare_with_people(&bench, moments, band).await?);
        }
    }
    let seed = bench.seed;
    drop(progress);
    ensure!(
        !bands.is_empty(),
        "no game has a WhiteElo or BlackElo and goes past move 4"
    );
    out.notices((seen > 0).then(|| {
        let cause = "are not among the fifth of games that the model holds out";
        format!(
            "{seen} of the positions {cause}; that matters only if it was fitted on these games"
        )
    }));
    let text = crate::view::comparison::summary(&bands, seed);
    Ok(out.result(&Comparison { seed, bands }, text)?)
}
