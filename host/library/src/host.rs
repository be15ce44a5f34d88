//! What all bots in a process share.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex, Weak};

use foible_chess::openings::Traps;
use foible_core::calibration::{self, Calibration};
use foible_core::pack::{Pack, Version};
use foible_core::{Backend, Bot, OwnNetwork, PlayError, Player, Seed};
use foible_engines::uci::Pool;
use foible_engines::{Engines, stopwatch};
use foible_maia::{MAIA1_RATINGS, Network};

use crate::Plugins;
use crate::discovery::find_engines;
use crate::explorer::Explorer;
use crate::in_use::InUse;
use crate::sources::Sources;
use crate::store::{Home, Settings, StoreError, read_versioned};

/// The user's data folder, with this machine's engines and sandbox. A program needs only one.
pub struct Host {
    pub home: Home,
    pub engines: Arc<Engines>,
    pub plugins: Plugins,
    pub backend: Arc<Backend>,
    /// The installed packs that are in use, by name and version.
    pub(crate) packs: Mutex<HashMap<(String, Version), Weak<Pack>>>,
    pub(crate) own_networks: InUse<OwnNetwork>,
    pub(crate) trap_files: InUse<Traps>,
}

/// The user's own table of ratings, or else the built-in one.
fn calibration_in(home: &Home) -> Result<Calibration, StoreError> {
    let path = home.calibration();
    let stored = read_versioned::<serde_json::Value>(&path, calibration::FORMAT)?;
    let damaged = |cause: serde_json::Error| StoreError::Damaged {
        path: path.clone(),
        cause: cause.to_string(),
    };
    match stored.map(Calibration::read).transpose().map_err(damaged)? {
        Some(table) if !table.is_sound() => Err(StoreError::Damaged {
            path,
            cause: "its rungs are too few, out of order or out of range".into(),
        }),
        table => Ok(table.unwrap_or_else(Calibration::built_in)),
    }
}

impl Host {
    /// Finds the user's data folder and engines, without starting or loading anything.
    #[cfg(not(target_family = "wasm"))]
    pub fn discover() -> Result<Arc<Self>, StoreError> {
        Self::at(Home::discover()?)
    }

    /// The same, on another data folder.
    pub fn at(home: Home) -> Result<Arc<Self>, StoreError> {
        let settings = Settings::load(&home)?;
        Self::with_settings(home, &settings)
    }

    /// The same, with settings for this process alone.
    pub fn with_settings(home: Home, settings: &Settings) -> Result<Arc<Self>, StoreError> {
        let (engines, explorer) = (find_engines(&home, settings), Explorer::discover(&home));
        Self::new(home, engines, explorer)
    }

    pub fn new(home: Home, engines: Engines, explorer: Explorer) -> Result<Arc<Self>, StoreError> {
        let (engines, calibration) = (Arc::new(engines), calibration_in(&home)?);
        let backend = Backend {
            source: Arc::new(Sources {
                engines: Arc::clone(&engines),
                explorer,
                fitted_with: calibration.engine.clone(),
            }),
            oracle: engines.clone(),
            calibration,
            stopwatch,
        };
        let plugins = Plugins::new(home.compiled_plugins());
        Ok(Arc::new(Self {
            home,
            engines,
            plugins,
            backend: Arc::new(backend),
            packs: Mutex::default(),
            own_networks: InUse::new(),
            trap_files: InUse::new(),
        }))
    }

    /// The bot, for one game.
    pub fn player(&self, bot: Arc<Bot>, seed: Seed) -> Player {
        Player::new(Arc::clone(&self.backend), bot, seed)
    }

    fn pools_of(&self, player: &Player) -> Vec<&Pool> {
        let own = player
            .registered_engines()
            .filter_map(|name| self.engines.registered.get(name));
        self.engines.stockfish.iter().chain(own).collect()
    }

    /// How many searches of this player's engines have failed for good, for any player.
    pub fn engine_failures(&self, player: &Player) -> usize {
        self.pools_of(player).into_iter().map(Pool::failures).sum()
    }

    /// The builds of the engines and networks that a player may use, which its fingerprint leaves out.
    pub async fn builds(&self, player: &Player) -> Result<BTreeSet<String>, PlayError> {
        let mut builds = BTreeSet::new();
        for pool in self.pools_of(player) {
            builds.insert(pool.build().await?);
        }
        let maia3 = player.uses_maia3().then_some(Network::Maia3);
        let networks = MAIA1_RATINGS.into_iter().map(Network::Maia1).chain(maia3);
        let files =
            networks.filter_map(|network| std::fs::read(self.engines.maia.path(network)).ok());
        builds.insert(format!(
            "Maia ({:08x})",
            files.fold(Seed(0), Seed::derive).0 as u32
        ));
        Ok(builds)
    }
}
