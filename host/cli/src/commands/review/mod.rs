//! `foible review`

pub(crate) mod drill;
mod outputs;
mod progress;
mod source;

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use foible::chess::pgn::{Census, Record};
use foible::lab::review::{Method, Policy, Reviewer, SavedReport, Tier};
use foible::library::games::{label, protect};
use foible::text::excerpt;
use foible::{Host, parse_rating};
use shakmaty::ByColor;

use self::outputs::Outputs;
use self::progress::review_with_bar;
use self::source::{GameSource, OpenedGames};
use crate::output::Output;
use crate::progress::Threads;

#[derive(clap::Args)]
pub(crate) struct ReviewArgs {
    #[command(flatten)]
    source: GameSource,
    /// v2 knows theory and only moves, v1 gives four grades, and gimmicks-v1 seven labels [default: v2]
    #[arg(long)]
    policy: Option<Policy>,
    /// low, mid or high: depth 10, 14 or 18 [default: chosen for this machine]
    #[arg(long)]
    tier: Option<Tier>,
    /// For each mistake, chart how often players of each rating choose the likely moves
    #[arg(long)]
    charts: bool,
    /// Compare errors with those of players of this rating [default: the games' own tags, or 1500]
    #[arg(long, value_parser = parse_rating)]
    rating: Option<f64>,
    /// Write the games with evaluations, glyphs and better lines; - prints them
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Write the report, which `foible review` opens again
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Review the games of a saved report again and replace it, unless --save names another file
    #[arg(long)]
    redo: bool,
    #[command(flatten)]
    threads: Threads,
}

impl ReviewArgs {
    /// A saved report keeps its policy, unless this release lacks it.
    fn policy_after(&self, saved: &Method) -> Policy {
        self.policy
            .or(saved.policy.parse().ok())
            .unwrap_or_default()
    }

    fn outputs(&self, method: Method, out: &Output) -> Result<Outputs> {
        let mut outputs = Outputs::open(method, self.save.as_deref(), self.pgn.as_deref(), out)?;
        outputs.shows_charts = self.charts;
        outputs.player.clone_from(&self.source.player);
        Ok(outputs)
    }
}

fn reviewer<'a>(
    host: &'a Host,
    args: &ReviewArgs,
    policy: Policy,
    tier: Tier,
    out: &mut Output,
) -> Result<Reviewer<'a>> {
    let usual = Reviewer::new(&host.engines)?;
    if usual.people.is_none() {
        out.notices(["without Maia's networks, a review cannot say what people play; `foible setup maia` gets them"]);
    }
    Ok(Reviewer {
        policy,
        tier,
        ratings: ByColor::new_with(|_| args.rating),
        threads: args.threads.count(),
        ..usual
    })
}

pub(crate) async fn run(mut args: ReviewArgs, out: &mut Output) -> Result<()> {
    let host = Host::discover()?;
    let (path, games) = match args.source.open(&host).await? {
        (path, OpenedGames::Report(report)) => {
            return reopen(&host, args, &path, report, out).await;
        }
        (path, OpenedGames::Pgn(games)) => (path, games),
    };
    ensure!(
        !args.redo,
        "--redo needs a report that --save wrote, and {} is not one",
        label(&path)
    );
    protect(&path, [&args.pgn, &args.save])?;
    let reviewer = reviewer(
        &host,
        &args,
        args.policy.unwrap_or_default(),
        args.tier.unwrap_or_else(Tier::for_this_machine),
        out,
    )?;
    review(
        reviewer,
        &args,
        games.map(|game| Ok((game.map_err(|error| error.to_string())?, None))),
        Vec::new(),
        out,
    )
    .await
}

/// Each game comes with the ratings that an earlier report used.
async fn review(
    mut reviewer: Reviewer<'_>,
    args: &ReviewArgs,
    games: impl Iterator<Item = Result<(Record, Option<ByColor<f64>>), String>>,
    earlier_errors: Vec<String>,
    out: &mut Output,
) -> Result<()> {
    let mut outputs = args.outputs(reviewer.method().await?, out)?;
    outputs.errors = earlier_errors;
    outputs.keeps_old_files = args.source.file == *"-";
    let mut census = Census::default();
    for game in games {
        let (game, ratings) = match game {
            Ok(game) => game,
            Err(error) => {
                outputs.add_error(error, out);
                continue;
            }
        };
        census.count(&game);
        if args.source.wants(&game) {
            reviewer.ratings =
                ByColor::new_with(|side| args.rating.or(ratings.map(|ratings| ratings[side])));
            match review_with_bar(&reviewer, &game).await {
                Ok(review) => outputs.add(game, &review, out)?,
                // The old report has this game, and the new one would not.
                Err(error) if args.redo => {
                    bail!("game {}: {error}; the report stays as it was", game.number)
                }
                Err(error) => outputs.add_error(format!("game {}: {error}", game.number), out),
            }
        }
    }
    match &args.source.player {
        Some(name) if outputs.games == 0 => bail!(census.no_games_by(name)),
        _ if outputs.games == 0 && !out.has_failed() => {
            bail!("{} holds no game", label(&args.source.file))
        }
        _ => outputs.finish(out),
    }
}

/// What a new review would do otherwise than the saved one did.
async fn differences(host: &Host, args: &ReviewArgs, saved: &Method) -> Vec<String> {
    let engine = match &host.engines.stockfish {
        Ok(stockfish) => stockfish.name().await.ok().map(str::to_owned),
        Err(_) => None,
    };
    let parts = [
        (
            "under policy",
            saved.policy.clone(),
            Some(args.policy_after(saved).to_string()),
        ),
        (
            "at tier",
            saved.tier.to_string(),
            args.tier.map(|tier| tier.to_string()),
        ),
        ("by", saved.engine.clone(), engine),
    ];
    let describe = |(how, then, now): (&str, String, Option<String>)| {
        now.filter(|now| *now != then)
            .map(|now| format!("{how} {}, not {now}", excerpt(&then, 80)))
    };
    parts.into_iter().filter_map(describe).collect()
}

async fn reopen(
    host: &Host,
    mut args: ReviewArgs,
    path: &Path,
    report: SavedReport,
    out: &mut Output,
) -> Result<()> {
    let records = report.games.iter().map(|game| {
        game.record()
            .map_err(|cause| anyhow!("{}: {cause}", label(path)))
    });
    let records = records.collect::<Result<Vec<_>>>()?;
    protect(path, [&args.pgn])?;
    if args.redo {
        ensure!(
            args.source.player.is_none() || args.save.is_some(),
            "with --player, the other games would be lost; add --save"
        );
        protect(path, args.source.player.as_ref().map(|_| &args.save))?;
        args.save = args.save.or((path != "-").then(|| path.to_owned()));
        let reviewer = reviewer(
            host,
            &args,
            args.policy_after(&report.method),
            args.tier.unwrap_or(report.method.tier),
            out,
        )?;
        let ratings = report.games.iter().map(|game| {
            Some(ByColor {
                white: game.white.rating,
                black: game.black.rating,
            })
        });
        return review(
            reviewer,
            &args,
            records.into_iter().zip(ratings).map(Ok),
            report.errors,
            out,
        )
        .await;
    }

    protect(path, [&args.save])?;
    let differences = differences(host, &args, &report.method).await;
    if !differences.is_empty() {
        out.notices([format!(
            "this report was made {}; --redo makes it again",
            differences.join(", and ")
        )]);
    }
    let (mut outputs, mut census) = (args.outputs(report.method, out)?, Census::default());
    for (game, review) in records
        .into_iter()
        .zip(&report.games)
        .inspect(|(game, _)| census.count(game))
    {
        if args.source.wants(&game) {
            outputs.add(game, review, out)?;
        }
    }
    if let Some(name) = args.source.player.filter(|_| outputs.games == 0) {
        bail!(census.no_games_by(&name));
    }
    out.notices(
        report
            .errors
            .iter()
            .map(|error| format!("it left out {error}")),
    );
    outputs.errors = report.errors;
    outputs.finish(out)
}
