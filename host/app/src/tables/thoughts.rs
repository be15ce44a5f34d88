//! Why a bot made each of its moves. Their file only ever grows, so a move costs one line.

use std::path::PathBuf;

use foible::chess::MAX_PLIES;
use foible::library::store::StoreError;
use foible::platform::files;
use serde_json::Value;

pub(super) struct Thoughts {
    path: PathBuf,
    /// Null for a person's move. Those past the last move are kept for a redo.
    by_ply: Vec<Value>,
    /// The file has those before this ply.
    saved: usize,
}

impl Thoughts {
    /// `earlier` are those of a table of format 1, which held them itself.
    pub(super) fn read(path: PathBuf, earlier: Vec<Value>) -> Self {
        let is_moving_out = !earlier.is_empty();
        let mut thoughts = Self {
            by_ply: earlier,
            path,
            saved: 0,
        };
        let lines = files::read(&thoughts.path).unwrap_or_default();
        // A full disk may have cut a line short.
        for (ply, why) in lines
            .split(|&byte| byte == b'\n')
            .filter_map(|line| serde_json::from_slice(line).ok())
        {
            if ply < MAX_PLIES {
                thoughts.set(ply, why);
            }
        }
        thoughts.saved = if is_moving_out {
            0
        } else {
            thoughts.by_ply.len()
        };
        thoughts
    }

    /// Replaces all from this ply on.
    pub(super) fn set(&mut self, ply: usize, why: Value) {
        self.by_ply.resize(ply, Value::Null);
        self.by_ply.push(why);
        self.saved = self.saved.min(ply);
    }

    pub(super) fn up_to(&self, plies: usize) -> &[Value] {
        &self.by_ply[..self.by_ply.len().min(plies)]
    }

    pub(super) fn save(&mut self) -> Result<(), StoreError> {
        let new = self
            .by_ply
            .iter()
            .enumerate()
            .skip(self.saved)
            .filter(|(_, why)| !why.is_null());
        let lines: String = new.map(|(ply, why)| format!("\n[{ply},{why}]")).collect();
        if !lines.is_empty() {
            files::append(&self.path, lines.as_bytes()).map_err(|cause| StoreError::Write {
                path: self.path.clone(),
                cause,
            })?;
        }
        self.saved = self.by_ply.len();
        Ok(())
    }
}
