//! `foible import`

use std::io;
use std::path::Path;

use anyhow::{Context, Result};
use foible::Host;
use foible::bot::blundermind::is_link;
use foible::bot::{BotError, MAX_FILE_BYTES, file};
use foible::library::store::read_limited;
use foible::text::read_at_most;

use crate::output::Output;

#[derive(clap::Args)]
pub(crate) struct ImportArgs {
    /// A bot saved by Blundermind, its share link, or - for standard input
    #[arg(value_name = "FILE|LINK")]
    file: String,
}

pub(crate) fn run(ImportArgs { file }: ImportArgs, out: &mut Output) -> Result<()> {
    let (label, bytes) = if file == "-" {
        let read = read_at_most(io::stdin(), MAX_FILE_BYTES);
        (
            "standard input",
            read.context("cannot read standard input")?,
        )
    } else if is_link(&file) {
        ("the link", file.clone().into_bytes())
    } else {
        let read = read_limited(Path::new(&file), MAX_FILE_BYTES);
        (
            file.as_str(),
            read.with_context(|| format!("cannot read {file}"))?,
        )
    };
    let (bot, notes) = file::import(label, &bytes).map_err(BotError::from)?;
    Host::discover()?.parse_bot(
        &format!("{label} (imported)"),
        file::readable(&bot).as_bytes(),
    )?;
    out.notices(notes);
    Ok(out.bot_file(&bot)?)
}
