//! Folders of JSON files in which only the latest matter.

use std::path::{Path, PathBuf};

use foible_platform::files;

/// By their last change.
pub fn newest_first(folder: &Path) -> Vec<PathBuf> {
    let is_json = |path: &PathBuf| {
        path.extension()
            .is_some_and(|extension| extension == "json")
    };
    let paths = files::list(folder).into_iter().filter(is_json);
    let dated = paths.filter_map(|path| Some((files::modified(&path)?, path)));
    let mut dated: Vec<_> = dated.collect();
    dated.sort();
    dated.into_iter().rev().map(|(_, path)| path).collect()
}

pub fn keep_newest(folder: &Path, count: usize) {
    for path in newest_first(folder).into_iter().skip(count) {
        // One that cannot be removed only takes up room.
        let _ = files::remove_file(path);
    }
}
