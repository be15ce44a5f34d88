//! The shape of a bot file. The comments here become the descriptions in its JSON Schema.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Condition, Draws, GameTerms, Mood, OpeningsFile, Premoves, Setting, VoiceFile, Within,
};

/// The newest format that this release reads.
pub const FORMAT: u32 = 1;

pub(crate) const DEFAULT_STRENGTH: f64 = 3.0;

/// A chess opponent: a source of candidate moves, and a pipeline of plugins that reshape them.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Foible bot")]
pub struct BotFile {
    /// Where an editor finds this schema. Foible ignores it.
    #[serde(rename = "$schema", skip_serializing)]
    pub schema: Option<String>,
    /// The version of the file format.
    #[serde(serialize_with = "whole")]
    pub format: f64,
    /// The name that players see, of up to 100 characters.
    pub name: String,
    /// One line of up to 500 characters on the bot's character.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// Who the bot is, in up to 300 characters. It is shown with its portrait.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub biography: Option<String>,
    /// The heading that it is listed under, of up to 100 characters.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub family: Option<String>,
    /// Who made the bot, in up to 100 characters.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub author: Option<String>,
    /// A bot to start from: a name, or a path from this file's folder.
    #[serde(skip_serializing)]
    pub extends: Option<String>,
    /// The exact version of each pack that this file names, such as {"cavalry": "1.0.0"}.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub requires: IndexMap<String, String>,
    /// Strength in Elo, in an untimed game at neutral mood.
    pub rating: Setting,
    /// Elo added to what the source is asked for, so that the bot plays at its rating. A curve may follow only "rating". `foible rate --fix` sets it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offset: Option<Setting>,
    /// The label of a bot whose strength is not meant to follow "rating". `foible rate --label` sets it. It is not inherited.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub measured: Option<Within<200, 3600>>,
    /// Where candidate moves come from. The default is Maia.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<SourceFile>,
    /// The most centipawns that style may give up; it also scales how hard style pushes. The default is 100.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub budget: Option<Setting>,
    /// No move that loses more centipawns than this is played. The source plays weaker to pay for it. By default there is no floor.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub floor: Option<Setting>,
    /// Caps on the engine's searches.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub search: Option<SearchCaps>,
    /// Signal plugins, run in order before the pipeline.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub signals: Vec<StepFile>,
    /// Stages, attractors and metrics, run in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pipeline: Vec<StepFile>,
    /// Source plugins that may take a move over. The first that does so plays it, with no floor and no pipeline.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub overrides: Vec<StepFile>,
    /// Scripts inside this file, by a name such as "edgy.rhai". A step that uses the name gets this one, and no file.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub scripts: IndexMap<String, ScriptText>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub voice: Option<VoiceFile>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub openings: Option<OpeningsFile>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub premoves: Option<Premoves>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub draws: Option<Draws>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mood: Option<Mood>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<GameTerms>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(
    untagged,
    expecting = "expected a script in quotation marks, or a list of its lines"
)]
pub enum ScriptText {
    Whole(String),
    Lines(Vec<String>),
}

impl ScriptText {
    pub fn text(&self) -> String {
        match self {
            Self::Whole(text) => text.clone(),
            Self::Lines(lines) => lines.join("\n"),
        }
    }
}

fn whole<S: serde::Serializer>(number: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    Setting::Number(*number).serialize(serializer)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum SourceKind {
    /// A model of people's moves, built on the Maia networks.
    Maia,
    /// Stockfish's own lines, sampled.
    Stockfish,
    /// An engine that the user has registered with `foible setup engine`.
    Uci,
    /// A source plugin. Where it declines, Maia has the move.
    Plugin,
    /// One of several sources, drawn anew for each move.
    Hybrid,
    /// Only in a trace.
    #[serde(skip_deserializing)]
    #[schemars(skip)]
    Book,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum MaiaModel {
    #[default]
    #[serde(rename = "maia-1")]
    Maia1,
    #[serde(rename = "maia-3")]
    Maia3,
}

/// A source of candidate moves, or one slot of a hybrid.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Source")]
pub struct SourceFile {
    #[serde(rename = "use")]
    pub kind: SourceKind,
    /// False gives Maia's raw policy, or an engine's own best move. The default is true.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub calibrate: Option<bool>,
    /// For maia: true plays what people of the rating do on the same clock, which comes out weaker than they are. The default is false.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub imitate: Option<bool>,
    /// For maia: which network. The default is maia-1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<MaiaModel>,
    /// For maia: a network of Maia-1's shape, in place of Maia's own. The path of a .pb.gz file, or "pack/name".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub network: Option<String>,
    /// For plugin: which one, named as in a step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plugin: Option<String>,
    /// For plugin: its parameters.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub with: IndexMap<String, Setting>,
    /// For stockfish: its own Skill Level, in place of the rating. Games are then not repeatable.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skill: Option<Setting>,
    /// For uci: the engine's registered name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub engine: Option<String>,
    /// For hybrid: the sources to draw from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slots: Option<Vec<SourceFile>>,
    /// For a slot: its share of the moves, relative to the other slots. The default is 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<Setting>,
    /// For a slot: its own rating, which moves with the bot's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating: Option<Setting>,
}

/// Caps on the engine's searches.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(rename = "Search")]
pub struct SearchCaps {
    /// No search goes deeper, in plies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<Setting>,
    /// No search visits more positions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nodes: Option<Setting>,
    /// Seconds for all of a move's searches together. A move that reaches it is not repeatable.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<Setting>,
    /// The depth at which every move is evaluated for the budget, the floor and plugins. By default, it depends on the source.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub eval_depth: Option<Setting>,
}

/// One use of a plugin.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Step")]
pub struct StepFile {
    /// A plugin's name, "pack/name", a script such as "my.rhai", or a component: "my.wasm", or "my.wasm#name" if it holds several.
    #[serde(rename = "use")]
    pub plugin: String,
    /// What the trace and extending bots call this step. The default is the plugin's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// How hard the step pushes, from -5 to 5. The default is 3, and null is 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub strength: Option<Setting>,
    /// The plugin's parameters.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub with: IndexMap<String, Setting>,
    /// The step runs only when all of these hold.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub when: IndexMap<String, Condition>,
    /// Keeps the step in the file without running it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub bypass: bool,
    /// Puts this step in front of the one with that id.
    #[serde(skip_serializing)]
    pub before: Option<String>,
    /// Removes the inherited step with this id.
    #[serde(skip_serializing)]
    pub remove: Option<bool>,
}
