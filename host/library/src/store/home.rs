//! Where things live.

use std::path::{Path, PathBuf};

/// The path in an environment variable. An empty variable counts as unset.
pub fn env_path(name: &str) -> Option<PathBuf> {
    std::env::var_os(name)
        .filter(|value| !value.is_empty())
        .map(PathBuf::from)
}

/// The data folder. Nothing in it is created until it is written.
#[derive(Clone, Debug)]
pub struct Home {
    root: PathBuf,
    /// Holds what belongs to one person: games, moods and adaptive ratings.
    results: PathBuf,
    plugin_cache: Option<PathBuf>,
}

impl Home {
    pub fn at(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        let root = std::path::absolute(&path).unwrap_or(path);
        Self {
            results: root.clone(),
            root,
            plugin_cache: None,
        }
    }

    pub(super) fn with_results_in(self, results: PathBuf) -> Self {
        Self { results, ..self }
    }

    /// Keeps compiled plugins in another folder, which several homes may share.
    pub fn with_plugin_cache(self, folder: Option<PathBuf>) -> Self {
        Self {
            plugin_cache: folder.and_then(|folder| std::path::absolute(folder).ok()),
            ..self
        }
    }

    /// `FOIBLE_HOME`, or else `foible` in the platform's data folder.
    /// Fails when there is neither.
    #[cfg(not(target_family = "wasm"))]
    pub fn discover() -> Result<Self, super::StoreError> {
        let platform = || Some(dirs::data_local_dir()?.join("foible"));
        let home = env_path("FOIBLE_HOME")
            .or_else(platform)
            .map(Self::at)
            .ok_or(super::StoreError::NoHome)?;
        Ok(home.with_plugin_cache(env_path("FOIBLE_PLUGIN_CACHE")))
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn settings(&self) -> PathBuf {
        self.root.join("settings.json")
    }

    /// The user's own bots, which work by name.
    pub fn bots(&self) -> PathBuf {
        self.root.join("bots")
    }

    pub fn packs(&self) -> PathBuf {
        self.root.join("packs")
    }

    pub fn signing_key(&self) -> PathBuf {
        self.root.join("signing-key.json")
    }

    /// The user's own table of ratings, if they have fitted one.
    pub fn calibration(&self) -> PathBuf {
        self.root.join("calibration.json")
    }

    pub fn lichess_token(&self) -> PathBuf {
        self.root.join("lichess-token")
    }

    /// The games played on Lichess, in a folder for each account.
    pub fn lichess_games(&self) -> PathBuf {
        self.root.join("lichess")
    }

    /// Saved games, one PGN file each.
    pub fn games(&self) -> PathBuf {
        self.results.join("games")
    }

    /// Where `foible setup` puts it, on a machine that has none.
    pub fn stockfish(&self) -> PathBuf {
        self.root.join("stockfish")
    }

    pub fn guests(&self) -> PathBuf {
        self.root.join("guests")
    }

    /// The games that the web app was last given to review.
    pub fn collections(&self) -> PathBuf {
        self.root.join("collections")
    }

    /// The web app's latest reviews.
    pub fn review_cache(&self) -> PathBuf {
        self.root.join("cache").join("reviews")
    }

    /// The web app's games, as it takes them up again.
    pub fn tables(&self) -> PathBuf {
        self.root.join("tables")
    }

    pub fn moods(&self) -> PathBuf {
        self.results.join("moods")
    }

    pub fn lessons(&self) -> PathBuf {
        self.root.join("lessons")
    }

    /// Where each bot's adaptive rating stands.
    pub fn ratings(&self) -> PathBuf {
        self.results.join("ratings")
    }

    /// Which bot file each bot's lessons, mood and rating belong to.
    pub fn identities(&self) -> PathBuf {
        self.root.join("identities.json")
    }

    pub fn explorer_cache(&self) -> PathBuf {
        self.root.join("cache").join("explorer")
    }

    /// What has been measured of Stockfish versions that Foible does not know.
    pub fn engine_cache(&self) -> PathBuf {
        self.root.join("cache").join("engines")
    }

    /// What `foible site` has downloaded or packed.
    pub fn site_cache(&self) -> PathBuf {
        self.root.join("cache").join("site")
    }

    pub fn maia(&self) -> PathBuf {
        self.root.join("maia")
    }

    pub fn onnx_runtime(&self) -> PathBuf {
        self.root.join("onnxruntime")
    }

    /// Native code compiled from plugins. It can be deleted at any time.
    pub fn compiled_plugins(&self) -> PathBuf {
        self.plugin_cache
            .clone()
            .unwrap_or_else(|| self.root.join("cache").join("plugins"))
    }
}
