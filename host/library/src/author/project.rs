//! A folder that holds a plugin's source.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use foible_core::pack::MANIFEST;
use include_dir::{Dir, DirEntry, include_dir};

use crate::author::AuthorError;
use crate::is_script;
use crate::store::write_over_link;

static SDK_SOURCE: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../sdk/src");
const SDK_MANIFEST: &str = include_str!("../../../../sdk/Cargo.toml");
const WIT: &str = include_str!("../../../../wit/v1/plugin.wit");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Script,
    Rust,
    Python,
}

#[derive(Debug)]
pub struct Project {
    pub folder: PathBuf,
    pub language: Language,
}

fn files_of<'a>(folder: &'a Dir<'a>) -> Vec<&'a include_dir::File<'a>> {
    let expand = |entry: &'a DirEntry| match entry {
        DirEntry::Dir(inner) => files_of(inner),
        DirEntry::File(file) => vec![file],
    };
    folder.entries().iter().flat_map(expand).collect()
}

fn stamps(folder: &Path, found: &mut Vec<(PathBuf, Option<SystemTime>, u64)>) {
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        let (path, name) = (
            entry.path(),
            entry.file_name().to_string_lossy().into_owned(),
        );
        let Ok(metadata) = entry.metadata() else {
            continue;
        };
        if metadata.is_dir() && !name.starts_with('.') && name != "target" {
            stamps(&path, found);
        } else if [".rs", ".py", ".rhai", ".toml", ".json"]
            .iter()
            .any(|extension| name.ends_with(extension))
        {
            found.push((path, metadata.modified().ok(), metadata.len()));
        }
    }
}

/// A source file in a pack's folder that was saved after any component there was built.
pub fn unbuilt_source(pack_folder: &Path) -> Option<PathBuf> {
    let components = std::fs::read_dir(pack_folder.join("plugins"))
        .ok()?
        .flatten();
    let built = components
        .filter(|entry| !is_script(entry.path()))
        .filter_map(|entry| entry.metadata().ok()?.modified().ok())
        .max()?;
    let mut found = Vec::new();
    stamps(pack_folder, &mut found);
    let is_code = |path: &Path| {
        path.extension()
            .is_some_and(|extension| extension == "rs" || extension == "py")
    };
    found
        .into_iter()
        .find(|(path, saved, _)| is_code(path) && *saved > Some(built))
        .map(|(path, ..)| path)
}

/// Those in its `plugins` folder, sorted.
pub(super) fn scripts_in(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder.join("plugins"))
        .into_iter()
        .flatten()
        .flatten();
    let mut scripts: Vec<PathBuf> = entries
        .map(|entry| entry.path())
        .filter(|path| is_script(path))
        .collect();
    scripts.sort();
    scripts
}

impl Project {
    /// Fails when the folder holds no crate, no Python plugin and no script.
    pub fn open(folder: &Path) -> Result<Self, AuthorError> {
        let kinds = [("Cargo.toml", Language::Rust), ("app.py", Language::Python)];
        let language = kinds
            .into_iter()
            .find(|(marker, _)| folder.join(marker).is_file())
            .map(|(_, language)| language)
            .or_else(|| scripts_in(folder).first().map(|_| Language::Script));
        let language = language.ok_or_else(|| AuthorError::NoProject(folder.to_owned()))?;
        // Collecting drops a trailing ".", which would hide the folder's name.
        let absolute: PathBuf = std::path::absolute(folder)?.components().collect();
        Ok(Self {
            folder: if absolute.file_name().is_some() {
                absolute
            } else {
                folder.canonicalize()?
            },
            language,
        })
    }

    pub fn name(&self) -> String {
        self.folder
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    }

    /// Where its `bots` and `plugins` folders are: in the pack that it was made in, or in itself.
    pub fn pack_folder(&self) -> &Path {
        self.folder
            .parent()
            .filter(|_| self.language != Language::Script)
            .filter(|parent| parent.join(MANIFEST).exists() && !self.folder.join(MANIFEST).exists())
            .unwrap_or(&self.folder)
    }

    /// A value that changes whenever a source file or a bot does.
    pub fn fingerprint(&self) -> impl PartialEq + use<> {
        let mut found = Vec::new();
        stamps(self.pack_folder(), &mut found);
        found.sort();
        found
    }

    /// Puts this program's SDK or contract in `.foible`. Unchanged files are left alone, so that
    /// cargo does not rebuild them.
    pub(crate) fn supply(&self) -> Result<(), AuthorError> {
        let mut files: Vec<(PathBuf, &[u8])> = match self.language {
            Language::Script => Vec::new(),
            Language::Python => vec![("wit/plugin.wit".into(), WIT.as_bytes())],
            Language::Rust => {
                vec![
                    ("sdk/plugin.wit".into(), WIT.as_bytes()),
                    ("sdk/Cargo.toml".into(), SDK_MANIFEST.as_bytes()),
                ]
            }
        };
        if self.language == Language::Rust {
            files.extend(
                files_of(&SDK_SOURCE)
                    .into_iter()
                    .map(|file| (Path::new("sdk/src").join(file.path()), file.contents())),
            );
        }
        for (path, content) in files {
            let path = self.folder.join(".foible").join(path);
            if std::fs::read(&path).ok().as_deref() != Some(content) {
                write_over_link(&path, content)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    /// A link would not survive a checkout on Windows.
    #[test]
    fn the_sdk_has_an_exact_copy_of_the_contract() {
        assert_eq!(include_str!("../../../../sdk/plugin.wit"), super::WIT);
    }
}
