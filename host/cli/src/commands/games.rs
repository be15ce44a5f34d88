//! `foible games`

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use foible::Host;
use foible::library::games::{Archive, GameSummary, SavedGame, read_games};
use foible::session::Replay;
use foible::text::printable;
use indexmap::IndexMap;
use serde::Serialize;

use crate::output::{DIM, GOOD, Output};
use crate::view::table::TextTable;

#[derive(clap::Args)]
pub(crate) struct GamesArgs {
    /// Print this game as PGN: its number in the list, its id, "last", or a file
    game: Option<String>,
    /// List only the games against this bot. With --replay, the bot's file, if `foible bots` does not list it
    #[arg(long)]
    bot: Option<String>,
    /// Have the bot choose each of its moves again, and fail if any differs
    #[arg(long, requires = "game")]
    replay: bool,
}

#[derive(Serialize)]
struct WholeGame<'a> {
    #[serde(flatten)]
    summary: GameSummary,
    pgn: &'a str,
}

pub(crate) async fn run(args: GamesArgs, out: &mut Output) -> Result<()> {
    let host = Host::discover()?;
    let archive = Archive::in_home(&host.home);
    let Some(wanted) = args.game else {
        // A bot that is gone can still be asked for by its id.
        let id = args.bot.map(|reference| {
            host.load_bot(&reference)
                .map_or(reference, |bot| bot.id.clone())
        });
        return list(&archive.games(), id.as_deref(), out);
    };
    let saved = find(&archive, &wanted)?;
    let record = saved.read()?;
    if args.replay {
        return replay(&host, &saved.path, args.bot.as_deref(), out).await;
    }
    let pgn = record.to_string();
    Ok(out.result(
        &WholeGame {
            summary: saved.summary(&record),
            pgn: &pgn,
        },
        pgn.trim_end(),
    )?)
}

fn find(archive: &Archive, wanted: &str) -> Result<SavedGame> {
    let file = || {
        Path::new(wanted).is_file().then(|| SavedGame {
            id: wanted.to_owned(),
            path: wanted.into(),
        })
    };
    archive
        .find(wanted)
        .or_else(file)
        .with_context(|| format!("no game \"{wanted}\"; `foible games` lists them"))
}

async fn replay(host: &Arc<Host>, file: &Path, bot: Option<&str>, out: &mut Output) -> Result<()> {
    let bot = bot.map(|reference| host.load_bot(reference)).transpose()?;
    let mut replay = Replay::default();
    for record in read_games(file)? {
        let record = record?;
        let one = match foible::replay(host, &record, bot.as_ref()).await {
            Err(foible::Error::Bot(error)) => {
                bail!("{error}\nif the bot was a file, give it with --bot")
            }
            one => one?,
        };
        replay.moves += one.moves;
        replay.lessons_changed |= one.lessons_changed;
        replay.other_version = replay.other_version.or(one.other_version);
        replay.differences.extend(
            one.differences
                .iter()
                .map(|difference| format!("game {}: {difference}", record.number)),
        );
    }
    let text = match replay.differences.len() {
        0 => format!(
            "{GOOD}All {} of the bot's moves repeat.{GOOD:#}",
            replay.moves
        ),
        count => format!(
            "{count} of the bot's {} moves differ:\n  {}",
            replay.moves,
            replay.differences.join("\n  ")
        ),
    };
    out.notices(replay.other_version.as_ref().map(|version| {
        format!("this was played by another version of Foible ({version}), whose bots may choose differently")
    }));
    if !replay.differences.is_empty() {
        out.notices(
            replay
                .lessons_changed
                .then_some("the bot has learnt or forgotten lessons since then"),
        );
        out.fail();
    }
    Ok(out.result(&replay, text)?)
}

fn list(games: &[SavedGame], bot: Option<&str>, out: &mut Output) -> Result<()> {
    const COLUMNS: [&str; 7] = [
        "date", "white", "black", "result", "moves", "time", "opening",
    ];
    let (mut table, mut entries) = (TextTable::default().right_align([0, 5]), Vec::new());
    // Lost, drawn and won.
    let mut scores: IndexMap<String, [u32; 3]> = IndexMap::new();
    table.styled_row(DIM, std::iter::once("").chain(COLUMNS));
    for (index, saved) in games.iter().enumerate() {
        // One damaged file must not hide the others.
        let entry = out
            .or_notice(saved.read())
            .map(|record| saved.summary(&record));
        let Some(entry) = entry.filter(|entry| bot.is_none() || entry.bot.as_deref() == bot) else {
            continue;
        };
        let [date, white, black, time, opening, bot] = [
            &entry.date,
            &entry.white,
            &entry.black,
            &entry.time,
            &entry.opening,
            &entry.bot,
        ]
        .map(|cell| cell.as_deref().unwrap_or("-"));
        table.row([
            &(index + 1).to_string(),
            date,
            white,
            black,
            &entry.result,
            &entry.moves.to_string(),
            time,
            opening,
        ]);
        if let Some(score) = entry.score.filter(|_| entry.counts) {
            scores.entry(bot.to_owned()).or_default()[(2.0 * score) as usize] += 1;
        }
        entries.push(entry);
    }
    let mut totals = TextTable::default();
    scores.iter().for_each(|(bot, [lost, drawn, won])| {
        totals.row([
            format!("Against {bot}"),
            format!("{won} won, {drawn} drawn, {lost} lost"),
        ])
    });
    let text = if entries.is_empty() {
        format!(
            "No games{} yet; `foible play` saves each one.",
            bot.map_or(String::new(), |bot| format!(" against {}", printable(bot)))
        )
    } else {
        format!("{table}\n\n{totals}")
    };
    Ok(out.result(&entries, text.trim_end())?)
}
