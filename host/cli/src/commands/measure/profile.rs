//! `foible profile`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use foible::chess::TimeControl;
use foible::lab::measure::{ProfilePlan, profile};
use foible::library::store::{Draft, write_atomically};

use super::{Effort, LimitArgs, Progress, count, entrants};
use crate::output::Output;
use crate::view::{profile as table, profile_page};

#[derive(clap::Args)]
pub(crate) struct ProfileArgs {
    /// One or more of BOT, BOT@RATING, uci:NAME and uci:PROGRAM, side by side
    #[arg(required = true, value_name = "BOT")]
    bots: Vec<String>,
    /// Games for each bot, and as many again for the baseline
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = count)]
    games: usize,
    /// The opponent and baseline [default: the first bot's plain source at its rating]
    #[arg(long, value_name = "BOT")]
    against: Option<String>,
    /// A simulated clock, such as 5+3
    #[arg(long, value_name = "CONTROL", default_value = "untimed")]
    time: String,
    /// Check each move against the floor again at this depth
    #[arg(long, value_name = "DEPTH", value_parser = clap::value_parser!(u32).range(1..=40))]
    recheck: Option<u32>,
    /// The page to write [default: NAME-profile.html in this folder]
    #[arg(
        long,
        short = 'o',
        alias = "output",
        alias = "out",
        value_name = "FILE"
    )]
    html: Option<PathBuf>,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(crate) async fn run(args: ProfileArgs, out: &mut Output) -> Result<()> {
    let (host, mut subjects) = entrants(
        &[args.bots.as_slice(), args.against.as_slice()].concat(),
        &args.limits,
    )?;
    let opponent = subjects.drain(args.bots.len()..).next();
    let stem: String = subjects[0]
        .player
        .bot()
        .id
        .chars()
        .map(|c| if c.is_alphanumeric() { c } else { '-' })
        .collect();
    let page = args.html.unwrap_or(format!("{stem}-profile.html").into());
    let is_page = page
        .extension()
        .is_some_and(|extension| extension == "html" || extension == "htm");
    ensure!(is_page, "the page's name must end in .html");
    // Found out before the games, not after.
    Draft::of(&page)?;
    let control = TimeControl::optional(&args.time)?;
    let plan = ProfilePlan {
        subjects,
        opponent,
        games: args.games,
        control,
        recheck: args.recheck,
    };

    let progress = Progress::new((args.bots.len() + 1) * args.games, out)?;
    let step = |remarks: &[&String]| progress.step(remarks);
    let bench = args.effort.bench(&host, &step);
    let (profiles, seed) = (profile(&bench, plan).await?, bench.seed);
    drop(progress);

    let clock = control.map_or("untimed".to_owned(), |control| format!("at {control}"));
    let method = format!(
        "{} games each against {}, {clock}, seed {seed}",
        args.games, profiles.baseline.name
    );
    let report = table::json(&profiles, seed, &page);
    let shown = out.result(&report, table::text(&profiles, &method));
    write_atomically(&page, profile_page::page(&profiles, &method).as_bytes())?;
    out.notices([format!("the charts are in {}", page.display())]);
    Ok(shown?)
}
