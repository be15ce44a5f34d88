//! An engine that the user has registered.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

/// How to start a UCI engine.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct EngineEntry {
    pub program: PathBuf,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub args: Vec<String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub options: BTreeMap<String, String>,
}

impl EngineEntry {
    /// Where to start it. Engines look for their data beside them, because that is where GUIs start them.
    pub fn folder(&self) -> Option<&Path> {
        self.program
            .parent()
            .filter(|folder| folder.is_absolute() && folder.is_dir())
    }
}
