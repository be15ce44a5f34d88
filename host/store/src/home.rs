//! Where things live.

use std::path::{Path, PathBuf};

use crate::StoreError;

/// The path in an environment variable. An empty variable counts as unset.
pub fn env_path(name: &str) -> Option<PathBuf> {
    std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// The data folder. Nothing in it is created until it is written.
#[derive(Clone, Debug)]
pub struct Home(PathBuf);

impl Home {
    pub fn at(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self(std::path::absolute(&path).unwrap_or(path))
    }

    /// `FOIBLE_HOME`, or else `foible` in the platform's data folder.
    ///
    /// # Errors
    ///
    /// When there is neither.
    pub fn discover() -> Result<Self, StoreError> {
        let platform = || Some(dirs::data_local_dir()?.join("foible"));
        env_path("FOIBLE_HOME").or_else(platform).map(Self::at).ok_or(StoreError::NoHome)
    }

    pub fn root(&self) -> &Path {
        &self.0
    }

    pub fn settings(&self) -> PathBuf {
        self.0.join("settings.json")
    }

    /// The user's own bots, which work by name.
    pub fn bots(&self) -> PathBuf {
        self.0.join("bots")
    }

    pub fn packs(&self) -> PathBuf {
        self.0.join("packs")
    }

    pub fn signing_key(&self) -> PathBuf {
        self.0.join("signing-key.json")
    }

    /// The user's own table of ratings, if they have fitted one.
    pub fn calibration(&self) -> PathBuf {
        self.0.join("calibration.json")
    }

    pub fn lichess_token(&self) -> PathBuf {
        self.0.join("lichess-token")
    }

    /// Saved games, one PGN file each.
    pub fn games(&self) -> PathBuf {
        self.0.join("games")
    }

    pub fn moods(&self) -> PathBuf {
        self.0.join("moods")
    }

    /// Where each bot's adaptive rating stands.
    pub fn ratings(&self) -> PathBuf {
        self.0.join("ratings")
    }

    pub fn explorer_cache(&self) -> PathBuf {
        self.0.join("cache").join("explorer")
    }

    pub fn maia(&self) -> PathBuf {
        self.0.join("maia")
    }

    pub fn onnx_runtime(&self) -> PathBuf {
        self.0.join("onnxruntime")
    }

    /// Native code compiled from plugins. It can be deleted at any time.
    pub fn compiled_plugins(&self) -> PathBuf {
        self.0.join("cache").join("plugins")
    }
}
