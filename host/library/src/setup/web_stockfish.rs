//! Gets the build of Stockfish that a static site runs.

use super::official::{self, DownloadProgress, FileSource};
use crate::setup::SetupError;
use crate::store::Home;

/// Where the makers of Stockfish.js publish it.
pub const WEB_STOCKFISH_RELEASE: &str =
    "https://github.com/nmrugg/stockfish.js/releases/download/v19.0.0";

/// Its script and its module, from the cache if they are there.
/// Fails when either cannot be had or has the wrong checksum.
pub async fn web_stockfish(
    home: &Home,
    source: &FileSource,
    report: impl Fn(DownloadProgress),
) -> Result<[Vec<u8>; 2], SetupError> {
    let files = ["js", "wasm"].map(|kind| format!("stockfish-19-lite-single.{kind}"));
    official::install(&home.site_cache(), &files, source, report).await?;
    let [script, module] =
        files.map(|file| official::read(&home.site_cache().join(file), usize::MAX >> 1));
    Ok([script?, module?])
}
