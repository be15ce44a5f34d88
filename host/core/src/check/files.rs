//! Finds the books, traps and networks that a bot names.

use foible_chess::text::excerpt;

use super::Checker;
use crate::file::{Located, Node, Place};
use crate::split_pack_reference;

/// What it is called, the folder of a pack that it is in, and its extensions.
pub(super) type FileKind = (&'static str, &'static str, &'static [&'static str]);

pub(super) const BOOK: FileKind = ("book", "books", &["bin", "pgn"]);
pub(super) const TRAPS: FileKind = ("PGN", "books", &["pgn"]);
pub(super) const NETWORK: FileKind = ("network", "networks", &["pb.gz"]);

impl Checker<'_> {
    /// A path or `pack/name`. It is rewritten, if need be, so that the merged file works on its own.
    pub(super) fn file(
        &mut self,
        reference: &mut String,
        (what, folder, extensions): FileKind,
        at: &Node,
    ) -> Result<Located, String> {
        let file = match split_pack_reference(reference) {
            Some((pack, None, name)) => {
                let pack = at.origin.pack(self.finder, pack)?;
                let mut paths = extensions
                    .iter()
                    .map(|extension| format!("{folder}/{name}.{extension}"));
                let path = paths.find(|path| pack.file(path).is_some());
                let path = path
                    .ok_or_else(|| format!("the pack {} has no {what} \"{name}\"", pack.label()))?;
                Located::Packed(pack, path)
            }
            _ if has_extension(reference, extensions) => {
                at.origin.resolve(self.finder, reference)?
            }
            _ => {
                let endings = extensions.join(" or .");
                return Err(format!(
                    "no {what} \"{}\"; expected the path of a .{endings} file",
                    excerpt(reference, 80)
                ));
            }
        };
        match (&file, &self.root.origin.place) {
            (Located::Disk(path), Place::Folder(own)) if *path == own.join(&*reference) => {}
            (Located::Disk(path), _) => {
                *reference = self
                    .finder
                    .find_file(path)
                    .as_ref()
                    .unwrap_or(path)
                    .display()
                    .to_string()
            }
            (Located::Packed(pack, path), _) => {
                let name = &pack.manifest.name;
                self.packs
                    .insert(name.clone(), pack.manifest.version.to_string());
                *reference = format!(
                    "{name}/{}",
                    path.split(['/', '.']).nth(1).unwrap_or_default()
                );
            }
        }
        Ok(file)
    }
}

pub(super) fn has_extension(reference: &str, extensions: &[&str]) -> bool {
    let is_packed_pgn = extensions.contains(&"pgn") && foible_chess::pgn::is_pgn_name(reference);
    is_packed_pgn
        || extensions
            .iter()
            .any(|extension| reference.to_lowercase().ends_with(&format!(".{extension}")))
}
