//! The player's side of packs.

use anyhow::{Result, ensure};
use foible::Host;
use foible::bot::pack::{Pack, Version};
use foible::library::packs::{IndexEntry, Installed, PackSource};
use foible::library::store::{Home, Settings};
use foible::packs::{self, CheckedPack, Update};
use foible::text::{excerpt, printable};
use serde::Serialize;

use crate::output::{DIM, Output};
use crate::view::pack::{PackJson, json, text};
use crate::view::table::TextTable;

#[derive(Serialize)]
#[serde(untagged)]
enum UpdateJson {
    Current {
        name: String,
        version: Version,
        new: bool,
    },
    Installed(Box<PackJson>),
}

#[derive(Serialize)]
struct ListedPack {
    name: String,
    version: Version,
    description: String,
    key: Option<String>,
    source: Option<PackSource>,
}

#[derive(Serialize)]
struct PackRemoval<'a> {
    name: &'a str,
    versions: Vec<Version>,
}

#[derive(Serialize)]
struct FoundPack {
    #[serde(flatten)]
    entry: IndexEntry,
    index: String,
}

#[derive(Serialize)]
struct IndexJson {
    index: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    packs: Option<usize>,
}

fn show(checked: &CheckedPack, out: &mut Output) -> Result<()> {
    out.notices(&checked.notice);
    Ok(out.result(&json(checked), text(checked))?)
}

pub(super) async fn inspect(reference: &str, out: &mut Output) -> Result<()> {
    show(&packs::inspect(&Home::discover()?, reference).await?, out)
}

pub(super) async fn install(reference: &str, trust_new_key: bool, out: &mut Output) -> Result<()> {
    show(
        &packs::install(&*Host::discover()?, reference, trust_new_key).await?,
        out,
    )
}

pub(super) async fn update(
    name: Option<String>,
    trust_new_key: bool,
    out: &mut Output,
) -> Result<()> {
    let host = Host::discover()?;
    let (mut reports, mut lines) = (Vec::new(), Vec::new());
    for name in name.map_or_else(|| Installed::in_home(&host.home).names(), |name| vec![name]) {
        match packs::update(&host, &name, trust_new_key).await {
            Ok(Update::Current(version)) => {
                lines.push(format!("{name} {version} is up to date"));
                reports.push(UpdateJson::Current {
                    name,
                    version,
                    new: false,
                });
            }
            Ok(Update::Installed(checked)) => {
                lines.push(text(&checked));
                reports.push(UpdateJson::Installed(json(&checked).into()));
            }
            Err(error) => out.error(format!("{name}: {error}")),
        }
    }
    Ok(out.result(
        &reports,
        if lines.is_empty() {
            "Nothing was updated".to_owned()
        } else {
            lines.join("\n")
        },
    )?)
}

pub(super) fn list(out: &mut Output) -> Result<()> {
    let home = Home::discover()?;
    let installed = Installed::in_home(&home);
    let (mut table, mut reports) = (TextTable::default(), Vec::new());
    for name in installed.names() {
        for version in installed.versions(&name) {
            match installed.open(&name, Some(&version)) {
                Ok(Pack {
                    manifest, signer, ..
                }) => {
                    let signed = if signer.is_some() { "signed" } else { "" };
                    table.row([
                        name.as_str(),
                        &version.to_string(),
                        signed,
                        &manifest.description,
                    ]);
                    let source = installed.source(&name, &version);
                    reports.push(ListedPack {
                        name: name.clone(),
                        version,
                        description: manifest.description,
                        key: signer,
                        source,
                    });
                }
                Err(error) => out.error(error),
            }
        }
    }
    if table.is_empty() {
        table.row(["No packs are installed"]);
    }
    let index = |address: &String| format!("\n{DIM}index: {}{DIM:#}", printable(address));
    let indexes: String = Settings::load(&home)?.indexes.iter().map(index).collect();
    Ok(out.result(&reports, format!("{table}{indexes}"))?)
}

pub(super) fn remove(reference: &str, force: bool, out: &mut Output) -> Result<()> {
    let (name, versions) = packs::remove(&*Host::discover()?, reference, force)?;
    let listed = versions
        .iter()
        .map(ToString::to_string)
        .collect::<Vec<_>>()
        .join(", ");
    Ok(out.result(
        &PackRemoval { name, versions },
        format!("Removed {name} {listed}"),
    )?)
}

pub(super) async fn search(words: &[String], out: &mut Output) -> Result<()> {
    let indexes = Settings::load(&Home::discover()?)?.indexes;
    ensure!(
        !indexes.is_empty(),
        "there is no index to search; `foible pack add-index URL` adds one"
    );
    let (mut table, mut reports) = (TextTable::default(), Vec::new());
    for address in indexes {
        let found = packs::search(&address, words)
            .await
            .inspect_err(|error| out.error(error));
        for entry in found.unwrap_or_default() {
            table.row([
                &entry.name,
                &entry.version.to_string(),
                &excerpt(&entry.description, 500),
            ]);
            reports.push(FoundPack {
                entry,
                index: address.clone(),
            });
        }
    }
    if table.is_empty() {
        table.row(["No pack matches"]);
    }
    Ok(out.result(&reports, table)?)
}

pub(super) async fn add_index(place: &str, out: &mut Output) -> Result<()> {
    let (index, listed) = packs::add_index(&Home::discover()?, place).await?;
    let text = format!("Added {index}, with {listed} listed");
    Ok(out.result(
        &IndexJson {
            index,
            packs: Some(listed),
        },
        text,
    )?)
}

pub(super) fn remove_index(place: &str, out: &mut Output) -> Result<()> {
    let index = packs::remove_index(&Home::discover()?, place)?;
    let text = format!("Removed {index}");
    Ok(out.result(&IndexJson { index, packs: None }, text)?)
}
