//! Packs that are at hand.

use std::sync::Arc;

use foible_core::file::Finder;
use foible_core::pack::{Pack, Version};
use foible_library::Host;
use foible_library::bots::{PackContents, vet_apart};
use foible_library::packs::{Installed, PackSource};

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

pub(super) fn split_version(text: &str) -> Result<(&str, Option<Version>), Error> {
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

/// As [`install`](super::install), for a pack that is in memory. Its updates come from `source`.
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
