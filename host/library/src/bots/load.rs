//! Finds bots by name or path, and loads them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use foible_chess::text::too_large;
use foible_core::blundermind::is_link;
use foible_core::file::link::holds_a_bot;
use foible_core::file::{Node, Origin, Place};
use foible_core::{
    Bot, BotError, Lessons, MAX_FILE_BYTES, Problem, check, file, split_pack_reference,
};
use foible_platform::files;
use serde_json::{Value, json};

use super::listing::{Listing, built_in, looks_like_a_path, named};
use super::showcase::showcase;
use crate::bots::lineage::Ancestry;
use crate::packs::Installed;
use crate::store::{BotLedger, Register, mark};
use crate::{Host, PluginError, is_script};

impl Host {
    /// The user's bots first: a later release's new built-in must not displace one of them.
    pub(crate) fn listings(&self) -> Vec<Listing> {
        let is_json = |path: &PathBuf| {
            path.extension()
                .is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
        };
        let own = files::list(&self.home.bots())
            .into_iter()
            .filter(is_json)
            .filter(|path| files::is_file(path));
        own.map(Listing::at).chain(built_in()).collect()
    }

    /// Every bot that works by name, sorted by id. Of a pack, the newest version counts.
    pub fn bots(&self) -> Vec<Listing> {
        let packs = Installed::in_home(&self.home)
            .names()
            .into_iter()
            .filter_map(|name| self.pack(&name, None).ok());
        let mut listings: Vec<Listing> = self
            .listings()
            .into_iter()
            .chain(packs.flat_map(|pack| Listing::all_in(&pack)))
            .collect();
        listings.sort_by(|a, b| a.id.cmp(&b.id));
        listings.dedup_by(|a, b| a.id == b.id);
        listings
    }

    /// Loads and checks a bot, given its name, `pack/name`, `pack@version/name`, or the path of its file or of a script.
    /// Fails with the problems found in it and in the bots that it extends.
    pub fn load_bot(&self, reference: &str) -> Result<Arc<Bot>, BotError> {
        if (is_link(reference) || holds_a_bot(reference)) && !Path::new(reference).is_file() {
            let id = format!("link-{}", mark(reference.as_bytes()));
            return self
                .read_json(&id, reference.as_bytes())
                .map(|bot| self.with_its_lessons(bot));
        }
        if is_script(reference) {
            return self.load_showcase(reference.as_ref());
        }
        self.load_listed(&self.find_bot(reference)?)
    }

    fn load_showcase(&self, path: &Path) -> Result<Arc<Bot>, BotError> {
        let problem = |error| match error {
            PluginError::Script(problem) => problem,
            other => Problem::new("", None, "", other),
        };
        let script = self.plugins.in_file(path).map_err(problem)?.remove(0);
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        let file = showcase(
            &file_name,
            script.descriptor(),
            self.plugins.built_in().map_err(problem)?,
        );

        let origin = Origin::new(
            format!("the bot for {file_name}"),
            Place::Folder(path.parent().unwrap_or(path).to_owned()),
        );
        let document = Node::parse_bot(file.to_string().as_bytes(), origin)?;
        let document = Ancestry::new(self).flatten(document, &mut Vec::new(), 0)?;
        // The script's author has no such file, and each message has its place in the script.
        let unplaced = |problem: Problem| Problem::new("", None, "", problem.message);
        let bot = check(self, &file_name, &document).map_err(|error| BotError {
            problems: error.problems.into_iter().map(unplaced).collect(),
        })?;
        Ok(Arc::new(bot))
    }

    /// Fails when the reference is neither a bot's name nor a path.
    pub fn find_bot(&self, reference: &str) -> Result<Listing, BotError> {
        let is_file = Path::new(reference).is_file();
        let listing = match (
            named(reference, self.listings()),
            split_pack_reference(reference),
        ) {
            (Ok(listing), _) => Ok(listing),
            (_, Some((pack, version, name))) if !is_file => {
                let found = self
                    .pack(pack, version.as_ref())
                    .map_err(|error| error.to_string());
                found.and_then(|found| named(&format!("{pack}/{name}"), Listing::all_in(&found)))
            }
            _ if is_file || looks_like_a_path(reference) => Ok(Listing::at(reference.into())),
            _ => named(reference, self.bots()),
        };
        Ok(listing.map_err(|message| Problem::new("", None, "", message))?)
    }

    /// As it is shipped, without any lessons.
    /// Fails when no built-in bot has that id.
    pub fn load_built_in(&self, id: &str) -> Result<Arc<Bot>, BotError> {
        let listing =
            named(id, built_in()).map_err(|message| Problem::new("", None, "", message))?;
        self.read_listed(&listing, &Ancestry::new(self), &mut Register::default())
            .map(Arc::new)
    }

    /// Loads a bot by its id alone, for a name that may come from a stranger and must not be a path.
    pub fn load_named(&self, id: &str) -> Result<Arc<Bot>, BotError> {
        self.load_listed(
            &named(id, self.bots()).map_err(|message| Problem::new("", None, "", message))?,
        )
    }

    pub fn load_listed(&self, listing: &Listing) -> Result<Arc<Bot>, BotError> {
        let bot = self.read_listed(
            listing,
            &Ancestry::new(self),
            &mut Register::read(&self.home),
        )?;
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

    pub fn lessons_of(&self, bot: &Bot) -> BotLedger<Lessons> {
        BotLedger::new(bot, &self.home, &self.home.lessons())
    }

    pub(super) fn with_its_lessons(&self, mut bot: Bot) -> Arc<Bot> {
        match self.lessons_of(&bot).read() {
            Ok(lessons) => bot.lessons = Arc::new(lessons),
            Err(error) => bot.lessons_problem = Some(error.to_string()),
        }
        Arc::new(bot)
    }

    fn read_listed(
        &self,
        listing: &Listing,
        ancestry: &Ancestry,
        register: &mut Register,
    ) -> Result<Bot, BotError> {
        let document = ancestry.flatten(listing.read()?, &mut vec![listing.clone()], 0)?;
        let mut bot = check(self, &listing.id, &document)?;
        if let Some(path) = &listing.path {
            register.identify(&self.home, &mut bot, path);
        }
        Ok(bot)
    }

    /// Checks a bot that is not in a file. It may extend bots by name, but can name no file.
    pub fn parse_bot(&self, id: &str, json: &[u8]) -> Result<Arc<Bot>, BotError> {
        self.read_json(id, json).map(Arc::new)
    }

    /// Checks a text as [`parse_bot`](Self::parse_bot) does, but as if it were saved at `path`. There
    /// it may extend the built-in bot whose name it takes, or turn out to extend itself.
    pub fn parse_bot_at(&self, path: &Path, json: &[u8]) -> Result<Bot, BotError> {
        check(self, "", &self.merged("", Some(path), json)?)
    }

    /// A bot file's text, changed so that it gives the complete bot `wanted`. Its comments and its
    /// `extends` stay. `path` is where it is saved, if it is.
    /// Fails when the text is not a Foible bot's.
    pub fn revise_bot(
        &self,
        path: Option<&Path>,
        text: &str,
        wanted: Value,
    ) -> Result<String, BotError> {
        let unreadable = || Problem::new("", None, "", "only a Foible bot file can be changed");
        let merged = json!(check(self, "", &self.merged("", path, text.as_bytes())?)?.file);
        let own = file::parse_keeping_nulls(text).ok_or_else(unreadable)?;
        let heir = json!({ "format": file::FORMAT, "extends": own.get("extends"), "requires": own.get("requires") });
        let mut inherited: Value = self.merged("", path, heir.to_string().as_bytes())?.read()?;
        inherited["requires"] = Value::Null;
        Ok(
            file::rewritten(text, &file::revised(own, inherited, merged, wanted))
                .ok_or_else(unreadable)?,
        )
    }

    pub(super) fn read_json(&self, id: &str, json: &[u8]) -> Result<Bot, BotError> {
        check(self, id, &self.merged(id, None, json)?)
    }

    fn merged(&self, id: &str, path: Option<&Path>, json: &[u8]) -> Result<Node, Problem> {
        if json.len() > MAX_FILE_BYTES {
            return Err(Problem::new(
                id,
                None,
                "",
                too_large(MAX_FILE_BYTES).to_string(),
            ));
        }
        let document = Node::parse_bot(json, Origin::new(id.to_owned(), Place::Nowhere))?;
        let mut lineage = Vec::from_iter(path.map(|path| Listing::at(path.to_owned())));
        Ancestry::new(self).flatten(document, &mut lineage, 0)
    }
}
