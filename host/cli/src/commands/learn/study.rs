//! `foible study` and `foible learn`

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use foible_bot::{Host, Lessons};
use foible_game::Archive;
use foible_learn::{Finding, School, Studied, own_sides};
use foible_pgn::Record;
use foible_rules::{san, uci};
use serde_json::{Value, json};

use crate::commands::measure::{Effort, EngineLimits, count, entrants};
use crate::commands::shelf::{self, Shelf};
use crate::commands::situation::mood;
use crate::output::{DIM, Output};
use crate::progress::Progress;
use crate::view::lessons::shifts;
use crate::view::table::Table;
use crate::view::{counted, mood_in_words, numbered};

const SHOWN_ERRORS: usize = 20;

#[derive(clap::Args)]
struct Pupil {
    /// A bot's name or file
    bot: String,
    /// Its state of mind while it studies, from -100 (noisy) to 100 (narrow)
    #[arg(long, alias = "mood", value_parser = mood, allow_negative_numbers = true, default_value_t = 0.0)]
    psyche: f64,
}

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    pupil: Pupil,
    /// PGN files, or - for standard input [default: your saved games]
    games: Vec<PathBuf>,
    /// Study the moves of this player [default: the bot's own]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    #[command(flatten)]
    effort: Effort,
}

/// `studied` counts the games over all the files.
fn entry(studied: usize, game: &Record, finding: &Finding) -> Value {
    let (position, error) = (game.history.position_after(finding.ply), game.history.moves()[finding.ply]);
    json!({
        "game": game.number,
        "studied": studied,
        "ply": finding.ply,
        "move": numbered(position, error),
        "fen": game.history.prefix(finding.ply).fen(),
        "error": uci(error).to_string(),
        "correction": uci(finding.correction).to_string(),
        "correction_san": san(position, finding.correction),
        "drop": (finding.drop * 10.0).round() / 10.0,
    })
}

fn closing(pupil: &Pupil, lessons: &Lessons, seed: foible_bot::Seed) -> String {
    let hint =
        format!("Seed {seed}. `foible lessons {}` lists and forgets lessons.", foible_text::printable(&pupil.bot));
    format!("It now has {}.{}\n{DIM}{hint}{DIM:#}", counted(lessons.lessons.len(), "lesson"), shifts(lessons))
}

pub(crate) async fn run(args: Args, out: &mut Output) -> Result<()> {
    let host = Host::discover()?;
    let bot = host.load_bot(&args.pupil.bot)?;
    out.notices(&bot.lessons_problem);
    let psyche = args.pupil.psyche;
    let mut paths: Vec<PathBuf> = args.games.iter().map(|given| shelf::locate(&host.home, given)).collect();
    if paths.is_empty() {
        paths.extend(Archive::in_home(&host.home).games().into_iter().map(|saved| saved.path));
        ensure!(!paths.is_empty(), "you have no saved games yet; give a PGN file, or let it play with `foible learn`");
    }

    let progress = Progress::open_ended("games", out)?;
    let (step, complain) = (|remarks: &[&String]| progress.step(remarks), |remark: String| progress.remark(&[&remark]));
    let sides =
        |game: &Record| args.player.as_ref().map_or_else(|| own_sides(&bot, game), |name| shelf::sides_of(name, game));
    let (mut shelf, bench) = (Shelf::new(paths, sides, &complain)?, args.effort.bench(&host, &step));
    let school = School { bench: &bench, bot: Arc::clone(&bot), psyche };
    let (mut games, mut new, mut errors) = (0, 0, Vec::new());
    let take = |studied: Studied| {
        (games, new) = (games + 1, new + studied.new);
        errors.extend(studied.findings.iter().map(|finding| entry(games, &studied.game, finding)));
    };
    school.study(shelf.by_ref(), take).await?;
    shelf.expect_games_by(args.player.as_deref().unwrap_or(bot.name()))?;
    let (lessons, seed) = (school.refit().await?, bench.seed);
    drop(shelf);
    drop(progress);

    let mut table = Table::default().right_align([0, 3]);
    table.styled_row(DIM, ["game", "error", "better", "points lost"]);
    for error in errors.iter().take(SHOWN_ERRORS) {
        table.row(
            ["studied", "move", "correction_san", "drop"]
                .map(|key| error[key].as_str().map_or(error[key].to_string(), str::to_owned)),
        );
    }
    if errors.len() > SHOWN_ERRORS {
        table.styled_row(DIM, ["", &format!("{} more", errors.len() - SHOWN_ERRORS)]);
    }
    let (mood, found) = (mood_in_words(psyche), counted(errors.len(), "error"));
    let heading = format!(
        "{}, feeling {mood}, studied {} and found {found}, {new} of them new.",
        bot.name(),
        counted(games, "game")
    );
    let table = if errors.is_empty() { String::new() } else { format!("\n{table}\n\n") };
    let text = format!("{heading}\n{table}{}", closing(&args.pupil, &lessons, seed));
    let (known, shifts) = (lessons.lessons.len(), &lessons.shifts);
    let report = json!({ "bot": bot.id, "psyche": psyche, "seed": seed, "games": games, "errors": errors, "new": new, "lessons": known, "shifts": shifts });
    Ok(out.result(&report, text)?)
}

#[derive(clap::Args)]
pub(crate) struct LoopArgs {
    #[command(flatten)]
    pupil: Pupil,
    /// How often to play, study and refit
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = count)]
    rounds: usize,
    /// How many games a round has
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u16).range(1..=10_000))]
    games: u16,
    /// BOT, BOT@RATING, uci:NAME or uci:PROGRAM [default: plain Maia at the bot's rating]
    #[arg(long, value_name = "BOT")]
    against: Option<String>,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    limits: EngineLimits,
}

pub(crate) async fn run_loop(args: LoopArgs, out: &mut Output) -> Result<()> {
    let (host, opponent) = entrants(args.against.as_slice(), &args.limits)?;
    let (bot, games) = (host.load_bot(&args.pupil.bot)?, usize::from(args.games));
    out.notices(&bot.lessons_problem);
    let psyche = args.pupil.psyche;
    let progress = Progress::new(2 * games * args.rounds, out)?;
    let step = |remarks: &[&String]| progress.step(remarks);
    let bench = args.effort.bench(&host, &step);
    let school = School { bench: &bench, bot: Arc::clone(&bot), psyche };

    let (mut table, mut rounds, mut lessons) = (Table::default().right_align(0..6), Vec::new(), Lessons::default());
    table.styled_row(DIM, ["round", "won", "drawn", "lost", "errors", "new"]);
    for number in 1..=args.rounds {
        let round = school.play_and_study(opponent.first().cloned(), games, number).await?;
        lessons = school.refit().await?;
        let [losses, draws, wins] = round.results.results.map(|count| count as usize);
        let errors: usize = round.games.iter().map(|studied| studied.findings.len()).sum();
        let new: usize = round.games.iter().map(|studied| studied.new).sum();
        table.row([number, wins, draws, losses, errors, new].map(|figure| figure.to_string()));
        rounds.push(json!({ "wins": wins, "draws": draws, "losses": losses, "errors": errors, "new": new, "shifts": lessons.shifts }));
    }
    let seed = bench.seed;
    drop(progress);
    let text = format!(
        "{} plays and studies, feeling {}.\n\n{table}\n\n{}",
        bot.name(),
        mood_in_words(psyche),
        closing(&args.pupil, &lessons, seed)
    );
    let report =
        json!({ "bot": bot.id, "psyche": psyche, "seed": seed, "rounds": rounds, "lessons": lessons.lessons.len() });
    Ok(out.result(&report, text)?)
}
