//! `foible games`

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use foible_bot::Host;
use foible_game::{Archive, SavedGame};
use indexmap::IndexMap;

use crate::output::{DIM, GOOD, Output};
use crate::view::table::Table;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Print this game as PGN: its number in the list, its id, "last", or a file
    game: Option<String>,
    /// List only the games against this bot. With --replay, the file of a bot that has no name
    #[arg(long)]
    bot: Option<String>,
    /// Have the bot choose each of its moves again, and fail if any differs
    #[arg(long, requires = "game")]
    replay: bool,
}

pub(crate) async fn run(args: Args, out: &mut Output) -> Result<()> {
    let host = Host::discover()?;
    let archive = Archive::in_home(&host.home);
    let Some(wanted) = args.game else {
        // A bot that is gone can still be asked for by its id.
        let id = args.bot.map(|reference| host.load_bot(&reference).map_or(reference, |bot| bot.id.clone()));
        return list(&archive.games(), id.as_deref(), out);
    };
    let saved = find(&archive, &wanted)?;
    let record = saved.read()?;
    if args.replay {
        return replay(&host, &saved.path, args.bot.as_deref(), out).await;
    }
    let mut entry = saved.summary(&record);
    entry["pgn"] = record.to_string().into();
    Ok(out.result(&entry, record.to_string().trim_end())?)
}

fn find(archive: &Archive, wanted: &str) -> Result<SavedGame> {
    let file = || Path::new(wanted).is_file().then(|| SavedGame { id: wanted.to_owned(), path: wanted.into() });
    archive.find(wanted).or_else(file).with_context(|| format!("no game \"{wanted}\"; `foible games` lists them"))
}

async fn replay(host: &Arc<Host>, file: &Path, bot: Option<&str>, out: &mut Output) -> Result<()> {
    let bot = bot.map(|reference| host.load_bot(reference)).transpose()?;
    let mut replay = foible_game::Replay::default();
    for record in foible_pgn::Reader::open(file)? {
        let record = record?;
        let one = match foible_game::replay(host, &record, bot.as_ref()).await {
            Err(foible_game::ReplayError::Load(error)) => bail!("{error}\nif the bot was a file, give it with --bot"),
            one => one?,
        };
        replay.moves += one.moves;
        replay.lessons_changed |= one.lessons_changed;
        replay
            .differences
            .extend(one.differences.iter().map(|difference| format!("game {}: {difference}", record.number)));
    }
    let text = match replay.differences.len() {
        0 => format!("{GOOD}All {} of the bot's moves repeat.{GOOD:#}", replay.moves),
        count => format!("{count} of the bot's {} moves differ:\n  {}", replay.moves, replay.differences.join("\n  ")),
    };
    if !replay.differences.is_empty() {
        out.notices(replay.lessons_changed.then_some("the bot has learnt or forgotten lessons since then"));
        out.fail();
    }
    Ok(out.result(&serde_json::to_value(&replay)?, text)?)
}

fn list(games: &[SavedGame], bot: Option<&str>, out: &mut Output) -> Result<()> {
    const COLUMNS: [&str; 7] = ["date", "white", "black", "result", "moves", "time", "opening"];
    let (mut table, mut entries) = (Table::default().right_align([0, 5]), Vec::new());
    // Lost, drawn and won.
    let mut scores: IndexMap<String, [u32; 3]> = IndexMap::new();
    table.styled_row(DIM, std::iter::once("").chain(COLUMNS));
    for (index, saved) in games.iter().enumerate() {
        // One damaged file must not hide the others.
        let entry = out.or_notice(saved.read()).map(|record| saved.summary(&record));
        let Some(entry) = entry.filter(|entry| bot.is_none() || entry["bot"].as_str() == bot) else { continue };
        let cell =
            |key: &str| entry[key].as_u64().map_or(entry[key].as_str().unwrap_or("-").to_owned(), |n| n.to_string());
        table.row(std::iter::once((index + 1).to_string()).chain(COLUMNS.map(cell)));
        if let Some(score) = entry["score"].as_f64().filter(|_| entry["counts"] == true) {
            scores.entry(cell("bot")).or_default()[(2.0 * score) as usize] += 1;
        }
        entries.push(entry);
    }
    let mut totals = Table::default();
    scores.iter().for_each(|(bot, [lost, drawn, won])| {
        totals.row([format!("Against {bot}"), format!("{won} won, {drawn} drawn, {lost} lost")])
    });
    let text = if entries.is_empty() {
        format!(
            "No games{} yet; `foible play` saves each one.",
            bot.map_or(String::new(), |bot| format!(" against {}", foible_text::printable(bot)))
        )
    } else {
        format!("{table}\n\n{totals}")
    };
    Ok(out.result(&entries.into(), text.trim_end())?)
}
