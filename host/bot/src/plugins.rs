//! Finds plugins: the built-in ones, and components in files.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

use foible_sandbox::{Component, LoadError, Sandbox, Trial, limits, wit};
use sha2::{Digest, Sha256};

const BUILT_IN: &[u8] = include_bytes!("../../../plugins/prebuilt/builtin.wasm");

static TRIAL: OnceLock<Trial> = OnceLock::new();

/// Has this process compile every component but the built-in one under limits, by means of a `foible` program.
pub fn bound_compiling_with(program: PathBuf) {
    TRIAL.get_or_init(|| Trial::by(program));
}

/// One plugin of a component.
#[derive(Clone)]
pub struct Plugin {
    pub component: Arc<Component>,
    pub index: usize,
    /// Of the component's file.
    pub(crate) digest: [u8; 32],
}

impl Plugin {
    pub fn descriptor(&self) -> &wit::Descriptor {
        &self.component.descriptors()[self.index]
    }

    pub fn name(&self) -> &str {
        &self.descriptor().name
    }

    fn all_in(component: &Arc<Component>, digest: [u8; 32]) -> Vec<Self> {
        (0..component.descriptors().len())
            .map(|index| Self { component: Arc::clone(component), index, digest })
            .collect()
    }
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
        Self { cache_folder, sandbox: OnceLock::new(), built_in: OnceLock::new(), in_use: Mutex::default() }
    }

    /// # Errors
    ///
    /// When this platform cannot run WebAssembly.
    pub fn sandbox(&self) -> Result<&Sandbox, &LoadError> {
        self.sandbox.get_or_init(|| Sandbox::new(Some(&self.cache_folder))).as_ref()
    }

    /// # Errors
    ///
    /// When this platform cannot run WebAssembly.
    pub fn built_in(&self) -> Result<&[Plugin], PluginError> {
        let loaded = self.built_in.get_or_init(|| self.compile(Path::new("the built-in plugins"), BUILT_IN));
        loaded.as_deref().map_err(Clone::clone)
    }

    /// The plugins of a component file.
    ///
    /// # Errors
    ///
    /// When the file cannot be read or the sandbox refuses it.
    pub fn in_file(&self, path: &Path) -> Result<Vec<Plugin>, PluginError> {
        let bytes = foible_text::read_limited(path, limits::FILE_BYTES);
        self.compile(path, &bytes.map_err(|cause| PluginError { path: path.to_owned(), cause: cause.to_string() })?)
    }

    pub(crate) fn compile(&self, path: &Path, bytes: &[u8]) -> Result<Vec<Plugin>, PluginError> {
        let in_use = || self.in_use.lock().unwrap_or_else(PoisonError::into_inner);
        let digest: [u8; 32] = Sha256::digest(bytes).into();
        if let Some(component) = in_use().get(&digest).and_then(Weak::upgrade) {
            return Ok(Plugin::all_in(&component, digest));
        }
        let error = |cause: &LoadError| PluginError { path: path.to_owned(), cause: cause.to_string() };
        if let Some(trial) = TRIAL.get().filter(|_| bytes != BUILT_IN) {
            trial.run(bytes, &self.cache_folder).map_err(|cause| error(&cause))?;
        }
        let component = Arc::new(self.sandbox().map_err(error)?.load(bytes).map_err(|cause| error(&cause))?);
        in_use().retain(|_, component| component.strong_count() > 0);
        in_use().insert(digest, Arc::downgrade(&component));
        Ok(Plugin::all_in(&component, digest))
    }
}
