//! Registers engines and libraries. Each is tried first.

use std::path::{Path, PathBuf};

use foible_core::contract::{NAME_RULE, is_name};
use foible_engines::EngineEntry;
use foible_engines::maia::check_onnx_runtime;
use foible_engines::uci::Pool;
use foible_library::discovery::find_onnx_runtime;
use foible_library::setup::{install_onnx_runtime, onnx_runtime_hint};
use foible_library::store::{Home, Settings};

use crate::error::{Error, refused};

/// The absolute path of a program, so that it is found from any folder and any PATH.
fn locate(program: &Path) -> Result<PathBuf, Error> {
    let found = which::which(program)
        .map_err(|_| refused(format!("{} is not a program", program.display())))?;
    std::path::absolute(found).map_err(refused)
}

/// Uses this program as Stockfish from now on. Gives its name and its absolute path.
pub async fn register_stockfish(home: &Home, program: &Path) -> Result<(String, PathBuf), Error> {
    let program = locate(program)?;
    let name = Pool::stockfish(program.clone()).name().await?.to_owned();
    Settings::update(home, |settings| settings.stockfish = Some(program.clone()))?;
    Ok((name, program))
}

/// Lets bots use a UCI engine as their source, under `name`. Gives what it calls itself.
pub async fn register_engine(home: &Home, name: &str, entry: EngineEntry) -> Result<String, Error> {
    if !is_name(name) {
        return Err(refused(format!("the name \"{name}\" must be {NAME_RULE}")));
    }
    let entry = EngineEntry {
        program: locate(&entry.program)?,
        ..entry
    };
    let identity = Pool::new(entry.clone()).name().await?.to_owned();
    Settings::update(home, |settings| {
        settings.engines.insert(name.to_owned(), entry)
    })?;
    Ok(identity)
}

/// Forgets a registered engine.
pub fn forget_engine(home: &Home, name: &str) -> Result<(), Error> {
    let removed = Settings::update(home, |settings| settings.engines.remove(name))?;
    removed
        .map(drop)
        .ok_or_else(|| refused(format!("no engine \"{name}\" is registered")))
}

/// Uses the library at a path, or else the one that is installed, or else gets one with pip. Gives its path.
pub async fn set_up_onnx_runtime(home: &Home, library: Option<&Path>) -> Result<PathBuf, Error> {
    let named = library
        .map(std::path::absolute)
        .transpose()
        .map_err(refused)?;
    let find = || {
        Settings::load(home)
            .map(|settings| named.clone().or_else(|| find_onnx_runtime(home, &settings)))
    };
    if find()?.is_none() {
        install_onnx_runtime(home).await?;
    }
    let with_hint = |cause: &str| refused(format!("{cause}. {}", onnx_runtime_hint()));
    let library = find()?.ok_or_else(|| with_hint("pip's package holds no library"))?;
    check_onnx_runtime(&library).map_err(|cause| with_hint(&cause))?;
    if named.is_some() {
        Settings::update(home, |settings| settings.onnxruntime = named)?;
    }
    Ok(library)
}
