//! Finds plugins: the built-in ones, and components and scripts in files.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use foible_chess::text::{decode, excerpt, too_large};
use foible_core::Problem;
use foible_core::contract::{Component, NAME_RULE, Plugin, is_name, limits};
use foible_core::file::SCRIPT_EXTENSION;
use foible_sandbox::{Interpreter, LoadError, Sandbox, ScriptWord};

use crate::components::{self, BUILT_IN, INTERPRETER};
use crate::in_use::InUse;
use crate::store::read_limited;

#[derive(Clone, Debug, thiserror::Error)]
pub enum PluginError {
    #[error("cannot load {}: {cause}", path.display())]
    File { path: PathBuf, cause: String },
    #[error("{0}")]
    Script(Problem),
}

fn unloadable(path: &Path, cause: impl ToString) -> PluginError {
    PluginError::File {
        path: path.to_owned(),
        cause: cause.to_string(),
    }
}

pub fn is_script(path: impl AsRef<Path>) -> bool {
    path.as_ref().to_string_lossy().ends_with(SCRIPT_EXTENSION)
}

pub struct Plugins {
    cache_folder: PathBuf,
    sandbox: OnceLock<Result<Sandbox, LoadError>>,
    built_in: OnceLock<Result<Vec<Plugin>, PluginError>>,
    /// Compiled when the first script is loaded, since that takes seconds without the cache.
    interpreter: OnceLock<Result<Interpreter, String>>,
    in_use: InUse<Component>,
}

impl Plugins {
    pub(crate) fn new(cache_folder: PathBuf) -> Self {
        Self {
            cache_folder,
            sandbox: OnceLock::new(),
            built_in: OnceLock::new(),
            interpreter: OnceLock::new(),
            in_use: InUse::new(),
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
        let path = Path::new("the built-in plugins");
        let loaded = match self.built_in.get() {
            Some(loaded) => loaded,
            None => {
                let bytes = components::bytes(BUILT_IN).map_err(|cause| unloadable(path, cause))?;
                self.built_in
                    .get_or_init(|| self.load(path, &bytes, || Ok(())))
            }
        };
        loaded.as_deref().map_err(Clone::clone)
    }

    /// The plugins of a component, or a script's one.
    /// Fails when the file cannot be read or the sandbox refuses it.
    pub fn in_file(&self, path: &Path) -> Result<Vec<Plugin>, PluginError> {
        let limit = if is_script(path) {
            limits::SCRIPT_BYTES
        } else {
            limits::FILE_BYTES
        };
        self.compile(
            path,
            &read_limited(path, limit).map_err(|cause| unloadable(path, cause))?,
        )
    }

    pub(crate) fn compile(&self, path: &Path, bytes: &[u8]) -> Result<Vec<Plugin>, PluginError> {
        if is_script(path) {
            let script = self.script(&path.to_string_lossy(), &decode(bytes));
            return Ok(vec![script.map_err(PluginError::Script)?]);
        }
        self.load(path, bytes, || {
            components::try_out(bytes, &self.cache_folder)
        })
    }

    /// `vet` comes first, unless the component is loaded already.
    fn load(
        &self,
        path: &Path,
        bytes: &[u8],
        vet: impl FnOnce() -> Result<(), LoadError>,
    ) -> Result<Vec<Plugin>, PluginError> {
        let load = || {
            vet().map_err(|cause| unloadable(path, cause))?;
            let sandbox = self.sandbox().map_err(|cause| unloadable(path, cause))?;
            sandbox.load(bytes).map_err(|cause| unloadable(path, cause))
        };
        Ok(self.in_use.get_or_load(bytes, load)?.plugins())
    }

    /// The plugin takes its name from the file's.
    pub fn script(&self, path: &str, text: &str) -> Result<Plugin, Problem> {
        let problem = |position, message: &dyn ToString| {
            Problem::new(path, position, "", message.to_string())
        };
        let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
        let name = file
            .trim_end_matches(SCRIPT_EXTENSION)
            .to_lowercase()
            .replace([' ', '_'], "-");
        if !is_name(&name) {
            return Err(problem(
                None,
                &format!(
                    "a script's name must be {NAME_RULE}, unlike \"{}\"",
                    excerpt(&name, 80)
                ),
            ));
        } else if text.len() > limits::SCRIPT_BYTES {
            return Err(problem(None, &too_large(limits::SCRIPT_BYTES)));
        }
        let text = text
            .replace("\r\n", "\n")
            .replace(['\r'], "\n")
            .replace('\u{a0}', " ");
        let load = || {
            let interpreter = self.interpreter().map_err(|cause| problem(None, &cause))?;
            interpreter
                .load(&name, text.trim_end())
                .map_err(|error| problem(error.position, &error.message))
        };
        let content = format!("{name}\n{text}");
        let component = self.in_use.get_or_load(content.as_bytes(), load)?;
        Ok(component.plugins().remove(0))
    }

    /// All that a script can use.
    pub fn vocabulary(&self) -> Result<Vec<ScriptWord>, String> {
        self.interpreter()?
            .vocabulary()
            .map_err(|fault| format!("the interpreter {fault}"))
    }

    fn interpreter(&self) -> Result<&Interpreter, String> {
        if let Some(Ok(interpreter)) = self.interpreter.get() {
            return Ok(interpreter);
        }
        // A download that failed may work next time, so it is not remembered.
        let bytes = components::bytes(INTERPRETER)?;
        let load = || {
            let sandbox = self.sandbox().map_err(ToString::to_string)?;
            Interpreter::new(sandbox, &bytes)
                .map_err(|cause| format!("cannot load the interpreter: {cause}"))
        };
        self.interpreter
            .get_or_init(load)
            .as_ref()
            .map_err(Clone::clone)
    }
}
