//! What all bots in a process share.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

use foible_engines::Engines;
use foible_packs::{Pack, Version};
use foible_store::{Home, Settings, StoreError};

use crate::Plugins;

pub struct Host {
    pub home: Home,
    pub engines: Engines,
    pub plugins: Plugins,
    /// The installed packs that are in use, by name and version.
    pub(crate) packs: Mutex<HashMap<(String, Version), Weak<Pack>>>,
}

impl Host {
    pub fn new(home: Home, engines: Engines) -> Arc<Self> {
        Arc::new(Self { plugins: Plugins::new(home.compiled_plugins()), home, engines, packs: Mutex::default() })
    }

    /// Finds the user's data folder and engines, without starting or loading anything.
    ///
    /// # Errors
    ///
    /// When the settings cannot be read.
    pub fn discover() -> Result<Arc<Self>, StoreError> {
        let home = Home::discover()?;
        let engines = Engines::discover(&home, &Settings::load(&home)?);
        Ok(Self::new(home, engines))
    }
}
