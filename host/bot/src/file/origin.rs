//! Where a bot file came from, which decides what it may refer to.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use foible_packs::{Pack, Version};

use crate::Host;

#[derive(Debug)]
pub(crate) struct Origin {
    /// How messages name it.
    pub label: String,
    pub place: Place,
    /// This file's own `requires`, once it has been read.
    pub requires: OnceLock<BTreeMap<String, Version>>,
    /// If it was Blundermind's, how many of its settings differ here.
    pub import_notes: usize,
}

#[derive(Debug)]
pub(crate) enum Place {
    /// Built in, or sent as text: it can name no file.
    Nowhere,
    Folder(PathBuf),
    /// In the `bots` folder of a pack, whose files are all that it can reach.
    Pack(Arc<Pack>),
}

/// A file that a bot refers to.
pub(crate) enum Located {
    Disk(PathBuf),
    Packed(Arc<Pack>, String),
}

impl Origin {
    pub(crate) fn new(label: String, place: Place) -> Self {
        Self { label, place, requires: OnceLock::new(), import_notes: 0 }
    }

    pub(crate) fn resolve(&self, reference: &str) -> Result<Located, String> {
        let portable = reference.replace('\\', "/");
        // On Windows, opening //host/share would contact that host.
        if portable.starts_with("//") || portable.contains("://") || portable.contains('?') {
            return Err("a bot file cannot name a server".to_owned());
        }
        let relative = portable.strip_prefix("./").unwrap_or(&portable);
        match &self.place {
            Place::Nowhere => Err("this bot cannot refer to files".to_owned()),
            Place::Folder(folder) => match folder.join(Path::new(relative)) {
                path if path.is_file() => Ok(Located::Disk(path)),
                path => Err(format!("there is no file {}", path.display())),
            },
            Place::Pack(pack) => {
                match relative.strip_prefix("../").map_or_else(|| format!("bots/{relative}"), str::to_owned) {
                    path if pack.file(&path).is_some() => Ok(Located::Packed(Arc::clone(pack), path)),
                    _ => Err(format!(
                        "there is no file \"{reference}\" in this pack, and a pack's bot can read nothing outside it"
                    )),
                }
            }
        }
    }

    /// The pack that this file means by `name`: its own, or the version that it requires.
    pub(crate) fn pack(&self, host: &Host, name: &str) -> Result<Arc<Pack>, String> {
        match (&self.place, self.requires.get().and_then(|requires| requires.get(name))) {
            (Place::Pack(own), _) if own.manifest.name == name => Ok(Arc::clone(own)),
            (Place::Pack(_), _) => Err("a pack's bot can use only its own pack and what is built in".to_owned()),
            (_, Some(version)) => host.pack(name, Some(version)).map_err(|error| error.to_string()),
            (_, None) => {
                let newest = host.pack(name, None).map_err(|error| error.to_string())?.manifest.version.clone();
                Err(format!(
                    "add \"requires\": {{\"{name}\": \"{newest}\"}} to this file, so that an update never changes it"
                ))
            }
        }
    }
}
