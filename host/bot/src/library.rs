//! Finds bots by name or path, and follows `extends`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use foible_text::{excerpt, nearest};
use include_dir::{Dir, include_dir};

use crate::file::{FORMAT, Node, Origin, merge};
use crate::{Bot, BotError, Host, Problem, check};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../bots");

/// Who plays when no bot is named.
pub const DEFAULT_BOT: &str = "firebrand";

const MAX_FILE_BYTES: usize = 1 << 20;
const MAX_ANCESTORS: usize = 16;

/// A bot that works by name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    pub id: String,
    /// None for a built-in bot.
    pub path: Option<PathBuf>,
}

impl Listing {
    fn at(path: PathBuf) -> Self {
        Self { id: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(), path: Some(path) }
    }

    fn label(&self) -> String {
        self.path.as_ref().map_or_else(|| format!("{} (built in)", self.id), |path| path.display().to_string())
    }

    fn is_same_file(&self, other: &Self) -> bool {
        let real = |path: &PathBuf| path.canonicalize().unwrap_or_else(|_| path.clone());
        self.path.as_ref().map(real) == other.path.as_ref().map(real) && (self.path.is_some() || self.id == other.id)
    }

    fn read(&self) -> Result<Node, Problem> {
        let folder = self.path.as_deref().and_then(Path::parent).map(Path::to_owned);
        let origin = Origin { label: self.label(), folder };
        let bytes = match &self.path {
            Some(path) => foible_text::read_limited(path, MAX_FILE_BYTES).map_err(|cause| {
                Problem::new(&origin.label, None, "", format!("cannot read this bot file: {cause}"))
            })?,
            None => {
                BUILT_IN.get_file(format!("{}.json", self.id)).map(|file| file.contents().to_vec()).unwrap_or_default()
            }
        };
        Node::parse(&bytes, origin)
    }
}

fn built_in() -> Vec<Listing> {
    BUILT_IN.files().map(|file| Listing { path: None, ..Listing::at(file.path().to_owned()) }).collect()
}

fn looks_like_a_path(reference: &str) -> bool {
    reference.contains(['/', '\\']) || reference.to_lowercase().ends_with(".json")
}

fn named(name: &str, listings: Vec<Listing>) -> Result<Listing, String> {
    let slug = |name: &str| name.trim().to_lowercase().replace([' ', '_'], "-");
    if let Some(listing) = listings.iter().find(|listing| slug(&listing.id) == slug(name)) {
        return Ok(listing.clone());
    }
    let hint = nearest(name, listings.iter().map(|listing| listing.id.as_str()))
        .map_or_else(|| "`foible bots` lists them".to_owned(), |id| format!("did you mean \"{id}\"?"));
    Err(format!("no bot \"{}\"; {hint}", excerpt(name, 80)))
}

impl Host {
    /// The user's bots first: a later release's new built-in must not displace one of them.
    fn listings(&self) -> Vec<Listing> {
        let entries = std::fs::read_dir(self.home.bots()).into_iter().flatten().flatten();
        let is_json = |path: &PathBuf| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
        let own = entries.map(|entry| entry.path()).filter(is_json).filter(|path| path.is_file());
        own.map(Listing::at).chain(built_in()).collect()
    }

    /// Every bot that works by name, sorted by id.
    pub fn bots(&self) -> Vec<Listing> {
        let mut listings = self.listings();
        listings.sort_by(|a, b| a.id.cmp(&b.id));
        listings.dedup_by(|a, b| a.id == b.id);
        listings
    }

    /// Loads and checks a bot, given its name or the path of its file.
    ///
    /// # Errors
    ///
    /// With the problems found in it and in the bots that it extends.
    pub fn load_bot(&self, reference: &str) -> Result<Arc<Bot>, BotError> {
        let listing = match named(reference, self.listings()) {
            Ok(listing) => listing,
            Err(_) if looks_like_a_path(reference) || Path::new(reference).is_file() => Listing::at(reference.into()),
            Err(message) => return Err(Problem::new("", None, "", message).into()),
        };
        self.load_listed(&listing)
    }

    /// # Errors
    ///
    /// As [`load_bot`](Self::load_bot).
    pub fn load_listed(&self, listing: &Listing) -> Result<Arc<Bot>, BotError> {
        let document = self.flatten(listing.read()?, &mut vec![listing.clone()])?;
        check::bot(self, &listing.id, &document).map(Arc::new)
    }

    /// Checks a bot that is not in a file. It may extend bots by name, but can name no file.
    ///
    /// # Errors
    ///
    /// As [`load_bot`](Self::load_bot).
    pub fn parse_bot(&self, id: &str, json: &[u8]) -> Result<Arc<Bot>, BotError> {
        if json.len() > MAX_FILE_BYTES {
            return Err(Problem::new(id, None, "", "it is larger than the limit of 1 MiB").into());
        }
        let document = Node::parse(json, Origin { label: id.to_owned(), folder: None })?;
        check::bot(self, id, &self.flatten(document, &mut Vec::new())?).map(Arc::new)
    }

    /// Merges a document with its ancestors. `lineage` holds the files that led here.
    fn flatten(&self, document: Node, lineage: &mut Vec<Listing>) -> Result<Node, Problem> {
        check_format(&document)?;
        let Some(extends) = document.get("extends") else { return merge(None, document) };
        let parent = self.parent(&extends.read::<String>()?, &extends.origin, lineage.last());
        let parent = parent.map_err(|message| extends.problem(message))?;
        let circular = lineage.iter().any(|known| known.is_same_file(&parent));
        lineage.push(parent.clone());
        if circular {
            let chain = lineage.iter().map(Listing::label).collect::<Vec<_>>().join(" -> ");
            return Err(extends.problem(format!("these bots extend each other in a cycle: {chain}")));
        }
        if lineage.len() > MAX_ANCESTORS + 1 {
            return Err(extends.problem(format!("a bot can have at most {MAX_ANCESTORS} ancestors")));
        }
        merge(Some(self.flatten(parent.read()?, lineage)?), document)
    }

    fn parent(&self, reference: &str, origin: &Origin, child: Option<&Listing>) -> Result<Listing, String> {
        if looks_like_a_path(reference) {
            return origin.resolve(reference).map(Listing::at);
        }
        if child.is_some_and(|child| child.path.is_none()) {
            return named(reference, built_in());
        }
        // A user's bot may extend the built-in whose name it takes.
        let (itself, others): (Vec<_>, Vec<_>) =
            self.listings().into_iter().partition(|listing| child.is_some_and(|child| child.is_same_file(listing)));
        named(reference, [others, itself].concat()).map_err(|message| {
            match origin.resolve(&format!("{reference}.json")) {
                Ok(_) => format!("no bot \"{reference}\"; did you mean the file \"{reference}.json\"?"),
                Err(_) => message,
            }
        })
    }
}

/// Comes first, because a later format's keys would otherwise be reported as mistakes.
fn check_format(document: &Node) -> Result<(), Problem> {
    let Some(format) = document.get("format") else {
        return Err(document.problem(format!("the key \"format\" is missing; add \"format\": {FORMAT}")));
    };
    match format.number() {
        Some(number) if number == f64::from(FORMAT) => Ok(()),
        Some(number) if number > f64::from(FORMAT) && number.fract() == 0.0 => {
            Err(format.problem(format!("format {number} needs a newer Foible; this one reads format {FORMAT}")))
        }
        _ => Err(format.problem(format!("expected the number {FORMAT}"))),
    }
}
