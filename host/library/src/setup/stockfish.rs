//! Gets Stockfish from its makers' release.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use flate2::read::GzDecoder;

use super::official::{DownloadProgress, FileSource, PublishedFile};
use crate::setup::SetupError;
use crate::store::{Home, StoreError, write_atomically};

pub const STOCKFISH_RELEASE: &str =
    "https://github.com/official-stockfish/Stockfish/releases/download/sf_19";

/// For this system, if the release has one. Each picks the code that suits the processor as it starts.
pub fn stockfish_archive() -> Option<PublishedFile<'static>> {
    Some(PublishedFile::listed(match (OS, ARCH) {
        ("linux", "x86_64") => "stockfish-linux-x86-64-universal.tar.gz",
        ("linux", "aarch64") => "stockfish-linux-arm64-universal.tar.gz",
        ("macos", _) => "stockfish-macos-universal.tar.gz",
        ("windows", "x86_64") => "stockfish-windows-x86-64-universal.zip",
        ("windows", "aarch64") => "stockfish-windows-arm64-universal.zip",
        _ => return None,
    }))
}

/// The program has its archive's name.
fn program_in(name: &str, archive: &[u8]) -> io::Result<Vec<u8>> {
    let stem = name.trim_end_matches(".zip").trim_end_matches(".tar.gz");
    let is_program = |path: &Path| path.file_stem().is_some_and(|found| found == stem);
    let mut program = Vec::new();
    if name.ends_with(".zip") {
        let mut zip = zip::ZipArchive::new(Cursor::new(archive))?;
        for index in 0..zip.len() {
            let mut entry = zip.by_index(index)?;
            if entry.enclosed_name().is_some_and(|path| is_program(&path)) {
                return entry.read_to_end(&mut program).map(|_| program);
            }
        }
    } else {
        for entry in tar::Archive::new(GzDecoder::new(archive)).entries()? {
            let mut entry = entry?;
            if is_program(&entry.path()?) {
                return entry.read_to_end(&mut program).map(|_| program);
            }
        }
    }
    Err(io::Error::other(format!("it holds no {stem}")))
}

/// Puts the archive's program into the data folder, and gives its path.
/// Fails when the archive cannot be had or has the wrong checksum. Nothing is then changed.
pub async fn install_stockfish(
    home: &Home,
    archive: PublishedFile<'_>,
    source: &FileSource,
    report: impl Fn(DownloadProgress),
) -> Result<PathBuf, SetupError> {
    let bytes = archive.get(source, report).await?;
    let program = program_in(archive.name, &bytes).map_err(|cause| SetupError::Read {
        path: archive.name.into(),
        cause,
    })?;
    let path = home.stockfish().join(format!("stockfish{EXE_SUFFIX}"));
    write_atomically(&path, &program)?;
    make_runnable(&path).map_err(StoreError::writing(&path))?;
    Ok(path)
}

#[cfg(unix)]
fn make_runnable(path: &Path) -> io::Result<()> {
    std::fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755))
}

/// On Windows its name does that.
#[cfg(not(unix))]
fn make_runnable(_: &Path) -> io::Result<()> {
    Ok(())
}
