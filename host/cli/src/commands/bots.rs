//! `foible bots`

use anyhow::Result;
use foible::Host;
use foible::bot::file::SourceKind;
use serde::Serialize;

use crate::output::{BOLD, DIM, Output};
use crate::view::table::TextTable;

#[derive(clap::Args)]
pub(crate) struct BotsArgs {
    /// Print this bot as a complete file, with whatever it extends merged in
    bot: Option<String>,
}

#[derive(Serialize)]
struct ListedBot {
    id: String,
    name: String,
    rating: u32,
    description: String,
    family: Option<String>,
    source: SourceKind,
    path: Option<String>,
}

pub(crate) fn run(args: BotsArgs, out: &mut Output) -> Result<()> {
    let host = Host::discover()?;
    if let Some(reference) = args.bot {
        return Ok(out.bot_file(&serde_json::to_value(&host.load_bot(&reference)?.file)?)?);
    }
    let (mut rows, mut entries) = (Vec::new(), Vec::new());
    for (listing, bot) in host.load_all() {
        // One broken file must not hide the others.
        let bot = match bot {
            Ok(bot) => bot,
            Err(error) => {
                out.notices([format!(
                    "the bot \"{}\" is left out: {}",
                    listing.id, error.problems[0]
                )]);
                continue;
            }
        };
        let character = if bot.description().is_empty() {
            bot.name()
        } else {
            bot.description()
        };
        let family = match (&listing.path, &listing.pack) {
            (Some(_), _) => "Yours".to_owned(),
            (_, Some(pack)) => format!("The pack {}", pack.label()),
            _ => bot.file.family.clone().unwrap_or_default(),
        };
        rows.push((
            family,
            [
                format!("  {}", bot.id),
                format!("{:.0}", bot.rating()),
                character.to_owned(),
            ],
        ));
        entries.push(ListedBot {
            id: bot.id.clone(),
            name: bot.name().to_owned(),
            rating: bot.rating().round() as u32,
            description: bot.description().to_owned(),
            family: bot.file.family.clone(),
            source: bot
                .file
                .source
                .as_ref()
                .map_or(SourceKind::Maia, |source| source.kind),
            path: listing.path.map(|path| path.display().to_string()),
        });
    }
    rows.sort_by(|a, b| a.0.cmp(&b.0));
    let mut table = TextTable::default().right_align([1]);
    for family in rows.chunk_by(|a, b| a.0 == b.0) {
        if !table.is_empty() {
            table.row([""]);
        }
        table.styled_row(BOLD, [&family[0].0]);
        family.iter().for_each(|(_, cells)| table.row(cells));
    }
    let footer = format!(
        "Bot files in {} work by name too.",
        host.home.bots().display()
    );
    Ok(out.result(&entries, format!("{table}\n\n{DIM}{footer}{DIM:#}"))?)
}
