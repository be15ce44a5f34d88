//! Follows `extends`, from a bot's file to one document with all its ancestors merged in.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};

use foible_core::contract::{NAME_RULE, is_name};
use foible_core::file::{FORMAT, Located, Node, Origin, merge};
use foible_core::{Problem, split_pack_reference};

use crate::Host;
use crate::bots::listing::{Listing, built_in, looks_like_a_path, named, slug};

const MAX_ANCESTORS: usize = 16;

/// Reads any number of bots with one look at the folder that their parents are in.
pub(crate) struct Ancestry<'a> {
    host: &'a Host,
    /// The bots that work by name, the user's before the built-in ones.
    by_name: OnceCell<HashMap<String, Vec<Listing>>>,
}

impl<'a> Ancestry<'a> {
    pub(crate) fn new(host: &'a Host) -> Self {
        Self {
            host,
            by_name: OnceCell::new(),
        }
    }

    fn namesakes(&self, name: &str) -> &[Listing] {
        let by_name = self.by_name.get_or_init(|| {
            let mut by_name: HashMap<String, Vec<Listing>> = HashMap::new();
            for listing in self.host.listings() {
                by_name.entry(slug(&listing.id)).or_default().push(listing);
            }
            by_name
        });
        by_name.get(&slug(name)).map_or(&[], Vec::as_slice)
    }

    /// Merges a document with its ancestors. `lineage` holds the files that led here.
    pub(crate) fn flatten(
        &self,
        document: Node,
        lineage: &mut Vec<Listing>,
        generation: usize,
    ) -> Result<Node, Problem> {
        check_format(&document)?;
        read_requires(&document)?;
        let Some(extends) = document.get("extends") else {
            return merge(None, document);
        };
        let parent = self.parent(&extends.read::<String>()?, &extends.origin, lineage.last());
        let parent = parent.map_err(|message| extends.problem(message))?;
        let circular = lineage.iter().any(|known| known.is_same_file(&parent));
        lineage.push(parent.clone());
        if circular {
            let chain = lineage
                .iter()
                .map(Listing::label)
                .collect::<Vec<_>>()
                .join(" -> ");
            return Err(
                extends.problem(format!("these bots extend each other in a cycle: {chain}"))
            );
        }
        if generation == MAX_ANCESTORS {
            return Err(
                extends.problem(format!("a bot can have at most {MAX_ANCESTORS} ancestors"))
            );
        }
        merge(
            Some(self.flatten(parent.read()?, lineage, generation + 1)?),
            document,
        )
    }

    fn parent(
        &self,
        reference: &str,
        origin: &Origin,
        child: Option<&Listing>,
    ) -> Result<Listing, String> {
        if let Some((pack, None, _)) = split_pack_reference(reference) {
            return named(reference, Listing::all_in(&origin.pack(self.host, pack)?));
        }
        if looks_like_a_path(reference) {
            return origin.resolve(self.host, reference).map(|file| match file {
                Located::Disk(path) => Listing::at(path),
                Located::Packed(pack, path) => Listing::packed(&pack, &path),
            });
        }
        let candidates = if child.is_some_and(|child| child.path.is_none()) {
            // Neither a built-in nor a pack's bot may be changed by, or read, the user's own files.
            built_in()
        } else {
            // A user's bot may extend the built-in whose name it takes.
            let is_other =
                |listing: &&Listing| !child.is_some_and(|child| child.is_same_file(listing));
            let namesakes = self.namesakes(reference);
            if let Some(parent) = namesakes.iter().find(is_other).or(namesakes.first()) {
                return Ok(parent.clone());
            }
            let mut all: Vec<Listing> = self
                .by_name
                .get()
                .into_iter()
                .flat_map(HashMap::values)
                .flatten()
                .cloned()
                .collect();
            all.sort_by(|a, b| a.id.cmp(&b.id));
            all
        };
        named(reference, candidates).map_err(|message| {
            match origin.resolve(self.host, &format!("{reference}.json")) {
                Ok(_) => {
                    format!("no bot \"{reference}\"; did you mean the file \"{reference}.json\"?")
                }
                Err(_) => message,
            }
        })
    }
}

/// Each file's steps use that file's own versions, whatever a child requires.
fn read_requires(document: &Node) -> Result<(), Problem> {
    let Some(requires) = document.get("requires") else {
        return Ok(());
    };
    let exact = |(pack, version): (String, String)| match version.parse() {
        _ if !is_name(&pack) => Err(requires
            .key(&pack)
            .problem(format!("a pack's name is {NAME_RULE}"))),
        Ok(version) => Ok((pack, version)),
        Err(_) => Err(requires.key(&pack).problem(
            "give one exact version, such as \"1.2.0\"; a range would let an update change the bot",
        )),
    };
    let versions = requires
        .read::<BTreeMap<String, String>>()?
        .into_iter()
        .map(exact)
        .collect::<Result<_, _>>()?;
    document.origin.requires.get_or_init(|| versions);
    Ok(())
}

/// Comes first, because a later format's keys would otherwise be reported as mistakes.
fn check_format(document: &Node) -> Result<(), Problem> {
    let Some(format) = document.get("format") else {
        return Err(document.problem(format!(
            "the key \"format\" is missing; add \"format\": {FORMAT}"
        )));
    };
    match format.number() {
        Some(number) if number == f64::from(FORMAT) => Ok(()),
        Some(number) if number > f64::from(FORMAT) && number.fract() == 0.0 => Err(format.problem(
            format!("format {number} needs a newer Foible; this one reads format {FORMAT}"),
        )),
        _ => Err(format.problem(format!("expected the number {FORMAT}"))),
    }
}
