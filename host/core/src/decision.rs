//! A chosen move, with the trace of how it came about.

use std::fmt;
use std::time::Duration;

use foible_chess::Score;
use indexmap::{IndexMap, IndexSet};
use serde::Serialize;
use serde_json::{Map, Value};
use shakmaty::{Chess, Move};

use crate::contract::{Fault, wit};
use crate::file::SourceKind;
use crate::{Bait, Plugin, Seed, Step};

#[derive(Clone)]
pub struct Decision {
    pub position: Chess,
    pub seed: Seed,
    /// The index of the move to play.
    pub chosen: usize,
    /// In the order of their UCI spelling, as is every per-candidate list in the trace.
    pub candidates: Vec<Candidate>,
    pub source: SourceTrace,
    pub floor: Option<FloorTrace>,
    pub exemption: Option<Exemption>,
    /// What the move hopes for.
    pub bait: Option<Bait>,
    /// The errors that its lessons kept it from.
    pub avoided: Vec<Avoided>,
    /// One for each of the bot's steps.
    pub steps: Vec<StepTrace>,
    /// Those that had a value. Signals that cost a search appear only if something read them.
    pub signals: IndexMap<String, f64>,
    pub notices: Notices,
    /// How the bot rates the position: the engine's score of its move, or else Maia's guess.
    pub outlook: Option<Score>,
    /// The engine's continuation after the move, and the depth that it comes from.
    pub continuation: Vec<Move>,
    pub depth: u32,
    /// How long the move should take, computing included, if a step said.
    pub think_time: Option<Duration>,
    /// How long was spent in searches and inferences.
    pub engine_time: Duration,
}

/// Why the floor did not apply to a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exemption {
    Book,
    Premove,
    /// The step at this index took the move over.
    Override(usize),
}

#[derive(Clone, Debug)]
pub struct Candidate {
    pub mv: Move,
    pub prior: f64,
    pub probability: f64,
    pub eval: Option<Score>,
    /// Centipawns below the source's most likely move.
    pub loss: Option<f64>,
    pub past_floor: bool,
    /// The line that gave its `eval`.
    pub continuation: Vec<Move>,
}

#[derive(Clone, Debug)]
pub struct Avoided {
    pub lesson: u64,
    pub error: Move,
    /// The move that got the error's probability. Without one, all the others shared it.
    pub correction: Option<Move>,
    pub probability: f64,
}

/// What really gave the priors: after a hybrid's draw, and after any fallback.
#[derive(Clone, Debug, Serialize, schemars::JsonSchema)]
pub struct SourceTrace {
    #[serde(rename = "use")]
    #[schemars(with = "String")]
    pub kind: SourceKind,
    /// The network, the engine or the book.
    pub name: String,
    pub rating: f64,
}

#[derive(Clone, Debug, Serialize)]
pub struct FloorTrace {
    pub limit: f64,
    /// How much less than its rating the source was asked for, since a floor adds strength.
    pub price: f64,
    /// The distribution that the pipeline started from.
    pub probabilities: Vec<f64>,
    /// Whether nothing passed at the end, so that the source's most likely move was played.
    pub overruled: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    Ran,
    /// The condition under this key of `when` did not hold.
    Gated(String),
    /// It was bypassed, its strength or the budget was 0, the move was exempt, or no time was left.
    Idle,
    Failed(Fault),
}

#[derive(Clone)]
pub struct StepTrace {
    pub id: String,
    pub plugin: Plugin,
    pub status: Status,
    pub strength: Option<f64>,
    /// After modulation, in the order of the plugin's parameters.
    pub params: Vec<wit::Value>,
    /// A stage's weights, or an attractor's or metric's scores.
    pub values: Vec<f64>,
    /// The distribution after a step of the pipeline, or after an override that took the move.
    pub probabilities: Vec<f64>,
    pub facts: IndexMap<String, Vec<Option<f64>>>,
    pub signals: IndexMap<String, f64>,
    pub note: Option<String>,
    pub logs: Vec<String>,
    pub fuel: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum NoticeKind {
    /// Another source stood in for the bot's own, so its rating does not hold.
    Fallback,
    /// The clock ended or prevented a search, so the move may not be repeatable.
    CutShort,
    /// Stockfish is missing, kept failing, or had too few nodes.
    NoEvaluation,
    /// Stockfish's own Skill Level chose the move.
    NotRepeatable,
    /// Part of the bot can never act.
    NoEffect,
    /// A book is damaged, or the explorer did not answer.
    Book,
    /// The bot is Blundermind's, and not all of it carries over exactly.
    Import,
    /// Maia has no answer for a castling move, so a fixed share stands in.
    Chess960,
    /// Its floor makes it stronger than its rating, whatever the source does.
    Label,
    /// What the bot has learnt cannot be read.
    Lessons,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Notice {
    pub kind: NoticeKind,
    pub message: String,
}

/// Each notice once, in the order in which they arose.
pub type Notices = IndexSet<Notice>;

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl Decision {
    pub fn mv(&self) -> Move {
        self.candidates[self.chosen].mv
    }

    /// "book", "premove", or the id of the override that took the move.
    pub fn exemption_name(&self) -> Option<&str> {
        Some(match self.exemption? {
            Exemption::Book => "book",
            Exemption::Premove => "premove",
            Exemption::Override(index) => &self.steps[index].id,
        })
    }

    /// One message for each plugin that failed and was skipped.
    pub fn faults(&self) -> impl Iterator<Item = String> {
        self.steps.iter().filter_map(StepTrace::fault)
    }

    /// Its notices, and then its plugins' faults.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        self.notices
            .iter()
            .map(ToString::to_string)
            .chain(self.faults())
    }
}

impl StepTrace {
    pub(crate) fn idle(step: &Step) -> Self {
        Self {
            id: step.id.clone(),
            plugin: step.plugin.clone(),
            status: Status::Idle,
            strength: None,
            params: Vec::new(),
            values: Vec::new(),
            probabilities: Vec::new(),
            facts: IndexMap::new(),
            signals: IndexMap::new(),
            note: None,
            logs: Vec::new(),
            fuel: 0,
        }
    }
    pub fn fault(&self) -> Option<String> {
        let Status::Failed(fault) = &self.status else {
            return None;
        };
        let name = self.plugin.name();
        let step = if self.id == name {
            String::new()
        } else {
            format!(" (step \"{}\")", self.id)
        };
        Some(format!(
            "the plugin \"{name}\"{step} was skipped because it {fault}"
        ))
    }

    /// The parameters by name, as they were on this turn.
    pub fn params(&self) -> Map<String, Value> {
        let value = |value: &wit::Value| match value {
            wit::Value::Number(number) => Value::from(*number),
            wit::Value::Integer(integer) => Value::from(*integer),
            wit::Value::Flag(flag) => Value::from(*flag),
            wit::Value::Text(text) => Value::from(text.as_str()),
        };
        self.plugin
            .descriptor()
            .params
            .iter()
            .map(|param| param.name.clone())
            .zip(self.params.iter().map(value))
            .collect()
    }
}
