//! Finds bots by name or path, and loads them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use foible_packs::{Installed, Pack, Version};
use foible_sandbox::is_name;
use foible_text::{excerpt, nearest};
use include_dir::{Dir, include_dir};
use serde_json::{Value, json};

use crate::file::{self, Node, Origin, Place};
use crate::identity::{Register, mark};
use crate::lineage::Ancestry;
use crate::{Bot, BotError, Host, Lessons, Problem, check};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../bots");

/// Who plays when no bot is named.
pub const DEFAULT_BOT: &str = "firebrand";

pub const MAX_FILE_BYTES: usize = 1 << 20;

/// A bot that works by name.
#[derive(Clone, Debug)]
pub struct Listing {
    pub id: String,
    /// Both are none for a built-in bot.
    pub path: Option<PathBuf>,
    pub pack: Option<Arc<Pack>>,
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub(crate) fn slug(name: &str) -> String {
    name.trim().to_lowercase().replace([' ', '_'], "-")
}

impl Listing {
    pub(crate) fn at(path: PathBuf) -> Self {
        Self { id: stem(&path), path: Some(path), pack: None }
    }

    pub(crate) fn packed(pack: &Arc<Pack>, path: &str) -> Self {
        Self { id: format!("{}/{}", pack.manifest.name, stem(path.as_ref())), path: None, pack: Some(Arc::clone(pack)) }
    }

    pub(crate) fn all_in(pack: &Arc<Pack>) -> Vec<Self> {
        pack.paths_in("bots").map(|path| Self::packed(pack, path)).collect()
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
        let real = |listing: &Self| listing.path.as_ref()?.canonicalize().ok();
        real(self).zip(real(other)).map_or_else(|| self.label() == other.label(), |(a, b)| a == b)
    }

    pub(crate) fn read(&self) -> Result<Node, Problem> {
        let (label, file) = (self.label(), format!("{}.json", self.short_id()));
        match (&self.path, &self.pack) {
            (Some(path), _) => {
                let unreadable = |cause| Problem::new(&label, None, "", format!("cannot read this bot file: {cause}"));
                let bytes = foible_text::read_limited(path, MAX_FILE_BYTES).map_err(unreadable)?;
                Node::parse_bot(&bytes, Origin::new(label, Place::Folder(path.parent().unwrap_or(path).to_owned())))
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
    BUILT_IN.files().map(|file| Listing { id: stem(file.path()), path: None, pack: None }).collect()
}

pub(crate) fn looks_like_a_path(reference: &str) -> bool {
    reference.contains(['/', '\\']) || reference.to_lowercase().ends_with(".json")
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

pub(crate) fn named(name: &str, listings: Vec<Listing>) -> Result<Listing, String> {
    if let Some(listing) = listings.iter().find(|listing| listing.is_called(name)) {
        return Ok(listing.clone());
    }
    let hint = nearest(name, listings.iter().map(|listing| listing.id.as_str()))
        .map_or_else(|| "`foible bots` lists them".to_owned(), |id| format!("did you mean \"{id}\"?"));
    Err(format!("no bot \"{}\"; {hint}", excerpt(name, 80)))
}

impl Host {
    /// The user's bots first: a later release's new built-in must not displace one of them.
    pub(crate) fn listings(&self) -> Vec<Listing> {
        let entries = std::fs::read_dir(self.home.bots()).into_iter().flatten().flatten();
        let is_json = |path: &PathBuf| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
        let own = entries.map(|entry| entry.path()).filter(is_json).filter(|path| path.is_file());
        own.map(Listing::at).chain(built_in()).collect()
    }

    /// Every bot that works by name, sorted by id. Of a pack, the newest version counts.
    pub fn bots(&self) -> Vec<Listing> {
        let packs = Installed::in_home(&self.home).names().into_iter().filter_map(|name| self.pack(&name, None).ok());
        let mut listings: Vec<Listing> =
            self.listings().into_iter().chain(packs.flat_map(|pack| Listing::all_in(&pack))).collect();
        listings.sort_by(|a, b| a.id.cmp(&b.id));
        listings.dedup_by(|a, b| a.id == b.id);
        listings
    }

    /// Loads and checks a bot, given its name, `pack/name`, `pack@version/name` or the path of its file.
    ///
    /// # Errors
    ///
    /// With the problems found in it and in the bots that it extends.
    pub fn load_bot(&self, reference: &str) -> Result<Arc<Bot>, BotError> {
        if foible_import::is_link(reference) && !Path::new(reference).is_file() {
            let id = format!("link-{}", mark(reference.as_bytes()));
            return self.read_json(&id, reference.as_bytes()).map(|bot| self.with_its_lessons(bot));
        }
        self.load_listed(&self.find_bot(reference)?)
    }

    /// # Errors
    ///
    /// When the reference is neither a bot's name nor a path.
    pub fn find_bot(&self, reference: &str) -> Result<Listing, BotError> {
        let is_file = Path::new(reference).is_file();
        let listing = match (named(reference, self.listings()), split_pack_reference(reference)) {
            (Ok(listing), _) => Ok(listing),
            (_, Some((pack, version, name))) if !is_file => {
                let found = self.pack(pack, version.as_ref()).map_err(|error| error.to_string());
                found.and_then(|found| named(&format!("{pack}/{name}"), Listing::all_in(&found)))
            }
            _ if is_file || looks_like_a_path(reference) => Ok(Listing::at(reference.into())),
            _ => named(reference, self.bots()),
        };
        Ok(listing.map_err(|message| Problem::new("", None, "", message))?)
    }

    /// As it is shipped, without any lessons.
    ///
    /// # Errors
    ///
    /// When no built-in bot has that id.
    pub fn load_built_in(&self, id: &str) -> Result<Arc<Bot>, BotError> {
        let listing = named(id, built_in()).map_err(|message| Problem::new("", None, "", message))?;
        self.read_listed(&listing, &Ancestry::new(self), &mut Register::default()).map(Arc::new)
    }

    /// Loads a bot by its id alone, for a name that may come from a stranger and must not be a path.
    ///
    /// # Errors
    ///
    /// As [`load_bot`](Self::load_bot).
    pub fn load_named(&self, id: &str) -> Result<Arc<Bot>, BotError> {
        self.load_listed(&named(id, self.bots()).map_err(|message| Problem::new("", None, "", message))?)
    }

    /// # Errors
    ///
    /// As [`load_bot`](Self::load_bot).
    pub fn load_listed(&self, listing: &Listing) -> Result<Arc<Bot>, BotError> {
        let bot = self.read_listed(listing, &Ancestry::new(self), &mut Register::read(&self.home))?;
        Ok(self.with_its_lessons(bot))
    }

    /// Every bot that works by name, for a list: without its lessons, and loaded as it is reached.
    pub fn load_all(&self) -> impl Iterator<Item = (Listing, Result<Bot, BotError>)> {
        let (ancestry, mut register) = (Ancestry::new(self), Register::read(&self.home));
        self.bots().into_iter().map(move |listing| {
            let bot = self.read_listed(&listing, &ancestry, &mut register);
            (listing, bot)
        })
    }

    fn with_its_lessons(&self, bot: Bot) -> Arc<Bot> {
        Arc::new(match Lessons::ledger(&self.home, &bot).read() {
            Ok(lessons) => Bot { lessons: Arc::new(lessons), ..bot },
            Err(error) => Bot { lessons_problem: Some(error.to_string()), ..bot },
        })
    }

    fn read_listed(&self, listing: &Listing, ancestry: &Ancestry, register: &mut Register) -> Result<Bot, BotError> {
        let document = ancestry.flatten(listing.read()?, &mut vec![listing.clone()], 0)?;
        let mut bot = check::bot(self, &listing.id, &document)?;
        if let Some(path) = &listing.path {
            register.identify(&self.home, &mut bot, path);
        }
        Ok(bot)
    }

    /// Checks a bot that is not in a file. It may extend bots by name, but can name no file.
    ///
    /// # Errors
    ///
    /// As [`load_bot`](Self::load_bot).
    pub fn parse_bot(&self, id: &str, json: &[u8]) -> Result<Arc<Bot>, BotError> {
        self.read_json(id, json).map(Arc::new)
    }

    /// Checks a text as [`parse_bot`](Self::parse_bot) does, but as if it were saved at `path`. There
    /// it may extend the built-in bot whose name it takes, or turn out to extend itself.
    ///
    /// # Errors
    ///
    /// As [`load_bot`](Self::load_bot).
    pub fn parse_bot_at(&self, path: &Path, json: &[u8]) -> Result<Bot, BotError> {
        check::bot(self, "", &self.merged("", Some(path), json)?)
    }

    /// A bot file's text, changed so that it gives the complete bot `wanted`. Its comments and its
    /// `extends` stay. `path` is where it is saved, if it is.
    ///
    /// # Errors
    ///
    /// When the text is not a Foible bot's.
    pub fn revise_bot(&self, path: Option<&Path>, text: &str, wanted: Value) -> Result<String, BotError> {
        let unreadable = || Problem::new("", None, "", "only a Foible bot file can be changed");
        let merged = json!(check::bot(self, "", &self.merged("", path, text.as_bytes())?)?.file);
        let own = file::parse_keeping_nulls(text).ok_or_else(unreadable)?;
        let heir = json!({ "format": file::FORMAT, "extends": own.get("extends"), "requires": own.get("requires") });
        let mut inherited: Value = self.merged("", path, heir.to_string().as_bytes())?.read()?;
        inherited["requires"] = Value::Null;
        Ok(file::rewritten(text, &file::revised(own, inherited, merged, wanted)).ok_or_else(unreadable)?)
    }

    fn read_json(&self, id: &str, json: &[u8]) -> Result<Bot, BotError> {
        check::bot(self, id, &self.merged(id, None, json)?)
    }

    fn merged(&self, id: &str, path: Option<&Path>, json: &[u8]) -> Result<Node, Problem> {
        if json.len() > MAX_FILE_BYTES {
            return Err(Problem::new(id, None, "", foible_text::too_large(MAX_FILE_BYTES).to_string()));
        }
        let document = Node::parse_bot(json, Origin::new(id.to_owned(), Place::Nowhere))?;
        let mut lineage = Vec::from_iter(path.map(|path| Listing::at(path.to_owned())));
        Ancestry::new(self).flatten(document, &mut lineage, 0)
    }
}
