//! `foible rate`

use anyhow::Result;
use foible::{Rating, RatingGoal, RatingMethod, rate};

use super::{Effort, LimitArgs, Progress, count, entrants};
use crate::output::{BOLD, DIM, Output};

#[derive(clap::Args)]
pub(crate) struct RateArgs {
    /// BOT, BOT@RATING, uci:NAME or uci:PROGRAM
    bot: String,
    /// Four times the games halve the interval
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = count)]
    games: usize,
    /// Estimate it from positions, in seconds; games follow only for a bot that they cannot judge
    #[arg(long)]
    quick: bool,
    /// Find the offset with which the bot plays at its rating, or at @RATING, and write it into its file
    #[arg(long, conflicts_with = "label")]
    fix: bool,
    /// Leave its play as it is, and write the result into its file as its label
    #[arg(long)]
    label: bool,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(crate) async fn run(args: RateArgs, out: &mut Output) -> Result<()> {
    let (host, entrants) = entrants(std::slice::from_ref(&args.bot), &args.limits)?;
    let entrant = &entrants[0];
    let goal = match (args.fix, args.label) {
        (true, _) => RatingGoal::Fix(&args.bot),
        (_, true) => RatingGoal::Label(&args.bot),
        _ => RatingGoal::Measure,
    };

    let (method, progress) = match args.quick {
        true => (
            RatingMethod::Quick(args.games),
            Progress::open_ended("games looked at", out)?,
        ),
        false => (
            RatingMethod::Games(args.games),
            Progress::new(args.games, out)?,
        ),
    };
    let step = |remarks: &[&String]| progress.step(remarks);
    let rated = rate(&args.effort.bench(&host, &step), entrant, method, goal).await?;
    drop(progress);

    let Rating {
        name,
        wins,
        draws,
        losses,
        seed,
        ..
    } = &rated;
    let label = rated
        .label
        .map_or(String::new(), |label| format!("; its label is {label}"));
    let wanted = entrant.player.nominal_rating();
    let offset = rated.offset.map(|found| {
        format!("{name} needs an offset of {BOLD}{found:+}{BOLD:#} to play at {wanted:.0}.")
    });
    let how = if rated.out_of_reach {
        "is off the end of the ladder, at roughly"
    } else {
        "plays at"
    };
    let rating = rated
        .rating
        .map(|found| format!("{name} {how} {BOLD}{found}{BOLD:#}{label}."));
    let finding = offset.or(rating).unwrap_or_default();
    let written = rated
        .written
        .as_ref()
        .map_or(String::new(), |path| format!("\nThat is now in {path}."));
    let has_lessons = goal == RatingGoal::Measure && !entrant.player.lessons().is_empty();
    let lessons = if has_lessons {
        ", with its lessons"
    } else {
        ""
    };
    let results = match rated.games {
        0 => "From its choices in judged positions".to_owned(),
        _ => format!("{wins} won, {draws} drawn and {losses} lost against plain Maia"),
    };
    let method = format!("{results}, untimed{lessons}; 95% interval; seed {seed}");
    Ok(out.result(&rated, format!("{finding}{written}\n{DIM}{method}{DIM:#}"))?)
}
