//! `foible rate`

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use foible_bot::{BotError, Host, RATINGS, file};
use foible_measure::{find_offset, rate};
use serde_json::json;

use super::{Effort, EngineLimits, Progress, count, entrants};
use crate::output::{BOLD, DIM, Output};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// BOT, BOT@RATING, uci:NAME or uci:PROGRAM
    bot: String,
    /// Four times the games halve the interval
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = count)]
    games: usize,
    /// Find the offset with which the bot plays at its rating, and write it into its file
    #[arg(long, conflicts_with = "label")]
    fix: bool,
    /// Leave its play as it is, and write the result into its file as its label
    #[arg(long)]
    label: bool,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    limits: EngineLimits,
}

/// Found out before any game is played.
fn writable_file(host: &Host, reference: &str) -> Result<PathBuf> {
    let is_rated = reference.rsplit_once('@').is_some_and(|(_, rating)| rating.parse::<u32>().is_ok());
    ensure!(
        !is_rated && !reference.starts_with("uci:"),
        "--fix and --label change a bot's file, so give the bot alone"
    );
    let copy = || format!("only a bot's own file can be changed; make one with `foible bots {reference} > mine.json`");
    let path = host
        .find_bot(reference)
        .ok()
        .and_then(|listing| listing.path.filter(|path| path.is_file()))
        .with_context(copy)?;
    file::with_numbers(&path, &[]).map_err(BotError::from)?;
    Ok(path)
}

pub(crate) async fn run(args: Args, out: &mut Output) -> Result<()> {
    let (host, entrants) = entrants(std::slice::from_ref(&args.bot), &args.limits)?;
    let path = (args.fix || args.label).then(|| writable_file(&host, &args.bot)).transpose()?;
    let entrant = &entrants[0];
    // A label goes wherever the file does, and lessons stay here.
    let player = entrant.player.clone();
    let player = &if path.is_some() { player.with_lessons(Default::default()) } else { player };

    let progress = Progress::new(args.games, out)?;
    let step = |remarks: &[&String]| progress.step(remarks);
    let bench = args.effort.bench(&host, &step);
    let rated = if args.fix {
        find_offset(&bench, player, args.games).await?
    } else {
        rate(&bench, player, args.games).await?
    };
    let (seed, [losses, draws, wins], found) = (bench.seed, rated.results, rated.estimate);
    drop(progress);

    let rounded = (found.value / 10.0).round() * 10.0;
    if let Some(path) = &path {
        let advice =
            "its strength does not follow its rating that far, so its file is unchanged; --label records what it is";
        ensure!(
            !(args.fix && rated.is_out_of_reach),
            "no offset makes {} play at {:.0}: {advice}",
            entrant.name,
            player.bot().nominal_rating()
        );
        let changes: &[_] = match args.fix {
            true => &[("offset", Some(rounded.clamp(-2000.0, 2000.0))), ("measured", None)],
            false => &[("measured", Some(rounded.clamp(*RATINGS.start(), *RATINGS.end())))],
        };
        foible_store::write_atomically(path, &file::with_numbers(path, changes).map_err(BotError::from)?)?;
    }

    let label = entrant.label.map_or(String::new(), |label| format!("; its label is {label}"));
    let finding = match args.fix {
        true => {
            format!(
                "{} needs an offset of {BOLD}{found:+}{BOLD:#} to play at {:.0}.",
                entrant.name,
                player.bot().nominal_rating()
            )
        }
        false if rated.is_out_of_reach => {
            format!("{} is off the end of the ladder, at roughly {BOLD}{found}{BOLD:#}{label}.", entrant.name)
        }
        false => format!("{} plays at {BOLD}{found}{BOLD:#}{label}.", entrant.name),
    };
    let written = path.as_ref().map_or(String::new(), |path| format!("\nThat is now in {}.", path.display()));
    let lessons = if player.lessons().is_empty() { "" } else { ", with its lessons" };
    let method = format!(
        "{wins} won, {draws} drawn and {losses} lost against plain Maia, untimed{lessons}; 95% interval; seed {seed}"
    );
    let report = json!({
        "name": entrant.name,
        "label": entrant.label,
        "rating": (!args.fix).then_some(found),
        "offset": args.fix.then_some(found),
        "out_of_reach": rated.is_out_of_reach,
        "games": args.games,
        "wins": wins,
        "draws": draws,
        "losses": losses,
        "seed": seed,
        "written": path.map(|path| path.display().to_string()),
    });
    Ok(out.result(&report, format!("{finding}{written}\n{DIM}{method}{DIM:#}"))?)
}
