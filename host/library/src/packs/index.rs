//! A static list of packs, which any web host can serve beside them.

use std::path::Path;

use foible_chess::text::{decode, excerpt};
use foible_core::contract::is_name;
use foible_core::file::parse_keeping_nulls;
use foible_core::pack::{EXTENSION, FORMAT, Pack, PackError, Version, sha256};
use serde::{Deserialize, Serialize};

use super::open_pack;
use crate::store::write_over_link;

pub const INDEX_FILE: &str = "index.json";

#[derive(Debug, Serialize, Deserialize)]
pub struct Index {
    format: u64,
    pub packs: Vec<IndexEntry>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct IndexEntry {
    pub name: String,
    pub version: Version,
    pub description: String,
    pub authors: Vec<String>,
    pub license: String,
    /// The id of each of its bots, and its name too if that is another word.
    #[serde(default)]
    pub bots: Vec<String>,
    /// A file beside the index. An index cannot send its readers to another server.
    pub file: String,
    pub sha256: String,
    pub key: Option<String>,
}

fn is_plain_file_name(name: &str) -> bool {
    !name.starts_with('.')
        && name
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b".-_".contains(&byte))
}

fn names_of_bots(pack: &Pack) -> Vec<String> {
    let mut names = Vec::new();
    for path in pack.paths_in("bots") {
        let id = path.trim_start_matches("bots/").trim_end_matches(".json");
        let file =
            parse_keeping_nulls(&decode(pack.file(path).unwrap_or_default())).unwrap_or_default();
        let name = file
            .get("name")
            .and_then(|name| name.as_str())
            .filter(|name| !name.eq_ignore_ascii_case(id));
        names.extend(
            [Some(id), name]
                .into_iter()
                .flatten()
                .map(|name| excerpt(name, 100)),
        );
    }
    names
}

impl Index {
    /// Fails when the text is not an index, or an entry has a name or file that none may have.
    pub fn parse(bytes: &[u8]) -> Result<Self, PackError> {
        let index: Self = foible_core::pack::read_json(bytes)
            .map_err(|error| error.within("it is not a pack index"))?;
        match index
            .packs
            .iter()
            .find(|entry| !is_name(&entry.name) || !is_plain_file_name(&entry.file))
        {
            Some(entry) => Err(PackError::new(format!(
                "the entry \"{}\" with the file \"{}\" is not valid",
                entry.name, entry.file
            ))),
            None => Ok(index),
        }
    }

    /// Lists the archives in a folder, and writes the list there.
    /// Fails when there are none, or one is refused.
    pub fn write_for(folder: &Path) -> Result<Self, PackError> {
        let entries = std::fs::read_dir(folder)
            .map_err(|cause| PackError::new(cause).within(folder.display()))?;
        let mut packs = Vec::new();
        for entry in entries.flatten().filter(|entry| {
            entry
                .path()
                .extension()
                .is_some_and(|extension| extension == EXTENSION)
        }) {
            let (pack, file) = (
                open_pack(&entry.path())?,
                entry.file_name().to_string_lossy().into_owned(),
            );
            if !is_plain_file_name(&file) {
                return Err(PackError::new(format!(
                    "rename \"{file}\" to {}",
                    pack.file_name()
                )));
            }
            let bots = names_of_bots(&pack);
            let foible_core::pack::Manifest {
                name,
                version,
                description,
                authors,
                license,
                ..
            } = pack.manifest;
            packs.push(IndexEntry {
                name,
                version,
                description,
                authors,
                license,
                bots,
                file,
                sha256: sha256(&pack.bytes),
                key: pack.signer,
            });
        }
        if packs.is_empty() {
            return Err(PackError::new(format!(
                "there is no .{EXTENSION} file in {}",
                folder.display()
            )));
        }
        packs.sort_by(|a, b| (&a.name, &a.version, &a.file).cmp(&(&b.name, &b.version, &b.file)));
        let index = Self {
            format: FORMAT,
            packs,
        };
        write_over_link(
            &folder.join(INDEX_FILE),
            &foible_core::pack::write_json(&index),
        )?;
        Ok(index)
    }

    /// That version of a pack, or else its newest release. A pre-release counts only if there is nothing else.
    pub fn find(&self, name: &str, version: Option<&Version>) -> Option<&IndexEntry> {
        let matching = self.packs.iter().filter(|entry| {
            entry.name == name && version.is_none_or(|wanted| *wanted == entry.version)
        });
        matching.max_by_key(|entry| (entry.version.pre.is_empty(), &entry.version))
    }
}
