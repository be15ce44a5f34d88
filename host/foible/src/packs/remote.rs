//! Packs that have to be fetched, and the indexes that list them.

use std::path::Path;

use foible_core::pack::{MANIFEST, Pack, Version};
use foible_library::Host;
use foible_library::packs::{
    IndexEntry, Installed, PackSource, fetch_by_name, fetch_index, fetch_pack, index_address,
    source_of,
};
use foible_library::store::{Home, Settings};

use super::local::{CheckedPack, check, install_fetched, split_version};
use crate::error::{Error, refused};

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

/// Installs the newest version that an index lists. Unlike [`install`], it never takes a name for a path.
pub async fn install_listed(host: &Host, name: &str) -> Result<CheckedPack, Error> {
    let (pack, source) = fetch_by_name(&Settings::load(&host.home)?.indexes, name, None).await??;
    install_fetched(host, pack, source, false)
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
