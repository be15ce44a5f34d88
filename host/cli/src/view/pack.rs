//! What a pack holds.

use foible::bot::Plugin;
use foible::bot::pack::Manifest;
use foible::packs::CheckedPack;
use serde::Serialize;

use super::table::TextTable;
use crate::output::BOLD;

#[derive(Serialize)]
pub(crate) struct PackJson {
    #[serde(flatten)]
    manifest: Manifest,
    key: Option<String>,
    bots: Vec<String>,
    plugins: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    new: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
}

fn full_name(checked: &CheckedPack, plugin: &Plugin) -> String {
    format!("{}/{}", checked.pack.manifest.name, plugin.name())
}

pub(crate) fn json(checked: &CheckedPack) -> PackJson {
    PackJson {
        manifest: checked.pack.manifest.clone(),
        key: checked.pack.signer.clone(),
        bots: checked
            .contents
            .bots
            .iter()
            .map(|bot| bot.id.clone())
            .collect(),
        plugins: checked
            .contents
            .plugins
            .iter()
            .map(|plugin| full_name(checked, plugin))
            .collect(),
        new: checked.is_new,
        path: None,
    }
}

pub(crate) fn text(checked: &CheckedPack) -> String {
    let (pack, manifest) = (&checked.pack, &checked.pack.manifest);
    let mut table = TextTable::default();
    for bot in &checked.contents.bots {
        table.row(["  bot", &bot.id, bot.description()]);
    }
    for plugin in &checked.contents.plugins {
        let declared = plugin.descriptor();
        table.row([
            &format!("  {}", declared.kind_name()),
            &full_name(checked, plugin),
            &declared.summary,
        ]);
    }
    for path in ["networks", "books", "portraits"]
        .into_iter()
        .flat_map(|folder| pack.paths_in(folder))
    {
        table.row(["  file", path]);
    }

    let installed = checked.is_new.map_or("", |is_new| {
        if is_new {
            "Installed "
        } else {
            "Already installed: "
        }
    });
    let authors = if manifest.authors.is_empty() {
        String::new()
    } else {
        format!(" by {}", manifest.authors.join(", "))
    };
    let signer = pack
        .signer
        .as_ref()
        .map_or("not signed".to_owned(), |key| format!("signed by {key}"));
    let heading = format!(
        "{installed}{BOLD}{}{BOLD:#}{authors} ({}), {signer}\n{}",
        pack.label(),
        manifest.license,
        manifest.description
    );
    format!("{}\n{table}", heading.trim_end())
}
