//! The components inside the program, and the trial that a stranger's must pass.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use foible_sandbox::{LoadError, Trial};

pub static BUILT_IN: &[u8] = include_bytes!("../../../plugins/prebuilt/builtin.wasm");
pub static INTERPRETER: &[u8] = include_bytes!("../../../plugins/prebuilt/script.wasm");

static TRIAL: OnceLock<Trial> = OnceLock::new();

/// Has this process compile every component but the built-in one under limits, by means of a `foible` program.
pub fn bound_compiling_with(program: PathBuf) {
    TRIAL.get_or_init(|| Trial::by(program));
}

/// Only a browser, which has to download them, can fail.
pub(crate) fn bytes(component: &[u8]) -> Result<Cow<'_, [u8]>, String> {
    Ok(component.into())
}

pub(crate) fn try_out(component: &[u8], cache_folder: &Path) -> Result<(), LoadError> {
    let trial = TRIAL.get();
    trial.map_or(Ok(()), |trial| trial.run(component, cache_folder))
}
