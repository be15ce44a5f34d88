//! The `voice` section. The comments here become the descriptions in the JSON Schema.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Condition, Setting};

/// What the bot says.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Voice")]
pub struct VoiceFile {
    /// The plugin that speaks. The default is "lines", which picks from the lines here.
    #[serde(rename = "use", skip_serializing_if = "Option::is_none")]
    pub plugin: Option<String>,
    /// The plugin's parameters.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub with: IndexMap<String, Setting>,
    /// For each event, a list of lines of up to 140 characters. {move} stands for the last move.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub lines: IndexMap<String, Vec<Saying>>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(
    untagged,
    expecting = r#"expected a line in quotation marks, or one such as {{"say": "Ha!", "when": {{"advantage": "winning"}}}}"#
)]
pub enum Saying {
    Plain(String),
    Gated(GatedLine),
}

/// A line that is said only in some states of the game.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GatedLine {
    pub say: String,
    /// As for a step.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub when: IndexMap<String, Condition>,
}
