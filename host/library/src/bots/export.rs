//! Makes a pack of the user's bots and scripts.

use std::sync::Arc;

use foible_core::contract::is_name;
use foible_core::file::{SCRIPT_EXTENSION, readable};
use foible_core::pack::{Files, MANIFEST, Manifest, Pack, PackError, write_json};
use foible_core::{Bot, BotError};

use super::listing::Listing;
use super::packs::{is_reserved, vet_apart};
use crate::Host;

/// A name that a pack's bot may have, and that none of its `files` has yet.
fn free_id(bot: &Bot, files: &Files) -> String {
    let name = bot.name().to_lowercase();
    let words = name.split(|c: char| !c.is_ascii_alphanumeric());
    let stem = Vec::from_iter(words.filter(|word| !word.is_empty()).take(6)).join("-");
    let stem = if is_name(&format!("{stem}-99")) {
        stem
    } else {
        "bot".to_owned()
    };
    let numbered = (2..).map(|number| format!("{stem}-{number}"));
    let is_free = |id: &String| !is_reserved(id) && !files.contains_key(&format!("bots/{id}.json"));
    let mut ids = std::iter::once(stem.clone()).chain(numbered);
    ids.find(is_free).unwrap_or_default()
}

impl Host {
    /// Each bot stands alone in it, with its portrait if it has a listing. `scripts` are names and
    /// texts, which become the pack's plugins. Fails as installing the pack would.
    pub fn export_pack(
        &self,
        manifest: &Manifest,
        bots: &[(Option<Listing>, Arc<Bot>)],
        scripts: &[(String, String)],
    ) -> Result<Arc<Pack>, PackError> {
        let mut files = Files::from([(MANIFEST.to_owned(), write_json(manifest))]);
        for (listing, bot) in bots {
            let id = free_id(bot, &files);
            let text = readable(&self.self_contained(bot)) + "\n";
            files.insert(format!("bots/{id}.json"), text.into_bytes());
            let portrait = listing.as_ref().and_then(Listing::portrait);
            // Only the built-in bots may have SVG.
            if let Some(portrait) = portrait.filter(|portrait| portrait.extension != "svg") {
                files.insert(
                    format!("portraits/{id}.{}", portrait.extension),
                    portrait.bytes,
                );
            }
        }
        for (name, text) in scripts {
            let path = format!(
                "plugins/{}{SCRIPT_EXTENSION}",
                name.trim_end_matches(SCRIPT_EXTENSION)
            );
            if files.insert(path, text.clone().into_bytes()).is_some() {
                return Err(PackError::new(format!(
                    "two scripts are named {name}; choose one"
                )));
            }
        }
        let pack = Arc::new(Pack::from_files(files, None)?);
        vet_apart(&pack).map_err(|error: BotError| PackError::new(&error.problems[0]))?;
        Ok(pack)
    }
}
