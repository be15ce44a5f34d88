//! Where a bot file came from, which decides what it may refer to.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use foible_chess::openings::{Book, Traps};

use super::Problem;
use crate::contract::is_name;
use crate::pack::{Pack, Version};
use crate::{OwnNetwork, Plugin};

pub const SCRIPT_EXTENSION: &str = ".rhai";

/// Gives a book with a message for each game that it leaves out, or why it cannot be read.
pub type BookReader = fn(&Located) -> Result<(Book, Vec<String>), String>;

/// Finds what a bot file names, while it is being checked.
pub trait Finder {
    fn built_in_plugins(&self) -> Result<&[Plugin], String>;

    /// Those of a component, or a script's one.
    fn plugins_in(&self, file: &Located) -> Result<Vec<Plugin>, String>;

    /// `file_name` is such as `edgy.rhai`. A problem's place is in the script.
    fn script(&self, file_name: &str, text: &str) -> Result<Plugin, Problem>;

    fn network(&self, file: &Located) -> Result<Arc<OwnNetwork>, String>;

    fn traps(&self, file: &Located) -> Result<Arc<Traps>, String>;

    /// That version, or the newest.
    fn installed_pack(&self, name: &str, version: Option<&Version>) -> Result<Arc<Pack>, String>;

    /// The absolute path, if there is such a file.
    fn find_file(&self, path: &Path) -> Option<PathBuf>;

    /// It is called only when a book is first needed.
    fn book_reader(&self) -> BookReader;

    fn plugins_of(&self, pack: &Arc<Pack>) -> Result<Vec<Plugin>, String> {
        let mut plugins = Vec::new();
        for path in pack.paths_in("plugins") {
            plugins.extend(self.plugins_in(&Located::Packed(Arc::clone(pack), path.to_owned()))?);
        }
        Ok(plugins)
    }
}

/// The parts of `pack/name` or `pack@version/name`.
pub fn split_pack_reference(reference: &str) -> Option<(&str, Option<Version>, &str)> {
    let (pack, name) = reference.split_once('/')?;
    let (pack, version) = match pack.split_once('@') {
        Some((pack, version)) => (pack, Some(version.parse().ok()?)),
        None => (pack, None),
    };
    (is_name(pack) && is_name(name)).then_some((pack, version, name))
}

#[derive(Debug)]
pub struct Origin {
    /// How messages name it.
    pub label: String,
    pub place: Place,
    /// This file's own `requires`, once it has been read.
    pub requires: OnceLock<BTreeMap<String, Version>>,
    /// If it was Blundermind's, how many of its settings differ here.
    pub import_notes: usize,
}

#[derive(Debug)]
pub enum Place {
    /// Built in, or sent as text: it can name no file.
    Nowhere,
    Folder(PathBuf),
    /// In the `bots` folder of a pack, whose files are all that it can reach.
    Pack(Arc<Pack>),
}

/// A file that a bot refers to.
pub enum Located {
    Disk(PathBuf),
    Packed(Arc<Pack>, String),
}

impl std::fmt::Display for Located {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Disk(path) => path.display().fmt(f),
            Self::Packed(pack, path) => write!(f, "{}: {path}", pack.label()),
        }
    }
}

impl Origin {
    pub fn new(label: String, place: Place) -> Self {
        Self {
            label,
            place,
            requires: OnceLock::new(),
            import_notes: 0,
        }
    }

    pub fn resolve(&self, finder: &dyn Finder, reference: &str) -> Result<Located, String> {
        let portable = reference.replace('\\', "/");
        // On Windows, opening //host/share would contact that host.
        if portable.starts_with("//") || portable.contains("://") || portable.contains('?') {
            return Err("a bot file cannot name a server".to_owned());
        }
        let relative = portable.strip_prefix("./").unwrap_or(&portable);
        match &self.place {
            Place::Nowhere => Err("this bot cannot refer to files".to_owned()),
            Place::Folder(folder) => match folder.join(Path::new(relative)) {
                path if finder.find_file(&path).is_some() => Ok(Located::Disk(path)),
                path => Err(format!("there is no file {}", path.display())),
            },
            Place::Pack(pack) => {
                match relative
                    .strip_prefix("../")
                    .map_or_else(|| format!("bots/{relative}"), str::to_owned)
                {
                    path if pack.file(&path).is_some() => {
                        Ok(Located::Packed(Arc::clone(pack), path))
                    }
                    _ => Err(format!(
                        "there is no file \"{reference}\" in this pack, and a pack's bot can read nothing outside it"
                    )),
                }
            }
        }
    }

    /// The pack that this file means by `name`: its own, or the version that it requires.
    pub fn pack(&self, finder: &dyn Finder, name: &str) -> Result<Arc<Pack>, String> {
        match (
            &self.place,
            self.requires.get().and_then(|requires| requires.get(name)),
        ) {
            (Place::Pack(own), _) if own.manifest.name == name => Ok(Arc::clone(own)),
            (Place::Pack(_), _) => {
                Err("a pack's bot can use only its own pack and what is built in".to_owned())
            }
            (_, Some(version)) => finder.installed_pack(name, Some(version)),
            (_, None) => {
                let newest = finder.installed_pack(name, None)?.manifest.version.clone();
                Err(format!(
                    "add \"requires\": {{\"{name}\": \"{newest}\"}} to this file, so that an update never changes it"
                ))
            }
        }
    }
}
