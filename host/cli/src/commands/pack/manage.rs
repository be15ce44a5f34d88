//! The player's side of packs.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use foible_bot::Host;
use foible_packs::{Installed, MANIFEST, Pack, Source};
use foible_setup::{fetch_by_name, fetch_index, fetch_pack, index_address, source_of};
use foible_store::{Home, Settings};
use serde_json::{Value, json};

use super::{split_version, summary};
use crate::output::{DIM, Output};
use crate::view::table::Table;

/// The file or the pack's folder here that a bare name could also mean.
fn namesake(name: &str) -> Option<Source> {
    let path = Path::new(name);
    (path.is_file() || path.join(MANIFEST).exists()).then(|| source_of(&format!("./{name}"))).flatten()
}

fn mention_namesake(name: &str, taken: &str, out: &mut Output) {
    out.notices(namesake(name).map(|_| format!("this is {taken}; write ./{name} for the one in this folder")));
}

/// A bare name is an index's. It means a file or a folder here only if no index lists it, so that
/// nothing that happens to lie around takes a signed pack's place.
async fn fetch(home: &Home, reference: &str, out: &mut Output) -> Result<(Pack, Source)> {
    let source = match source_of(reference) {
        Some(source) => source,
        None => {
            let (name, version) = split_version(reference)?;
            match fetch_by_name(&Settings::load(home)?.indexes, name, version.as_ref()).await? {
                Ok(listed) => {
                    mention_namesake(reference, "the pack that your index lists", out);
                    return Ok(listed);
                }
                Err(unlisted) => namesake(reference).ok_or(unlisted)?,
            }
        }
    };
    Ok((fetch_pack(&source, "").await?, source))
}

pub(super) async fn inspect(reference: &str, out: &mut Output) -> Result<()> {
    let home = Home::discover()?;
    let installed = Installed::in_home(&home);
    let named = split_version(reference).ok().filter(|_| source_of(reference).is_none());
    let pack = match named.and_then(|(name, version)| Some((name, installed.select(name, version.as_ref()).ok()?))) {
        Some((name, version)) => {
            mention_namesake(reference, "the installed pack", out);
            installed.open(name, Some(&version))?
        }
        None => fetch(&home, reference, out).await?.0,
    };
    let pack = Arc::new(pack);
    let (json, text) = summary(&pack, &foible_bot::vet_apart(&pack)?);
    Ok(out.result(&json, text)?)
}

/// Checks and stores a pack, and describes it.
fn admit(host: &Host, pack: Pack, source: Source, trust_new_key: bool) -> Result<(Value, String)> {
    let pack = Arc::new(pack);
    let (mut json, text) = summary(&pack, &foible_bot::vet_apart(&pack)?);
    let is_new = Installed::in_home(&host.home).install(&pack, source, trust_new_key)?;
    // Compiling now spares the first game the wait.
    host.plugins_of(&pack)?;
    json["new"] = is_new.into();
    Ok((json, format!("{} {text}", if is_new { "Installed" } else { "Already installed:" })))
}

pub(super) async fn install(reference: &str, trust_new_key: bool, out: &mut Output) -> Result<()> {
    let host = Host::discover()?;
    let (pack, source) = fetch(&host.home, reference, out).await?;
    let (json, text) = admit(&host, pack, source, trust_new_key)?;
    Ok(out.result(&json, text)?)
}

async fn update_one(host: &Host, name: &str, trust_new_key: bool) -> Result<(Value, String)> {
    let installed = Installed::in_home(&host.home);
    let current = installed.select(name, None)?;
    let source = installed
        .source(name, &current)
        .context("it is not known where it came from; install a newer version instead")?;
    let pack = fetch_pack(&source, name).await?;
    ensure!(pack.manifest.name == name, "its source now holds another pack, {}", pack.label());
    let is_unasked_preview = current.pre.is_empty() && !pack.manifest.version.pre.is_empty();
    if pack.manifest.version <= current || is_unasked_preview {
        return Ok((
            json!({ "name": name, "version": current, "new": false }),
            format!("{name} {current} is up to date"),
        ));
    }
    admit(host, pack, source, trust_new_key)
}

pub(super) async fn update(name: Option<String>, trust_new_key: bool, out: &mut Output) -> Result<()> {
    let host = Host::discover()?;
    let (mut reports, mut lines) = (Vec::new(), Vec::new());
    for name in name.map_or_else(|| Installed::in_home(&host.home).names(), |name| vec![name]) {
        match update_one(&host, &name, trust_new_key).await {
            Ok((json, text)) => {
                reports.push(json);
                lines.push(text);
            }
            Err(error) => out.error(format!("{name}: {error:#}")),
        }
    }
    Ok(out
        .result(&reports.into(), if lines.is_empty() { "Nothing was updated".to_owned() } else { lines.join("\n") })?)
}

pub(super) fn list(out: &mut Output) -> Result<()> {
    let home = Home::discover()?;
    let (installed, mut table, mut reports) = (Installed::in_home(&home), Table::default(), Vec::new());
    for name in installed.names() {
        for version in installed.versions(&name) {
            match installed.open(&name, Some(&version)) {
                Ok(Pack { manifest, signer, .. }) => {
                    table.row([
                        name.as_str(),
                        &version.to_string(),
                        if signer.is_some() { "signed" } else { "" },
                        &manifest.description,
                    ]);
                    let source = installed.source(&name, &version);
                    reports.push(json!({ "name": name, "version": version, "description": manifest.description, "key": signer, "source": source }));
                }
                Err(error) => out.error(error),
            }
        }
    }
    if table.is_empty() {
        table.row(["No packs are installed"]);
    }
    let indexes: String = Settings::load(&home)?
        .indexes
        .iter()
        .map(|address| format!("\n{DIM}index: {}{DIM:#}", foible_text::printable(address)))
        .collect();
    Ok(out.result(&reports.into(), format!("{table}{indexes}"))?)
}

pub(super) fn remove(reference: &str, force: bool, out: &mut Output) -> Result<()> {
    let (host, (name, version)) = (Host::discover()?, split_version(reference)?);
    let installed = Installed::in_home(&host.home);
    installed.select(name, version.as_ref())?;
    let versions = version.map_or_else(|| installed.versions(name), |version| vec![version]);
    let dependants = if force { Vec::new() } else { host.dependants(name, &versions) };
    if !dependants.is_empty() {
        bail!("these bots of yours require it: {}; add --force to remove it anyway", dependants.join(", "));
    }
    versions.iter().try_for_each(|version| installed.remove(name, version))?;
    let listed = versions.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
    Ok(out.result(&json!({ "name": name, "versions": versions }), format!("Removed {name} {listed}"))?)
}

pub(super) async fn search(words: &[String], out: &mut Output) -> Result<()> {
    let indexes = Settings::load(&Home::discover()?)?.indexes;
    ensure!(!indexes.is_empty(), "there is no index to search; `foible pack add-index URL` adds one");
    let (mut table, mut reports) = (Table::default(), Vec::new());
    for address in indexes {
        let Ok(index) = fetch_index(&address).await.inspect_err(|error| out.error(error)) else { continue };
        let is_newest = |entry: &&foible_packs::IndexEntry| {
            index.find(&entry.name, None).is_some_and(|newest| std::ptr::eq(newest, *entry))
        };
        let matches = |entry: &&foible_packs::IndexEntry| {
            let text = format!("{} {} {}", entry.name, entry.description, entry.authors.join(" ")).to_lowercase();
            words.iter().all(|word| text.contains(&word.to_lowercase()))
        };
        for entry in index.packs.iter().filter(matches).filter(is_newest) {
            table.row([&entry.name, &entry.version.to_string(), &foible_text::excerpt(&entry.description, 500)]);
            let mut json = json!(entry);
            json["index"] = json!(address);
            reports.push(json);
        }
    }
    if table.is_empty() {
        table.row(["No pack matches"]);
    }
    Ok(out.result(&reports.into(), table)?)
}

pub(super) async fn add_index(text: &str, out: &mut Output) -> Result<()> {
    let address = index_address(text);
    let listed = fetch_index(&address).await?.packs.len();
    Settings::update(&Home::discover()?, |settings| {
        if !settings.indexes.contains(&address) {
            settings.indexes.push(address.clone());
        }
    })?;
    Ok(out.result(&json!({ "index": address, "packs": listed }), format!("Added {address}, with {listed} listed"))?)
}

pub(super) fn remove_index(text: &str, out: &mut Output) -> Result<()> {
    let address = index_address(text);
    let removed = Settings::update(&Home::discover()?, |settings| {
        settings.indexes.extract_if(.., |known| *known == address).count()
    })?;
    ensure!(removed > 0, "{address} is not one of your indexes; `foible pack list` shows them");
    Ok(out.result(&json!({ "index": address }), format!("Removed {address}"))?)
}
