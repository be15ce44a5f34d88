//! Which files a pack may hold.

use crate::contract::{NAME_RULE, is_name, limits};
use crate::pack::PackError;

pub const EXTENSION: &str = "foible";
pub const MANIFEST: &str = "pack.json";
pub const SIGNATURE: &str = "pack.sig";

pub const MAX_ARCHIVE_BYTES: usize = 64 << 20;
pub const MAX_UNPACKED_BYTES: usize = 128 << 20;
pub const MAX_ENTRIES: usize = 1000;
const MIB: usize = 1 << 20;

pub const TOP_FILES: [&str; 4] = [MANIFEST, SIGNATURE, "README.md", "LICENSE"];

/// Each folder, its files' extensions, and their largest size. Pictures exclude SVG, which can hold scripts.
pub const FOLDERS: [(&str, &[&str], usize); 5] = [
    ("bots", &["json"], MIB),
    ("plugins", &["wasm", "rhai"], limits::FILE_BYTES),
    ("networks", &["pb.gz"], foible_maia::MAX_MAIA1_BYTES),
    ("books", &["bin", "pgn"], 32 * MIB),
    ("portraits", &["png", "jpg", "webp"], 2 * MIB),
];

/// The most bytes that a file at this path may have, if a pack may hold it at all.
pub fn allowance(path: &str) -> Result<usize, PackError> {
    if path.starts_with('/')
        || path.contains(['\\', ':'])
        || path.split('/').any(|part| part == "..")
    {
        return Err(PackError::new(format!(
            "the path \"{path}\" leaves the pack"
        )));
    }
    if TOP_FILES.contains(&path) {
        return Ok(MIB);
    }
    let (folder, file) = path.split_once('/').unwrap_or_default();
    let Some((_, extensions, bytes)) = FOLDERS.iter().find(|(known, ..)| *known == folder) else {
        return Err(PackError::new(format!(
            "\"{path}\" has no place in a pack; files go in bots, plugins, networks, books or portraits"
        )));
    };
    let extension = file.split_once('.').unwrap_or_default().1;
    let proper = FOLDERS
        .iter()
        .find(|(_, known, _)| known.contains(&extension));
    if let Some((proper, ..)) = proper.filter(|(proper, ..)| *proper != folder) {
        return Err(PackError::new(format!(
            "\"{path}\" belongs in the folder {proper}"
        )));
    }
    match file.split_once('.') {
        Some((stem, "rhai")) if is_name(stem) && folder == "plugins" => Ok(limits::SCRIPT_BYTES),
        Some((stem, extension)) if is_name(stem) && extensions.contains(&extension) => Ok(*bytes),
        _ => Err(PackError::new(format!(
            "\"{path}\" must be named with {NAME_RULE}, and end in .{}",
            extensions.join(" or .")
        ))),
    }
}

pub fn too_large(what: &str, limit: usize) -> PackError {
    PackError::new(format!(
        "{what} is larger than the limit of {} MiB",
        limit >> 20
    ))
}

pub fn too_many_entries() -> PackError {
    PackError::new(format!(
        "it has more than the limit of {MAX_ENTRIES} entries"
    ))
}

pub fn is_link(path: &str) -> PackError {
    PackError::new(format!(
        "\"{path}\" is a link or a special file; a pack holds only plain files"
    ))
}

/// A portrait is shown in a browser, so it must be the picture that its name says.
pub fn check_content(path: &str, bytes: &[u8]) -> Result<(), PackError> {
    let fits = match path.rsplit('.').next() {
        Some("png") => bytes.starts_with(b"\x89PNG\r\n\x1a\n"),
        Some("jpg") => bytes.starts_with(b"\xff\xd8\xff"),
        Some("webp") => bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WEBP"),
        _ => true,
    };
    if fits {
        Ok(())
    } else {
        Err(PackError::new(format!(
            "\"{path}\" is not a picture of that kind"
        )))
    }
}
