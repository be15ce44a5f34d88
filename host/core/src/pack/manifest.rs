//! `pack.json`

use std::collections::BTreeMap;

use foible_chess::text::printable;
use semver::Version;
use serde::{Deserialize, Serialize};

use crate::contract::{INTERFACE_VERSION, NAME_RULE, is_name};
use crate::pack::{MANIFEST, PackError};

/// Names under which a pack could pass for part of Foible.
const RESERVED: [&str; 4] = ["foible", "builtin", "built-in", "standard"];

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    pub format: u64,
    pub name: String,
    pub version: Version,
    #[serde(default)]
    pub description: String,
    pub authors: Vec<String>,
    #[serde(alias = "licence")]
    pub license: String,
    /// The version of the plugin contract. Building fills in this and `files`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub interface: Option<Version>,
    /// The SHA-256 of every other file but the signature, by path.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub files: Option<BTreeMap<String, String>>,
}

pub fn known_interface() -> Version {
    INTERFACE_VERSION
        .parse()
        .expect("the constant is a version")
}

impl Manifest {
    pub fn parse(bytes: &[u8]) -> Result<Self, PackError> {
        crate::pack::read_json::<Self>(bytes)
            .and_then(Self::checked)
            .map_err(|error| error.within(MANIFEST))
    }

    pub fn checked(self) -> Result<Self, PackError> {
        let is_unfit = |text: &String| text.chars().count() > 500 || printable(text) != *text;
        let problem = if !is_name(&self.name) {
            format!("the name \"{}\" must be {}", self.name, NAME_RULE)
        } else if RESERVED.contains(&self.name.as_str()) {
            format!(
                "the name \"{}\" is reserved for what is built in",
                self.name
            )
        } else if !self.version.build.is_empty() || self.version.to_string().len() > 64 {
            "the version must be at most 64 characters, with no + part".to_owned()
        } else if self
            .authors
            .iter()
            .chain([&self.description, &self.license])
            .any(is_unfit)
        {
            "the description, authors and license must each be one line of at most 500 characters, without control codes".to_owned()
        } else if self.authors.len() > 100 || self.license.trim().is_empty() {
            "it needs a license, and at most 100 authors".to_owned()
        } else if let Some(newer) = self
            .interface
            .as_ref()
            .filter(|&interface| *interface > known_interface())
        {
            format!(
                "it was built for version {newer} of the plugin interface, and this Foible knows {INTERFACE_VERSION}"
            )
        } else {
            return Ok(self);
        };
        Err(PackError::new(problem))
    }
}
