//! The user's packs: `NAME/VERSION.foible`, with `VERSION.json` saying where it came from.
//!
//! Renaming the archive into place is the one step that installs, so a process that is killed
//! leaves either the old state or the new.

use std::path::PathBuf;

use foible_chess::text::nearest;
use foible_core::contract::is_name;
use foible_core::pack::{EXTENSION, FORMAT, Pack, PackError, Version};
use foible_platform::files;
use serde::{Deserialize, Serialize};

use super::open_pack;
use crate::store;
use crate::store::{Home, write_atomically};

/// Where a pack came from, and so where its updates do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PackSource {
    Path(PathBuf),
    Url(String),
    Git(String),
    Index(String),
    /// Sent by a browser, which does not say where from.
    Dropped,
}

#[derive(Serialize, Deserialize)]
struct Receipt {
    format: u64,
    source: PackSource,
}

pub struct Installed(PathBuf);

impl Installed {
    pub fn in_home(home: &Home) -> Self {
        Self(home.packs())
    }

    fn path(&self, name: &str, version: &Version, extension: &str) -> PathBuf {
        self.0.join(name).join(format!("{version}.{extension}"))
    }

    /// The names of the packs that have a version installed, sorted.
    pub fn names(&self) -> Vec<String> {
        let name = |path: PathBuf| Some(path.file_name()?.to_str()?.to_owned());
        let mut names: Vec<String> = files::list(&self.0).into_iter().filter_map(name).collect();
        names.retain(|name| !self.versions(name).is_empty());
        names.sort();
        names
    }

    /// Oldest first.
    pub fn versions(&self, name: &str) -> Vec<Version> {
        let entries = is_name(name)
            .then(|| files::list(&self.0.join(name)))
            .into_iter()
            .flatten();
        let version = |path: PathBuf| {
            path.file_name()?
                .to_str()?
                .strip_suffix(EXTENSION)?
                .strip_suffix('.')?
                .parse()
                .ok()
        };
        let mut versions: Vec<Version> = entries.filter_map(version).collect();
        versions.sort();
        versions
    }

    /// The version that is asked for, or the newest.
    /// Fails when it is not installed.
    pub fn select(&self, name: &str, wanted: Option<&Version>) -> Result<Version, PackError> {
        let versions = self.versions(name);
        let found = versions
            .iter()
            .rfind(|&version| wanted.is_none_or(|wanted| wanted == version));
        found.cloned().ok_or_else(|| {
            let spec = wanted.map_or(name.to_owned(), |version| format!("{name}@{version}"));
            let names = self.names();
            match nearest(name, names.iter().map(String::as_str)).filter(|_| versions.is_empty()) {
                Some(near) => PackError::new(format!(
                    "no pack \"{spec}\" is installed; did you mean \"{near}\"?"
                )),
                None => PackError::new(format!(
                    "no pack \"{spec}\" is installed; try `foible pack install {spec}`"
                )),
            }
        })
    }

    /// Fails when it is not installed, or its file has been damaged.
    pub fn open(&self, name: &str, wanted: Option<&Version>) -> Result<Pack, PackError> {
        open_pack(&self.path(name, &self.select(name, wanted)?, EXTENSION))
    }

    pub fn source(&self, name: &str, version: &Version) -> Option<PackSource> {
        Some(
            foible_core::pack::read_json::<Receipt>(
                &files::read(&self.path(name, version, "json")).ok()?,
            )
            .ok()?
            .source,
        )
    }

    /// Adds a version beside any others. False if it was there already; it then takes the new source and signature.
    /// Fails when the same version is installed with other content, or when the newest one was
    /// signed and this one is not by the same key, unless `trust_new_key`.
    pub fn install(
        &self,
        pack: &Pack,
        source: PackSource,
        trust_new_key: bool,
    ) -> Result<bool, PackError> {
        let (name, version) = (&pack.manifest.name, &pack.manifest.version);
        let _held = store::lock(&self.0.join(".packs"))?;
        let damaged = |error: PackError| {
            PackError::new(format!("{error}; `foible pack remove {name}` clears it"))
        };
        let versions = self.versions(name);
        if !versions.is_empty()
            && !trust_new_key
            && let Some(trusted) = self.open(name, None).map_err(damaged)?.signer
            && pack.signer.as_ref() != Some(&trusted)
        {
            let now = pack
                .signer
                .as_ref()
                .map_or("is not signed".to_owned(), |key| {
                    format!("is signed by a different key, {key}")
                });
            let advice = "if you know that the author changed keys, remove the pack first, or add --trust-new-key";
            return Err(PackError::new(format!(
                "{} {now}, but the installed one is signed by {trusted}; {advice}",
                pack.label()
            )));
        }
        // Where case is ignored, 1.0.0-RC would take the file of 1.0.0-rc.
        if !versions.contains(version) && files::is_file(&self.path(name, version, EXTENSION)) {
            return Err(PackError::new(format!(
                "{} differs only in case from a version that is installed; remove that first",
                pack.label()
            )));
        }
        let is_new = !versions.contains(version);
        if !is_new
            && !self
                .open(name, Some(version))
                .map_err(damaged)?
                .has_same_files(pack)
        {
            let why = "bots rely on a version staying the same, so give it a new one, or remove the old first";
            return Err(PackError::new(format!(
                "{} is installed already with other content; {why}",
                pack.label()
            )));
        }
        let record = serde_json::to_vec_pretty(&Receipt {
            format: FORMAT,
            source,
        })
        .map_err(PackError::new)?;
        write_atomically(&self.path(name, version, "json"), &record)?;
        write_atomically(&self.path(name, version, EXTENSION), &pack.bytes)?;
        Ok(is_new)
    }

    /// For a site's own pack, which is whatever its author last published under that version.
    pub fn adopt(&self, pack: &Pack) -> Result<(), PackError> {
        let path = self.path(&pack.manifest.name, &pack.manifest.version, EXTENSION);
        if !files::read(&path).is_ok_and(|bytes| bytes == pack.bytes) {
            write_atomically(&path, &pack.bytes)?;
        }
        Ok(())
    }

    /// Fails when that version is not installed or cannot be deleted.
    pub fn remove(&self, name: &str, version: &Version) -> Result<(), PackError> {
        let _held = store::lock(&self.0.join(".packs"))?;
        let archive = self.path(name, &self.select(name, Some(version))?, EXTENSION);
        files::remove_file(&archive)
            .map_err(|cause| PackError::new(cause).within(archive.display()))?;
        // Whatever stays behind is ignored.
        let _ = match self.versions(name).is_empty() {
            true => files::remove_dir_all(self.0.join(name)),
            false => files::remove_file(self.path(name, version, "json")),
        };
        Ok(())
    }
}
