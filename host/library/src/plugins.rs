//! Finds plugins: the built-in ones, and components in files.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

use foible_core::contract::{Component, Plugin, limits};
use foible_sandbox::{LoadError, Sandbox, Trial};
use sha2::{Digest, Sha256};

use crate::store::read_limited;

const BUILT_IN: &[u8] = include_bytes!("../../../plugins/prebuilt/builtin.wasm");

static TRIAL: OnceLock<Trial> = OnceLock::new();

/// Has this process compile every component but the built-in one under limits, by means of a `foible` program.
pub fn bound_compiling_with(program: PathBuf) {
    TRIAL.get_or_init(|| Trial::by(program));
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("cannot load {}: {cause}", path.display())]
pub struct PluginError {
    path: PathBuf,
    cause: String,
}

pub struct Plugins {
    cache_folder: PathBuf,
    sandbox: OnceLock<Result<Sandbox, LoadError>>,
    built_in: OnceLock<Result<Vec<Plugin>, PluginError>>,
    /// By content, so that an edited file is loaded anew.
    in_use: Mutex<HashMap<[u8; 32], Weak<Component>>>,
}

impl Plugins {
    pub(crate) fn new(cache_folder: PathBuf) -> Self {
        Self {
            cache_folder,
            sandbox: OnceLock::new(),
            built_in: OnceLock::new(),
            in_use: Mutex::default(),
        }
    }

    /// Fails when this platform cannot run WebAssembly.
    pub fn sandbox(&self) -> Result<&Sandbox, &LoadError> {
        self.sandbox
            .get_or_init(|| Sandbox::new(Some(&self.cache_folder)))
            .as_ref()
    }

    /// Fails when this platform cannot run WebAssembly.
    pub fn built_in(&self) -> Result<&[Plugin], PluginError> {
        let loaded = self
            .built_in
            .get_or_init(|| self.compile(Path::new("the built-in plugins"), BUILT_IN));
        loaded.as_deref().map_err(Clone::clone)
    }

    /// The plugins of a component file.
    /// Fails when the file cannot be read or the sandbox refuses it.
    pub fn in_file(&self, path: &Path) -> Result<Vec<Plugin>, PluginError> {
        let bytes = read_limited(path, limits::FILE_BYTES);
        self.compile(
            path,
            &bytes.map_err(|cause| PluginError {
                path: path.to_owned(),
                cause: cause.to_string(),
            })?,
        )
    }

    pub(crate) fn compile(&self, path: &Path, bytes: &[u8]) -> Result<Vec<Plugin>, PluginError> {
        let in_use = || self.in_use.lock().unwrap_or_else(PoisonError::into_inner);
        let digest: [u8; 32] = Sha256::digest(bytes).into();
        if let Some(component) = in_use().get(&digest).and_then(Weak::upgrade) {
            return Ok(component.plugins());
        }
        let error = |cause: &LoadError| PluginError {
            path: path.to_owned(),
            cause: cause.to_string(),
        };
        if let Some(trial) = TRIAL.get().filter(|_| bytes != BUILT_IN) {
            trial
                .run(bytes, &self.cache_folder)
                .map_err(|cause| error(&cause))?;
        }
        let component = Arc::new(
            self.sandbox()
                .map_err(error)?
                .load(bytes)
                .map_err(|cause| error(&cause))?,
        );
        in_use().retain(|_, component| component.strong_count() > 0);
        in_use().insert(digest, Arc::downgrade(&component));
        Ok(component.plugins())
    }
}
