//! A bot that stands alone: in a link, or kept with a game.

use std::collections::BTreeMap;
use std::sync::Arc;

use foible_core::file::link::{LinkError, fragment};
use foible_core::file::{Finder, SCRIPT_EXTENSION};
use foible_core::{Bot, BotError, split_pack_reference};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::Host;

#[derive(Debug, thiserror::Error)]
pub enum ShareError {
    #[error("a link holds scripts, but no other file; put the rest in a pack ({})", .0.problems[0].message)]
    Files(BotError),
    #[error("this bot plays through your engine \"{0}\", which no link can hold")]
    Engine(String),
    #[error(transparent)]
    Link(#[from] LinkError),
}

/// A bot as it was at some moment.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct KeptBot {
    id: String,
    key: String,
    pub file: Value,
}

/// Every name of a plugin, a book or a network in a bot file.
fn references(json: &mut Value) -> Vec<&mut String> {
    match json {
        Value::Array(items) => items.iter_mut().flat_map(references).collect(),
        Value::Object(entries) => entries
            .iter_mut()
            .flat_map(|(key, value)| match (key.as_str(), value) {
                ("use" | "plugin" | "network" | "traps", Value::String(name)) => vec![name],
                ("with" | "scripts", _) => Vec::new(),
                (_, value) => references(value),
            })
            .collect(),
        _ => Vec::new(),
    }
}

impl Host {
    /// The name and the text of a pack's script.
    fn packed_script(&self, bot: &Bot, reference: &str) -> Option<(String, Arc<str>)> {
        let (pack, _, name) = split_pack_reference(reference)?;
        let version = bot.file.requires.get(pack)?.parse().ok()?;
        let pack = self.pack(pack, Some(&version)).ok()?;
        let plugins = self.plugins_of(&pack).ok()?;
        let plugin = plugins.iter().find(|plugin| plugin.name() == name)?;
        let text = plugin.component.script.clone()?;
        Some((format!("{name}{SCRIPT_EXTENSION}"), text))
    }

    /// The bot's file with its packs' scripts inside it, requiring only the packs that it still names.
    pub(super) fn self_contained(&self, bot: &Bot) -> Value {
        let (mut json, mut scripts) = (json!(bot.file), json!(bot.file.scripts));
        let mut packs = BTreeMap::new();
        for reference in references(&mut json) {
            let script = self.packed_script(bot, reference);
            match script.filter(|(key, text)| scripts.get(key).is_none_or(|own| own == &**text)) {
                Some((key, text)) => {
                    scripts[&key] = json!(text);
                    *reference = key;
                }
                None => packs.extend(
                    split_pack_reference(reference)
                        .and_then(|(pack, ..)| bot.file.requires.get_key_value(pack)),
                ),
            }
        }
        (json["scripts"], json["requires"]) = (scripts, json!(packs));
        json
    }

    pub fn keep_bot(&self, bot: &Bot) -> KeptBot {
        KeptBot {
            id: bot.id.clone(),
            key: bot.key.clone(),
            file: self.self_contained(bot),
        }
    }

    /// Fails when it names a file, or a pack that is gone.
    pub fn revive_bot(&self, kept: &KeptBot) -> Result<Arc<Bot>, BotError> {
        let mut bot = self.read_json(&kept.id, kept.file.to_string().as_bytes())?;
        bot.key.clone_from(&kept.key);
        Ok(self.with_its_lessons(bot))
    }

    /// What follows a site's address, and the packs that the site must hold.
    /// Fails when the bot needs a file or an engine of this machine, or is too large.
    pub fn link_to(&self, bot: &Bot) -> Result<(String, Vec<String>), ShareError> {
        let json = self.self_contained(bot);
        let opened = self.parse_bot("", json.to_string().as_bytes());
        let opened = opened.map_err(ShareError::Files)?;
        let packs = opened.file.requires.iter();
        let packs = packs
            .map(|(name, version)| format!("{name} {version}"))
            .collect();
        match self
            .player(opened, foible_core::Seed(0))
            .registered_engines()
            .next()
        {
            Some(engine) => Err(ShareError::Engine(engine.clone())),
            None => Ok((fragment(&json)?, packs)),
        }
    }
}
