//! `foible fit`

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use foible::bot::file;
use foible::chess::pgn::Record;
use foible::lab::learn::{Portfolio, fit};
use foible::library::games::{GameStream, protect, sides_of};
use foible::library::store::Draft;
use foible::text::printable;
use foible::{Host, parse_rating};
use serde::Serialize;

use crate::commands::measure::{Effort, count};
use crate::output::Output;
use crate::progress::{Progress, Threads};
use crate::view::counted;

#[derive(clap::Args)]
pub(crate) struct FitArgs {
    /// PGN files, or - for standard input
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// Whom the bot should play like
    #[arg(long, value_name = "NAME")]
    player: String,
    /// The bot file to write [default: a new one that is named after the player]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The bot's rating [default: the median of the games' tags, or else what the errors suggest]
    #[arg(long, value_parser = parse_rating)]
    rating: Option<f64>,
    /// Stop reading after this many of the player's games
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = count)]
    max_games: usize,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Serialize)]
struct WrittenFit<'a> {
    #[serde(flatten)]
    fit: &'a foible::lab::learn::Fit,
    written: String,
}

/// A file that does not exist yet.
fn unused_path(player: &str) -> PathBuf {
    let words = player
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty());
    let stem: String = words
        .collect::<Vec<_>>()
        .join("-")
        .to_lowercase()
        .chars()
        .take(50)
        .collect();
    let stem = if stem.is_empty() {
        "player".to_owned()
    } else {
        stem
    };
    let names = std::iter::once(format!("{stem}.json"))
        .chain((2..).map(|number| format!("{stem}-{number}.json")));
    names
        .map(PathBuf::from)
        .find(|path| !path.exists())
        .unwrap_or_default()
}

fn gather(args: &FitArgs, out: &mut Output) -> Result<Portfolio> {
    let progress = Progress::open_ended("games", out)?;
    let complain = |remark: String| progress.remark(&[&remark]);
    let mut stream = GameStream::new(
        args.games.clone(),
        |game: &Record| sides_of(&args.player, game),
        &complain,
    )?;
    let own = stream
        .by_ref()
        .take(args.max_games)
        .inspect(|_| progress.step(&[]));
    let games: Vec<_> = own
        .map(|(game, sides)| (Arc::new(game), sides[0]))
        .collect();
    stream.expect_games_by(&args.player)?;
    if games.len() == args.max_games && stream.next().is_some() {
        complain(format!(
            "only the first {} games are used; --max-games changes that",
            args.max_games
        ));
    }
    let name = printable(games[0].0.player(games[0].1).unwrap_or(&args.player));
    Ok(Portfolio {
        name,
        games,
        rating: args.rating,
    })
}

pub(crate) async fn run(args: FitArgs, out: &mut Output) -> Result<()> {
    let (host, path) = (
        Host::discover()?,
        args.output
            .clone()
            .unwrap_or_else(|| unused_path(&args.player)),
    );
    args.games
        .iter()
        .try_for_each(|games| protect(games, [&args.output]))?;
    ensure!(
        path != *"-",
        "--output needs a file; --json prints the bot with its report"
    );
    let portfolio = gather(&args, out)?;
    let mut draft = Draft::of(&path)?;
    if portfolio.games.len() < Portfolio::ADVISED_GAMES {
        let (games, advised) = (
            counted(portfolio.games.len(), "game"),
            Portfolio::ADVISED_GAMES,
        );
        out.notices([format!(
            "too few games for a reliable fit: {games}; use {advised} or more if you can"
        )]);
    }

    let progress = Progress::new(portfolio.steps(), out)?;
    let step = |remarks: &[&String]| progress.step(remarks);
    let fitted = fit(
        &Effort::repeatable(args.threads).bench(&host, &step),
        &portfolio,
    )
    .await?;
    drop(progress);
    std::io::Write::write_all(
        &mut draft,
        format!("{}\n", file::readable(&fitted.bot)).as_bytes(),
    )?;
    out.backed_up(draft.commit_with_backup()?);
    let inherits = host
        .load_bot(&path.to_string_lossy())
        .is_ok_and(|bot| !bot.lessons.is_empty());
    out.notices(inherits.then(|| {
        format!(
            "an earlier bot in that file left lessons; `foible lessons {} --forget all` clears them",
            path.display()
        )
    }));

    let report = WrittenFit {
        fit: &fitted,
        written: path.display().to_string(),
    };
    Ok(out.result(
        &report,
        crate::view::fit::summary(&portfolio.name, &fitted, &path),
    )?)
}
