//! What a plugin declares, as JSON.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Serialize;

use crate::contract::wit::{self, Descriptor, Domain, Needs, Param};

pub fn needs_of(plugin: &Descriptor) -> Vec<&'static str> {
    let all = [
        (Needs::CANDIDATES, "candidates"),
        (Needs::BOARDS, "boards"),
        (Needs::EVAL, "eval"),
        (Needs::LINES, "lines"),
        (Needs::HISTORY, "history"),
        (Needs::MEMORY, "memory"),
    ];
    all.into_iter()
        .filter(|(need, _)| plugin.needs.contains(*need))
        .map(|(_, name)| name)
        .chain(plugin.asks().then_some("oracle"))
        .collect()
}

type Attributes = IndexMap<String, String>;

/// What `foible plugins --json` prints for a plugin.
#[derive(Serialize, JsonSchema)]
pub struct PluginJson {
    pub name: String,
    kind: &'static str,
    summary: String,
    takes_strength: bool,
    poles: Option<(String, String)>,
    needs: Vec<&'static str>,
    reads: Vec<String>,
    writes: Vec<SignalJson>,
    facts: Vec<String>,
    /// The facts that it publishes, with their summaries.
    publishes: IndexMap<String, String>,
    params: Vec<ParamJson>,
    attributes: Attributes,
}

#[derive(Serialize, JsonSchema)]
struct SignalJson {
    name: String,
    summary: String,
    attributes: Attributes,
}

#[derive(Serialize, JsonSchema)]
struct ParamJson {
    #[serde(flatten)]
    domain: DomainJson,
    name: String,
    summary: String,
    attributes: Attributes,
}

#[derive(Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "lowercase")]
enum DomainJson {
    Number {
        default: f64,
        min: f64,
        max: f64,
        presets: IndexMap<String, f64>,
    },
    Integer {
        default: i64,
        min: i64,
        max: i64,
    },
    Flag {
        default: bool,
    },
    Choice {
        default: String,
        options: Vec<String>,
    },
    Text {
        default: String,
    },
}

impl From<Param> for ParamJson {
    fn from(
        Param {
            name,
            summary,
            domain,
            attributes,
        }: Param,
    ) -> Self {
        let domain = match domain {
            Domain::Number(wit::NumberRange {
                default,
                min,
                max,
                presets,
            }) => DomainJson::Number {
                default,
                min,
                max,
                presets: presets.into_iter().collect(),
            },
            Domain::Integer(wit::IntegerRange { default, min, max }) => {
                DomainJson::Integer { default, min, max }
            }
            Domain::Flag(default) => DomainJson::Flag { default },
            Domain::Choice(wit::Choice { default, options }) => {
                DomainJson::Choice { default, options }
            }
            Domain::Text(default) => DomainJson::Text { default },
        };
        Self {
            domain,
            name,
            summary,
            attributes: attributes.into_iter().collect(),
        }
    }
}

impl From<&Descriptor> for PluginJson {
    fn from(declared: &Descriptor) -> Self {
        let signal = |wit::Signal {
                          name,
                          summary,
                          attributes,
                      }| SignalJson {
            name,
            summary,
            attributes: attributes.into_iter().collect(),
        };
        let plugin = declared.clone();
        Self {
            name: plugin.name,
            kind: declared.kind_name(),
            publishes: declared
                .published_facts()
                .map(|(name, summary)| (name.to_owned(), summary.to_owned()))
                .collect(),
            summary: plugin.summary,
            takes_strength: declared.takes_strength(),
            poles: plugin.poles,
            needs: needs_of(declared),
            reads: plugin.reads,
            writes: plugin.writes.into_iter().map(signal).collect(),
            facts: plugin.facts,
            params: plugin.params.into_iter().map(ParamJson::from).collect(),
            attributes: plugin.attributes.into_iter().collect(),
        }
    }
}
