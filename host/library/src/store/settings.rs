//! What the user has registered with `foible setup`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use foible_engines::EngineEntry;
use serde::{Deserialize, Serialize};

use crate::store::{Home, StoreError, lock, read_versioned, write_json};

const FORMAT: u64 = 1;

/// The only place where programs are named: bot files refer to these by name.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Settings {
    format: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stockfish: Option<PathBuf>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub onnxruntime: Option<PathBuf>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub engines: BTreeMap<String, EngineEntry>,
    /// Where packs are looked for by name, in this order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub indexes: Vec<String>,
    /// Keys of later releases, kept when this one rewrites the file.
    #[serde(flatten)]
    others: serde_json::Map<String, serde_json::Value>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: FORMAT,
            stockfish: None,
            onnxruntime: None,
            engines: BTreeMap::new(),
            indexes: Vec::new(),
            others: Default::default(),
        }
    }
}

impl Settings {
    /// Fails when the file exists but cannot be read, is damaged, or has a later format.
    pub fn load(home: &Home) -> Result<Self, StoreError> {
        Ok(read_versioned(&home.settings(), FORMAT)?.unwrap_or_default())
    }

    /// Changes the stored settings, taking turns with other processes.
    /// Fails as [`load`](Self::load), and when the file cannot be written. It then stays as it was.
    pub fn update<T>(home: &Home, change: impl FnOnce(&mut Self) -> T) -> Result<T, StoreError> {
        let path = home.settings();
        let _held = lock(&path)?;
        let mut settings = Self::load(home)?;
        let result = change(&mut settings);
        write_json(&path, &settings)?;
        Ok(result)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn home_with(content: &str) -> (tempfile::TempDir, Home) {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        fs::write(home.settings(), content).unwrap();
        (folder, home)
    }

    #[test]
    fn simultaneous_updates_all_land_and_unknown_keys_survive() {
        let (_folder, home) = home_with(r#"{"format": 1, "later": [1]}"#);
        std::thread::scope(|scope| {
            for n in 0..8 {
                let home = &home;
                scope.spawn(move || {
                    Settings::update(home, |settings| {
                        settings
                            .engines
                            .insert(format!("e{n}"), EngineEntry::default())
                    })
                });
            }
        });
        let settings = Settings::load(&home).unwrap();
        assert_eq!(settings.engines.len(), 8);
        assert_eq!(settings.others["later"][0], 1);
    }

    #[test]
    fn a_damaged_or_newer_file_is_named_and_left_alone() {
        for (content, cause) in [
            ("{\"format\": 1,", "is damaged"),
            ("{\"format\": 2}", "newer Foible"),
        ] {
            let (_folder, home) = home_with(content);
            let message = Settings::update(&home, |_| ()).unwrap_err().to_string();
            assert!(
                message.contains("settings.json") && message.contains(cause),
                "{message}"
            );
            assert_eq!(fs::read_to_string(home.settings()).unwrap(), content);
        }
    }
}
