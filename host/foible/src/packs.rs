//! Installs, updates and removes packs.

use std::path::Path;
use std::sync::Arc;

use foible_core::file::Finder;
use foible_core::pack::{MANIFEST, Pack, Version};
use foible_library::Host;
use foible_library::bots::{PackContents, vet_apart};
use foible_library::packs::{
    IndexEntry, Installed, PackSource, fetch_by_name, fetch_index, fetch_pack, index_address,
    source_of,
};
use foible_library::store::{Home, Settings};

use crate::error::{Error, refused};

/// A pack whose plugins and bots all load.
pub struct CheckedPack {
    /// Its manifest, signer and files.
    pub pack: Arc<Pack>,
    /// Its bots and plugins.
    pub contents: PackContents,
    /// After an install: false if that version was there already.
    pub is_new: Option<bool>,
    /// For a name that a file in the current folder has too: which one was taken.
    pub notice: Option<String>,
}

/// Loads every plugin and bot of a pack, without a trace in the data folder.
pub fn check(pack: Pack) -> Result<CheckedPack, Error> {
    let pack = Arc::new(pack);
    Ok(CheckedPack {
        contents: vet_apart(&pack)?,
        pack,
        is_new: None,
        notice: None,
    })
}

fn split_version(text: &str) -> Result<(&str, Option<Version>), Error> {
    let Some((name, version)) = text.split_once('@') else {
        return Ok((text, None));
    };
    let unreadable = |cause| {
        refused(format!(
            "\"{version}\" is not a version such as 1.2.0: {cause}"
        ))
    };
    Ok((name, Some(version.parse().map_err(unreadable)?)))
}

/// The file or the pack's folder here that a bare name could also mean.
fn namesake(name: &str) -> Option<PackSource> {
    let path = Path::new(name);
    let exists = path.is_file() || path.join(MANIFEST).exists();
    source_of(&format!("./{name}")).filter(|_| exists)
}

fn about_namesake(name: &str, taken: &str) -> Option<String> {
    namesake(name).map(|_| format!("this is {taken}; write ./{name} for the one in this folder"))
}

/// A bare name is an index's. It means a file or a folder here only if no index lists it, so that
/// nothing that happens to lie around takes a signed pack's place.
async fn fetch(home: &Home, reference: &str) -> Result<(Pack, PackSource, Option<String>), Error> {
    let source = match source_of(reference) {
        Some(source) => source,
        None => {
            let (name, version) = split_version(reference)?;
            match fetch_by_name(&Settings::load(home)?.indexes, name, version.as_ref()).await? {
                Ok((pack, source)) => {
                    return Ok((
                        pack,
                        source,
                        about_namesake(reference, "the pack that your index lists"),
                    ));
                }
                Err(unlisted) => namesake(reference).ok_or(unlisted)?,
            }
        }
    };
    Ok((fetch_pack(&source, "").await?, source, None))
}

/// Checks a pack without installing it. `reference` is as for [`install`], or an installed pack's name.
pub async fn inspect(home: &Home, reference: &str) -> Result<CheckedPack, Error> {
    let installed = Installed::in_home(home);
    let named = split_version(reference)
        .ok()
        .filter(|_| source_of(reference).is_none());
    let found = named
        .and_then(|(name, version)| Some((name, installed.select(name, version.as_ref()).ok()?)));
    let (pack, notice) = match found {
        Some((name, version)) => (
            installed.open(name, Some(&version))?,
            about_namesake(reference, "the installed pack"),
        ),
        None => fetch(home, reference)
            .await
            .map(|(pack, _, notice)| (pack, notice))?,
    };
    Ok(CheckedPack {
        notice,
        ..check(pack)?
    })
}

/// Installs a pack beside any other versions of it: a file, a folder, an https or git URL, or
/// `NAME[@VERSION]` from an index.
///
/// A pack that was signed must stay signed by the same key, unless `trusts_new_key`.
pub async fn install(
    host: &Host,
    reference: &str,
    trusts_new_key: bool,
) -> Result<CheckedPack, Error> {
    let (pack, source, notice) = fetch(&host.home, reference).await?;
    Ok(CheckedPack {
        notice,
        ..install_fetched(host, pack, source, trusts_new_key)?
    })
}

/// As [`install`], for a pack that is in memory. Its updates come from `source`.
pub fn install_fetched(
    host: &Host,
    pack: Pack,
    source: PackSource,
    trusts_new_key: bool,
) -> Result<CheckedPack, Error> {
    let checked = check(pack)?;
    let is_new = Installed::in_home(&host.home).install(&checked.pack, source, trusts_new_key)?;
    // Compiling now spares the first game the wait.
    host.plugins_of(&checked.pack).map_err(refused)?;
    Ok(CheckedPack {
        is_new: Some(is_new),
        ..checked
    })
}

/// What [`update`] did.
pub enum Update {
    /// There is nothing newer than this version.
    Current(Version),
    /// The old versions stay.
    Installed(CheckedPack),
}

/// Installs a newer version from where a pack came.
pub async fn update(host: &Host, name: &str, trusts_new_key: bool) -> Result<Update, Error> {
    let installed = Installed::in_home(&host.home);
    let current = installed.select(name, None)?;
    let unknown = || refused("it is not known where it came from; install a newer version instead");
    let source = installed.source(name, &current).ok_or_else(unknown)?;
    let pack = fetch_pack(&source, name).await?;
    if pack.manifest.name != name {
        return Err(refused(format!(
            "its source now holds another pack, {}",
            pack.label()
        )));
    }
    let is_unasked_preview = current.pre.is_empty() && !pack.manifest.version.pre.is_empty();
    if pack.manifest.version <= current || is_unasked_preview {
        return Ok(Update::Current(current));
    }
    install_fetched(host, pack, source, trusts_new_key).map(Update::Installed)
}

/// Removes `NAME@VERSION`, or every version of `NAME`, and gives the name and those versions.
/// One that the user's bots require stays, unless `forces`.
pub fn remove<'a>(
    host: &Host,
    reference: &'a str,
    forces: bool,
) -> Result<(&'a str, Vec<Version>), Error> {
    let (name, version) = split_version(reference)?;
    let installed = Installed::in_home(&host.home);
    installed.select(name, version.as_ref())?;
    let versions = version.map_or_else(|| installed.versions(name), |version| vec![version]);
    let dependants = if forces {
        Vec::new()
    } else {
        host.dependants(name, &versions)
    };
    if !dependants.is_empty() {
        let bots = dependants.join(", ");
        return Err(refused(format!(
            "these bots of yours require it: {bots}; add --force to remove it anyway"
        )));
    }
    for version in &versions {
        installed.remove(name, version)?;
    }
    Ok((name, versions))
}

/// The newest version of each pack in an index that has all the words.
pub async fn search(address: &str, words: &[String]) -> Result<Vec<IndexEntry>, Error> {
    let index = fetch_index(address).await?;
    let is_newest = |entry: &&IndexEntry| {
        index
            .find(&entry.name, None)
            .is_some_and(|newest| std::ptr::eq(newest, *entry))
    };
    let matches = |entry: &&IndexEntry| {
        let text = format!(
            "{} {} {} {}",
            entry.name,
            entry.description,
            entry.authors.join(" "),
            entry.bots.join(" ")
        )
        .to_lowercase();
        words.iter().all(|word| text.contains(&word.to_lowercase()))
    };
    Ok(index
        .packs
        .iter()
        .filter(matches)
        .filter(is_newest)
        .cloned()
        .collect())
}

/// Adds an index to install from. Gives its full address, and how many packs it lists.
pub async fn add_index(home: &Home, place: &str) -> Result<(String, usize), Error> {
    let address = index_address(place);
    let listed = fetch_index(&address).await?.packs.len();
    Settings::update(home, |settings| {
        if !settings.indexes.contains(&address) {
            settings.indexes.push(address.clone());
        }
    })?;
    Ok((address, listed))
}

/// Forgets an index, and gives its full address.
pub fn remove_index(home: &Home, place: &str) -> Result<String, Error> {
    let address = index_address(place);
    let removed = Settings::update(home, |settings| {
        settings
            .indexes
            .extract_if(.., |known| *known == address)
            .count()
    })?;
    if removed == 0 {
        return Err(refused(format!(
            "{address} is not one of your indexes; `foible pack list` shows them"
        )));
    }
    Ok(address)
}
