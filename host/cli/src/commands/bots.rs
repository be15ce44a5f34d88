//! `foible bots`

use anyhow::Result;
use foible_bot::Host;
use foible_bot::file::SourceKind;
use serde_json::json;

use crate::output::{DIM, Output};
use crate::view::table::Table;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Print this bot as a complete file, with whatever it extends merged in
    bot: Option<String>,
}

pub(crate) fn run(args: Args, out: &mut Output) -> Result<()> {
    let host = Host::discover()?;
    if let Some(reference) = args.bot {
        return Ok(out.value(&serde_json::to_value(&host.load_bot(&reference)?.file)?)?);
    }
    let (mut table, mut entries) = (Table::default().right_align([1]), Vec::new());
    table.styled_row(DIM, ["bot", "rating", "character"]);
    for listing in host.bots() {
        // One broken file must not hide the others.
        let bot = match host.load_listed(&listing) {
            Ok(bot) => bot,
            Err(error) => {
                out.notices([format!("the bot \"{}\" is left out: {}", listing.id, error.problems[0])]);
                continue;
            }
        };
        let character = if bot.description().is_empty() { bot.name() } else { bot.description() };
        table.row([&bot.id, &format!("{:.0}", bot.rating()), character]);
        entries.push(json!({
            "id": bot.id,
            "name": bot.name(),
            "rating": bot.rating().round() as u32,
            "description": bot.description(),
            "source": bot.file.source.as_ref().map_or(SourceKind::Maia, |source| source.kind),
            "path": listing.path.map(|path| path.display().to_string()),
        }));
    }
    let footer = format!("Bot files in {} work by name too.", host.home.bots().display());
    Ok(out.result(&entries.into(), format!("{table}\n\n{DIM}{footer}{DIM:#}"))?)
}
