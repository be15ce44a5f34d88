//! The folder that an author keeps a pack in. Whatever else it holds, such as source code, is left out.

use std::fs;
use std::path::Path;

use foible_core::pack::layout::{FOLDERS, MAX_ENTRIES, MAX_UNPACKED_BYTES, TOP_FILES};
use foible_core::pack::{
    AuthorKey, Files, MANIFEST, MAX_ARCHIVE_BYTES, Manifest, Pack, PackError, Version, layout,
};

use crate::store::{read_limited, write_atomically};

const WORKFLOW: &str = ".github/workflows/site.yml";

/// Reads an archive, or builds a folder. An error names the path.
pub fn open_pack(path: &Path) -> Result<Pack, PackError> {
    let pack = match path.is_dir() {
        true => build_pack(path, None),
        false => read_limited(path, MAX_ARCHIVE_BYTES)
            .map_err(PackError::new)
            .and_then(Pack::from_archive),
    };
    pack.map_err(|error| error.within(path.display()))
}

pub fn build_pack(folder: &Path, key: Option<&AuthorKey>) -> Result<Pack, PackError> {
    Pack::from_files(read(folder)?, key)
}

fn read(root: &Path) -> Result<Files, PackError> {
    let kind =
        |path: &str| fs::symlink_metadata(root.join(path)).map(|metadata| metadata.file_type());
    if kind(MANIFEST).is_err() {
        return Err(PackError::new(format!(
            "there is no {MANIFEST} here; `foible pack new` makes one"
        )));
    }
    let mut paths: Vec<String> = TOP_FILES
        .into_iter()
        .filter(|path| kind(path).is_ok())
        .map(str::to_owned)
        .collect();
    for (folder, ..) in FOLDERS
        .into_iter()
        .filter(|(folder, ..)| kind(folder).is_ok())
    {
        if !kind(folder).is_ok_and(|kind| kind.is_dir()) {
            return Err(layout::is_link(folder));
        }
        let entries = fs::read_dir(root.join(folder))
            .map_err(|cause| PackError::new(cause).within(folder))?;
        let names = entries
            .flatten()
            .map(|entry| entry.file_name().to_string_lossy().into_owned());
        paths.extend(
            names
                .filter(|name| !name.starts_with('.'))
                .take(MAX_ENTRIES)
                .map(|name| format!("{folder}/{name}")),
        );
    }
    if paths.len() > MAX_ENTRIES {
        return Err(layout::too_many_entries());
    }
    let (mut files, mut total) = (Files::new(), 0);
    for path in paths {
        let allowance = layout::allowance(&path)?;
        if !kind(&path).is_ok_and(|kind| kind.is_file()) {
            return Err(layout::is_link(&path));
        }
        let content = read_limited(&root.join(&path), allowance)
            .map_err(|cause| PackError::new(cause).within(&path))?;
        total += content.len();
        if total > MAX_UNPACKED_BYTES {
            return Err(layout::too_large("its content", MAX_UNPACKED_BYTES));
        }
        files.insert(path, content);
    }
    Ok(files)
}

/// Makes a folder, new or not, into a pack by giving it a manifest, and a workflow that publishes its site.
/// Fails when it has one already, the name will not do, or the folder cannot be written.
pub fn create_folder(
    root: &Path,
    name: &str,
    authors: Vec<String>,
    license: &str,
) -> Result<(), PackError> {
    let path = root.join(MANIFEST);
    if path.exists() {
        return Err(PackError::new(format!("{} exists already", path.display())));
    }
    let (name, license, version) = (name.to_owned(), license.to_owned(), Version::new(0, 1, 0));
    let manifest = Manifest {
        format: foible_core::pack::FORMAT,
        name,
        version,
        description: String::new(),
        authors,
        license,
        interface: None,
        files: None,
    };
    write_atomically(&path, &foible_core::pack::write_json(&manifest.checked()?))?;
    let workflow = root.join(WORKFLOW);
    if workflow.symlink_metadata().is_err() {
        write_atomically(&workflow, include_bytes!("../../templates/site.yml"))?;
    }
    fs::create_dir_all(root.join("bots"))
        .map_err(|cause| PackError::new(cause).within(root.display()))
}
