//! What all bots in a process share.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

use foible_engines::Engines;
use foible_explorer::Explorer;
use foible_packs::{Pack, Version};
use foible_store::{Home, Settings, StoreError};

use crate::Plugins;
use crate::calibration::Calibration;

pub struct Host {
    pub home: Home,
    pub engines: Engines,
    pub plugins: Plugins,
    pub explorer: Explorer,
    pub calibration: Calibration,
    /// The installed packs that are in use, by name and version.
    pub(crate) packs: Mutex<HashMap<(String, Version), Weak<Pack>>>,
}

impl Host {
    pub fn new(home: Home, engines: Engines) -> Arc<Self> {
        Self::with_explorer(Explorer::discover(&home), home, engines)
    }

    pub fn with_explorer(explorer: Explorer, home: Home, engines: Engines) -> Arc<Self> {
        Self::assemble(home, engines, explorer, Calibration::built_in())
    }

    fn assemble(home: Home, engines: Engines, explorer: Explorer, calibration: Calibration) -> Arc<Self> {
        let plugins = Plugins::new(home.compiled_plugins());
        Arc::new(Self { plugins, home, engines, explorer, calibration, packs: Mutex::default() })
    }

    /// Finds the user's data folder and engines, without starting or loading anything.
    ///
    /// # Errors
    ///
    /// When the settings or the user's own table of ratings cannot be read.
    pub fn discover() -> Result<Arc<Self>, StoreError> {
        Self::discover_with(|_| ())
    }

    /// As [`discover`](Self::discover), with settings that are changed for this process alone.
    ///
    /// # Errors
    ///
    /// As `discover`.
    pub fn discover_with(change: impl FnOnce(&mut Settings)) -> Result<Arc<Self>, StoreError> {
        let home = Home::discover()?;
        let mut settings = Settings::load(&home)?;
        change(&mut settings);
        let (engines, explorer, calibration) =
            (Engines::discover(&home, &settings), Explorer::discover(&home), Calibration::load(&home)?);
        Ok(Self::assemble(home, engines, explorer, calibration))
    }
}
