//! Bots and plugins that come from packs.

use std::sync::{Arc, PoisonError, Weak};

use foible_core::file::{Finder, Located};
use foible_core::pack::{Pack, PackError, Version};
use foible_core::{Bot, BotError, Plugin, Problem};

use crate::Host;
use crate::bots::listing::Listing;
use crate::packs::Installed;
use crate::store::Home;

/// Whether a pack's bot or plugin would pass for a built-in one by having this name.
///
/// The list is frozen with pack format 1. If it followed the built-ins, each new one could make an
/// existing pack impossible to install.
pub fn is_reserved(name: &str) -> bool {
    include_str!("reserved-names.txt")
        .lines()
        .any(|reserved| reserved == name)
}

/// What a pack offers.
pub struct PackContents {
    pub bots: Vec<Arc<Bot>>,
    pub plugins: Vec<Plugin>,
}

/// Vets a pack in a scratch home, so that one which is refused leaves no trace in the real one.
/// Fails with the problems found in its plugins and bots.
pub fn vet_apart(pack: &Arc<Pack>) -> Result<PackContents, BotError> {
    let scratch = foible_platform::files::scratch_folder()
        .map_err(|cause| Problem::new(&pack.label(), None, "", cause))?;
    let home = Home::at(AsRef::<std::path::Path>::as_ref(&scratch));
    Host::at(home)
        .map_err(|cause| Problem::new(&pack.label(), None, "", cause))?
        .vet_pack(pack)
}

/// Each takes megabytes once it is loaded, however well it packs.
const MAX_NETWORKS: usize = 32;

impl Host {
    /// An installed pack: that version, or the newest.
    /// Fails when it is not installed or is damaged.
    pub fn pack(&self, name: &str, version: Option<&Version>) -> Result<Arc<Pack>, PackError> {
        let installed = Installed::in_home(&self.home);
        let key = (name.to_owned(), installed.select(name, version)?);
        let mut open = self.packs.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(pack) = open.get(&key).and_then(Weak::upgrade) {
            return Ok(pack);
        }
        let pack = Arc::new(installed.open(name, Some(&key.1))?);
        open.insert(key, Arc::downgrade(&pack));
        Ok(pack)
    }

    /// The ids of the user's bots that reach one of these versions of a pack, even through a parent
    /// or if they have a mistake.
    pub fn dependants(&self, name: &str, versions: &[Version]) -> Vec<String> {
        let opened = || self.packs.lock().unwrap_or_else(PoisonError::into_inner);
        let bots = self.load_all();
        opened().clear();
        let reaches_it = || {
            opened()
                .drain()
                .any(|((pack, version), _)| pack == name && versions.contains(&version))
        };
        bots.filter(|(listing, _)| reaches_it() && listing.path.is_some())
            .map(|(listing, _)| listing.id)
            .collect()
    }

    /// The built-in plugins and those of each pack's newest version, by the names that bots use.
    pub fn installed_plugins(&self) -> Vec<(String, Plugin)> {
        let built_in = self
            .plugins
            .built_in()
            .unwrap_or_default()
            .iter()
            .map(|plugin| (plugin.name().to_owned(), plugin.clone()));
        let packed = Installed::in_home(&self.home)
            .names()
            .into_iter()
            .flat_map(|name| {
                let plugins = self
                    .pack(&name, None)
                    .ok()
                    .and_then(|pack| self.plugins_of(&pack).ok());
                plugins
                    .into_iter()
                    .flatten()
                    .map(move |plugin| (format!("{name}/{}", plugin.name()), plugin))
            });
        built_in.chain(packed).collect()
    }

    /// Loads every plugin and bot of a pack.
    /// Fails when any is refused, takes a built-in's name, or reaches outside the pack.
    fn vet_pack(&self, pack: &Arc<Pack>) -> Result<PackContents, BotError> {
        let refuse =
            |message: String| BotError::from(Problem::new(&pack.label(), None, "", message));
        let reserved = |what: &str, name: &str| {
            refuse(format!(
                "its {what} \"{name}\" would pass for the built-in one; rename it"
            ))
        };
        let listings = Listing::all_in(pack);
        if let Some(listing) = listings
            .iter()
            .find(|listing| is_reserved(listing.short_id()))
        {
            return Err(reserved("bot", listing.short_id()));
        }
        let plugins = self.plugins_of(pack).map_err(refuse)?;
        for (index, plugin) in plugins.iter().enumerate() {
            if is_reserved(plugin.name()) {
                return Err(reserved("plugin", plugin.name()));
            } else if plugins[..index]
                .iter()
                .any(|earlier| earlier.name() == plugin.name())
            {
                return Err(refuse(format!(
                    "it has two plugins named \"{}\"",
                    plugin.name()
                )));
            }
        }
        if pack.paths_in("networks").count() > MAX_NETWORKS {
            return Err(refuse(format!(
                "it has more than the limit of {MAX_NETWORKS} networks"
            )));
        }
        for path in pack.paths_in("networks") {
            self.network(&Located::Packed(Arc::clone(pack), path.to_owned()))
                .map_err(refuse)?;
        }
        if listings.is_empty() && plugins.is_empty() {
            return Err(refuse(
                "it holds nothing; put bot files in bots/ or scripts and components in plugins/"
                    .to_owned(),
            ));
        }
        let bots = listings
            .iter()
            .map(|listing| self.load_listed(listing))
            .collect::<Result<_, _>>()?;
        Ok(PackContents { bots, plugins })
    }
}
