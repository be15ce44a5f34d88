//! `foible manual`, with which `./x docs` writes the generated pages.

use anyhow::Result;
use foible::Host;
use foible::bot::schema;

use crate::output::Output;
use crate::view::manual;

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum ManualPage {
    Commands,
    BotKeys,
    ScriptWords,
}

pub(crate) fn run(page: ManualPage, program: &clap::Command, out: &Output) -> Result<()> {
    Ok(out.line(match page {
        ManualPage::Commands => manual::commands(program),
        ManualPage::BotKeys => manual::bot_keys(&schema(&[])),
        ManualPage::ScriptWords => manual::script_words(
            &Host::discover()?
                .plugins
                .vocabulary()
                .map_err(anyhow::Error::msg)?,
        ),
    })?)
}
