//! Finds Stockfish, ONNX Runtime and the networks: the environment first, then the settings, then
//! the usual places.

use std::env::consts::{DLL_EXTENSION, DLL_PREFIX};
use std::path::{Path, PathBuf};

use foible_engines::maia::Maia;
use foible_engines::uci::Pool;
use foible_engines::{EngineEntry, Engines, StockfishMissing};

use crate::store::{Home, Settings, env_path};

/// Package managers use these folders, but programs started by a GUI often lack them on PATH.
#[cfg(unix)]
const PROGRAM_FOLDERS: &[&str] = &[
    "/usr/games",
    "/usr/local/games",
    "/opt/homebrew/bin",
    "/usr/local/bin",
    "/opt/local/bin",
];

#[cfg(unix)]
const LIBRARY_FOLDERS: &[&str] = &[
    "/usr/local/lib",
    "/opt/homebrew/lib",
    "/usr/lib/x86_64-linux-gnu",
    "/usr/lib/aarch64-linux-gnu",
    "/usr/lib64",
    "/usr/lib",
];

// Elsewhere, any user could create those folders and plant a program in them.
#[cfg(not(unix))]
const PROGRAM_FOLDERS: &[&str] = &[];
#[cfg(not(unix))]
const LIBRARY_FOLDERS: &[&str] = &[];

/// Every engine that this machine offers.
pub fn find_engines(home: &Home, settings: &Settings) -> Engines {
    let registered = settings
        .engines
        .iter()
        .map(|(name, entry)| (name.clone(), Pool::new(entry.clone())));
    Engines {
        stockfish: find_stockfish(settings)
            .map(|program| Pool::stockfish_with_cache(program, home.engine_cache())),
        registered: registered.collect(),
        maia: Maia::new(maia_folder(home), find_onnx_runtime(home, settings)),
    }
}

/// Fails when there is none, or when the one that the user named does not exist.
pub fn find_stockfish(settings: &Settings) -> Result<PathBuf, StockfishMissing> {
    let named = [
        ("FOIBLE_STOCKFISH", env_path("FOIBLE_STOCKFISH")),
        ("settings.json", settings.stockfish.clone()),
    ];
    if let Some((named_by, path)) = named.into_iter().find_map(|(by, path)| Some((by, path?))) {
        return which::which(&path).map_err(|_| StockfishMissing::AtPath { named_by, path });
    }
    let usual = PROGRAM_FOLDERS
        .iter()
        .map(|folder| Path::new(folder).join("stockfish"));
    // Official downloads keep names like stockfish-windows-x86-64-avx2.exe.
    let downloaded = std::iter::once_with(|| {
        let path = std::env::var_os("PATH").unwrap_or_default();
        std::env::split_paths(&path)
            .flat_map(|folder| files_starting(&folder, "stockfish-"))
            .collect::<Vec<_>>()
    });
    std::iter::once(PathBuf::from("stockfish"))
        .chain(usual)
        .chain(downloaded.flatten())
        .find_map(|path| which::which(path).ok())
        .ok_or(StockfishMissing::Anywhere)
}

#[derive(Debug, thiserror::Error)]
pub enum EngineMissing {
    #[error("\"{0}\" is neither a registered engine nor a program")]
    Unknown(String),
    #[error(transparent)]
    Stockfish(#[from] StockfishMissing),
}

/// An engine that the user names on the command line: a registered one, Stockfish, or any program.
/// Fails when it is none of them.
pub fn find_engine(settings: &Settings, name: &str) -> Result<EngineEntry, EngineMissing> {
    let on_path = || std::path::absolute(which::which(name).ok()?).ok();
    let program = match settings.engines.get(name) {
        Some(registered) => return Ok(registered.clone()),
        None if name == "stockfish" => find_stockfish(settings)?,
        None => on_path().ok_or_else(|| EngineMissing::Unknown(name.to_owned()))?,
    };
    Ok(EngineEntry {
        program,
        ..EngineEntry::default()
    })
}

/// The ONNX Runtime library to try, if there is one.
pub fn find_onnx_runtime(home: &Home, settings: &Settings) -> Option<PathBuf> {
    let installed = home.onnx_runtime().join("onnxruntime").join("capi");
    let folders = std::iter::once(installed).chain(LIBRARY_FOLDERS.iter().map(PathBuf::from));
    let mut found =
        folders.flat_map(|folder| files_starting(&folder, &format!("{DLL_PREFIX}onnxruntime.")));
    let is_library = |path: &PathBuf| {
        path.file_name().is_some_and(|name| {
            name.to_string_lossy()
                .split('.')
                .any(|part| part == DLL_EXTENSION)
        })
    };
    env_path("ORT_DYLIB_PATH")
        .or_else(|| settings.onnxruntime.clone())
        .or_else(|| found.find(is_library))
}

pub fn maia_folder(home: &Home) -> PathBuf {
    env_path("FOIBLE_MAIA_DIR").unwrap_or_else(|| home.maia())
}

fn files_starting(folder: &Path, prefix: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let matching = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(prefix));
    let mut paths: Vec<PathBuf> = matching.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}
