//! Where a bot is: built in, in a file, or in a pack.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use foible_chess::text::{excerpt, nearest};
use foible_core::file::{Node, Origin, Place};
use foible_core::pack::Pack;
use foible_core::{MAX_FILE_BYTES, Problem};
use foible_platform::files::real_path;
use include_dir::{Dir, include_dir};

use crate::store::read_limited;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../bots");

/// Who plays when no bot is named.
pub const DEFAULT_BOT: &str = "firebrand";

/// A bot that works by name.
#[derive(Clone, Debug)]
pub struct Listing {
    pub id: String,
    /// Both are none for a built-in bot.
    pub path: Option<PathBuf>,
    pub pack: Option<Arc<Pack>>,
}

fn stem(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

pub(crate) fn slug(name: &str) -> String {
    name.trim().to_lowercase().replace([' ', '_'], "-")
}

impl Listing {
    pub(crate) fn at(path: PathBuf) -> Self {
        Self {
            id: stem(&path),
            path: Some(path),
            pack: None,
        }
    }

    pub(crate) fn packed(pack: &Arc<Pack>, path: &str) -> Self {
        Self {
            id: format!("{}/{}", pack.manifest.name, stem(path.as_ref())),
            path: None,
            pack: Some(Arc::clone(pack)),
        }
    }

    pub(crate) fn all_in(pack: &Arc<Pack>) -> Vec<Self> {
        pack.paths_in("bots")
            .map(|path| Self::packed(pack, path))
            .collect()
    }

    /// Names that differ only in case or spacing are one name.
    pub fn is_called(&self, name: &str) -> bool {
        slug(&self.id) == slug(name)
    }

    /// Without the name of its pack.
    pub(crate) fn short_id(&self) -> &str {
        self.id.rsplit('/').next().unwrap_or_default()
    }

    pub(crate) fn label(&self) -> String {
        match (&self.path, &self.pack) {
            (Some(path), _) => path.display().to_string(),
            (_, Some(pack)) => format!("{}: bots/{}.json", pack.label(), self.short_id()),
            _ => format!("{} (built in)", self.id),
        }
    }

    pub(crate) fn is_same_file(&self, other: &Self) -> bool {
        let real = |listing: &Self| real_path(listing.path.as_ref()?);
        real(self)
            .zip(real(other))
            .map_or_else(|| self.label() == other.label(), |(a, b)| a == b)
    }

    pub(crate) fn read(&self) -> Result<Node, Problem> {
        let (label, file) = (self.label(), format!("{}.json", self.short_id()));
        match (&self.path, &self.pack) {
            (Some(path), _) => {
                let unreadable = |cause| {
                    Problem::new(
                        &label,
                        None,
                        "",
                        format!("cannot read this bot file: {cause}"),
                    )
                };
                let bytes = read_limited(path, MAX_FILE_BYTES).map_err(unreadable)?;
                Node::parse_bot(
                    &bytes,
                    Origin::new(
                        label,
                        Place::Folder(path.parent().unwrap_or(path).to_owned()),
                    ),
                )
            }
            (_, Some(pack)) => Node::parse_bot(
                pack.file(&format!("bots/{file}")).unwrap_or_default(),
                Origin::new(label, Place::Pack(Arc::clone(pack))),
            ),
            _ => Node::parse_bot(
                BUILT_IN.get_file(file).map_or(&[], |file| file.contents()),
                Origin::new(label, Place::Nowhere),
            ),
        }
    }
}

pub(crate) fn built_in() -> Vec<Listing> {
    BUILT_IN
        .files()
        .map(|file| Listing {
            id: stem(file.path()),
            path: None,
            pack: None,
        })
        .collect()
}

pub(crate) fn looks_like_a_path(reference: &str) -> bool {
    reference.contains(['/', '\\']) || reference.to_lowercase().ends_with(".json")
}

pub(crate) fn named(name: &str, listings: Vec<Listing>) -> Result<Listing, String> {
    if let Some(listing) = listings.iter().find(|listing| listing.is_called(name)) {
        return Ok(listing.clone());
    }
    let hint = nearest(name, listings.iter().map(|listing| listing.id.as_str())).map_or_else(
        || "`foible bots` lists them".to_owned(),
        |id| format!("did you mean \"{id}\"?"),
    );
    Err(format!("no bot \"{}\"; {hint}", excerpt(name, 80)))
}
