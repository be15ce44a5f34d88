//! The visitor's data folder. A write takes effect at once, and reaches the browser's storage soon
//! after; the page says so if it does not.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use foible_chess::text::read_at_most;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../files")]
extern "C" {
    #[wasm_bindgen(js_name = readFile)]
    fn read_file(path: &str) -> Option<Vec<u8>>;
    /// None removes it.
    #[wasm_bindgen(js_name = writeFile)]
    fn write_file(path: &str, content: Option<Vec<u8>>);
    #[wasm_bindgen(js_name = listFolder)]
    fn list_folder(path: &str) -> Vec<String>;
    /// In milliseconds since 1970.
    #[wasm_bindgen(js_name = writtenAt)]
    fn written_at(path: &str) -> Option<f64>;
}

pub fn read_limited(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    read_at_most(read(path)?.as_slice(), limit)
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    read_file(&path.to_string_lossy()).ok_or(io::ErrorKind::NotFound.into())
}

pub fn list(folder: &Path) -> Vec<PathBuf> {
    let names = list_folder(&folder.to_string_lossy());
    names.into_iter().map(|name| folder.join(name)).collect()
}

pub fn is_file(path: &Path) -> bool {
    modified(path).is_some()
}

pub fn modified(path: &Path) -> Option<Duration> {
    written_at(&path.to_string_lossy()).map(|time| Duration::from_millis(time as u64))
}

pub fn real_path(path: &Path) -> Option<PathBuf> {
    Some(path.to_owned())
}

pub fn append(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace(path, read(path).unwrap_or_default().as_slice().chain(bytes))
}

/// Nothing can come between a read and a write in one tab, and the storage refuses a write that
/// another tab's has overtaken.
pub fn lock(_: &Path) -> io::Result<impl Sized + use<>> {
    Ok(())
}

pub fn replace(path: &Path, mut content: impl Read) -> io::Result<()> {
    let mut bytes = Vec::new();
    content.read_to_end(&mut bytes)?;
    write_file(&path.to_string_lossy(), Some(bytes));
    Ok(())
}

pub fn remove_file(path: impl AsRef<Path>) -> io::Result<()> {
    modified(path.as_ref()).ok_or(io::ErrorKind::NotFound)?;
    write_file(&path.as_ref().to_string_lossy(), None);
    Ok(())
}

pub fn remove_dir_all(folder: PathBuf) -> io::Result<()> {
    let remove = |path: PathBuf| remove_file(&path).or_else(|_| remove_dir_all(path));
    list(&folder).into_iter().try_for_each(remove)
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    replace(to, read(from)?.as_slice())?;
    remove_file(from)
}

/// For work that only reads.
pub fn scratch_folder() -> io::Result<PathBuf> {
    Ok("/scratch".into())
}
