//! `foible study` and `foible learn`

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use foible::bot::Lessons;
use foible::chess::pgn::Record;
use foible::chess::{san, uci};
use foible::lab::learn::{Finding, School, Studied, own_sides};
use foible::library::games::{Archive, GameStream, sides_of};
use foible::text::printable;
use foible::{Host, Seed, bot};
use serde::Serialize;

use crate::commands::measure::{Effort, LimitArgs, count, entrants};
use crate::commands::situation::mood;
use crate::output::{DIM, Output};
use crate::progress::Progress;
use crate::view::lessons::shifts;
use crate::view::table::TextTable;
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
pub(crate) struct StudyArgs {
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

#[derive(Serialize)]
struct FoundError {
    game: usize,
    /// Counts the games over all the files.
    studied: usize,
    ply: usize,
    r#move: String,
    fen: String,
    error: String,
    correction: String,
    correction_san: String,
    drop: f64,
}

#[derive(Serialize)]
struct StudyReport<'a> {
    bot: &'a str,
    psyche: f64,
    seed: Seed,
    games: usize,
    errors: Vec<FoundError>,
    new: usize,
    lessons: usize,
    shifts: &'a BTreeMap<String, f64>,
}

#[derive(Serialize)]
struct RoundReport {
    wins: usize,
    draws: usize,
    losses: usize,
    errors: usize,
    new: usize,
    shifts: BTreeMap<String, f64>,
}

#[derive(Serialize)]
struct LoopReport<'a> {
    bot: &'a str,
    psyche: f64,
    seed: Seed,
    rounds: Vec<RoundReport>,
    lessons: usize,
}
fn entry(studied: usize, game: &Record, finding: &Finding) -> FoundError {
    let (position, error) = (
        game.history.position_after(finding.ply),
        game.history.moves()[finding.ply],
    );
    FoundError {
        game: game.number,
        studied,
        ply: finding.ply,
        r#move: numbered(position, error),
        fen: game.history.fen_after(finding.ply),
        error: uci(error).to_string(),
        correction: uci(finding.correction).to_string(),
        correction_san: san(position, finding.correction),
        drop: (finding.drop * 10.0).round() / 10.0,
    }
}

fn closing(pupil: &Pupil, lessons: &Lessons, seed: bot::Seed) -> String {
    let hint = format!(
        "Seed {seed}. `foible lessons {}` lists and forgets lessons.",
        printable(&pupil.bot)
    );
    format!(
        "It now has {}.{}\n{DIM}{hint}{DIM:#}",
        counted(lessons.lessons.len(), "lesson"),
        shifts(lessons)
    )
}

pub(crate) async fn run(args: StudyArgs, out: &mut Output) -> Result<()> {
    let host = Host::discover()?;
    let bot = host.load_bot(&args.pupil.bot)?;
    out.notices(&bot.lessons_problem);
    let psyche = args.pupil.psyche;
    let mut paths: Vec<PathBuf> = args
        .games
        .iter()
        .map(|given| Archive::in_home(&host.home).locate(given))
        .collect();
    if paths.is_empty() {
        paths.extend(
            Archive::in_home(&host.home)
                .games()
                .into_iter()
                .map(|saved| saved.path),
        );
        ensure!(
            !paths.is_empty(),
            "you have no saved games yet; give a PGN file, or let it play with `foible learn`"
        );
    }

    let progress = Progress::open_ended("games", out)?;
    let (step, complain) = (
        |remarks: &[&String]| progress.step(remarks),
        |remark: String| progress.remark(&[&remark]),
    );
    let sides = |game: &Record| {
        args.player
            .as_ref()
            .map_or_else(|| own_sides(&bot, game), |name| sides_of(name, game))
    };
    let (mut stream, bench) = (
        GameStream::new(paths, sides, &complain)?,
        args.effort.bench(&host, &step),
    );
    let school = School {
        bench: &bench,
        bot: Arc::clone(&bot),
        psyche,
    };
    let (mut games, mut new, mut errors) = (0, 0, Vec::new());
    let take = |studied: Studied| {
        (games, new) = (games + 1, new + studied.new);
        errors.extend(
            studied
                .findings
                .iter()
                .map(|finding| entry(games, &studied.game, finding)),
        );
    };
    school.study(stream.by_ref(), take).await?;
    stream.expect_games_by(args.player.as_deref().unwrap_or(bot.name()))?;
    let (lessons, seed) = (school.refit().await?, bench.seed);
    drop(stream);
    drop(progress);

    let mut table = TextTable::default().right_align([0, 3]);
    table.styled_row(DIM, ["game", "error", "better", "points lost"]);
    for error in errors.iter().take(SHOWN_ERRORS) {
        table.row([
            &error.studied.to_string(),
            &error.r#move,
            &error.correction_san,
            &format!("{:.1}", error.drop),
        ]);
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
    let table = if errors.is_empty() {
        String::new()
    } else {
        format!("\n{table}\n\n")
    };
    let text = format!("{heading}\n{table}{}", closing(&args.pupil, &lessons, seed));
    let (known, shifts) = (lessons.lessons.len(), &lessons.shifts);
    let report = StudyReport {
        bot: &bot.id,
        psyche,
        seed,
        games,
        errors,
        new,
        lessons: known,
        shifts,
    };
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
    limits: LimitArgs,
}

pub(crate) async fn run_loop(args: LoopArgs, out: &mut Output) -> Result<()> {
    let (host, opponent) = entrants(args.against.as_slice(), &args.limits)?;
    let (bot, games) = (host.load_bot(&args.pupil.bot)?, usize::from(args.games));
    out.notices(&bot.lessons_problem);
    let psyche = args.pupil.psyche;
    let progress = Progress::new(2 * games * args.rounds, out)?;
    let step = |remarks: &[&String]| progress.step(remarks);
    let bench = args.effort.bench(&host, &step);
    let school = School {
        bench: &bench,
        bot: Arc::clone(&bot),
        psyche,
    };

    let (mut table, mut rounds, mut lessons) = (
        TextTable::default().right_align(0..6),
        Vec::new(),
        Lessons::default(),
    );
    table.styled_row(DIM, ["round", "won", "drawn", "lost", "errors", "new"]);
    for number in 1..=args.rounds {
        let round = school
            .play_and_study(opponent.first().cloned(), games, number)
            .await?;
        lessons = school.refit().await?;
        let [losses, draws, wins] = round.results.results.map(|count| count as usize);
        let errors: usize = round
            .games
            .iter()
            .map(|studied| studied.findings.len())
            .sum();
        let new: usize = round.games.iter().map(|studied| studied.new).sum();
        table.row([number, wins, draws, losses, errors, new].map(|figure| figure.to_string()));
        rounds.push(RoundReport {
            wins,
            draws,
            losses,
            errors,
            new,
            shifts: lessons.shifts.clone(),
        });
    }
    let seed = bench.seed;
    drop(progress);
    let text = format!(
        "{} plays and studies, feeling {}.\n\n{table}\n\n{}",
        bot.name(),
        mood_in_words(psyche),
        closing(&args.pupil, &lessons, seed)
    );
    let report = LoopReport {
        bot: &bot.id,
        psyche,
        seed,
        rounds,
        lessons: lessons.lessons.len(),
    };
    Ok(out.result(&report, text)?)
}
