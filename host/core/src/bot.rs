//! A bot whose file has been checked: every plugin is loaded and every number is in range.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use foible_chess::TimeControl;
use foible_chess::openings::Traps;
use indexmap::IndexMap;
use shakmaty::ByColor;

use crate::contract::wit;
use crate::file::{BotFile, Curve, MaiaModel};
use crate::gate::Gate;
use crate::openings::Openings;
use crate::{Engine, Lessons, OwnNetwork, Plugin, Problem};

pub const RATINGS: RangeInclusive<f64> = 200.0..=3600.0;

/// The numbers that a setting may take.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    pub min: f64,
    pub max: f64,
    pub whole: bool,
}

pub(crate) const RATING: Span = Span {
    min: *RATINGS.start(),
    max: *RATINGS.end(),
    whole: false,
};
pub(crate) const BUDGET: Span = Span {
    min: 0.0,
    max: 1000.0,
    whole: false,
};
pub(crate) const FLOOR: Span = Span {
    min: 0.0,
    max: 20_000.0,
    whole: false,
};
pub(crate) const STRENGTH: Span = Span {
    min: -5.0,
    max: 5.0,
    whole: false,
};
pub(crate) const WEIGHT: Span = Span {
    min: 0.0,
    max: 1e6,
    whole: false,
};
pub(crate) const SKILL: Span = Span {
    min: 0.0,
    max: 20.0,
    whole: true,
};
pub(crate) const DEPTH: Span = Span {
    min: 1.0,
    max: 60.0,
    whole: true,
};
pub(crate) const NODES: Span = Span {
    min: 1.0,
    max: 1e9,
    whole: true,
};
pub(crate) const SECONDS: Span = Span {
    min: 0.001,
    max: 600.0,
    whole: false,
};

impl Span {
    pub(crate) fn fit(self, number: f64) -> f64 {
        (if self.whole { number.round() } else { number }).clamp(self.min, self.max)
    }
}

impl From<&wit::NumberRange> for Span {
    fn from(range: &wit::NumberRange) -> Self {
        Self {
            min: range.min,
            max: range.max,
            whole: false,
        }
    }
}

impl From<&wit::IntegerRange> for Span {
    fn from(range: &wit::IntegerRange) -> Self {
        Self {
            min: range.min as f64,
            max: range.max as f64,
            whole: true,
        }
    }
}

/// A number that may follow a signal.
#[derive(Clone, Debug)]
pub(crate) struct Amount {
    pub curve: Option<Curve>,
    /// In place of all else, for `"recommended"`.
    pub by_rating: Option<fn(f64) -> f64>,
    /// The number itself; or, with a curve, the number when its signals have no value.
    pub fixed: f64,
    pub span: Span,
}

impl Amount {
    pub(crate) fn fixed(number: f64, span: Span) -> Self {
        Self {
            curve: None,
            by_rating: None,
            fixed: number,
            span,
        }
    }

    /// The signals that it follows.
    pub(crate) fn signals(&self) -> impl Iterator<Item = &String> {
        self.curve
            .iter()
            .flat_map(|curve| [&curve.by].into_iter().chain(&curve.times))
    }

    pub(crate) fn value(&self, signal: impl Fn(&str) -> Option<f64>) -> f64 {
        let follow = |curve: &Curve| {
            let factor = curve
                .times
                .as_ref()
                .map_or(Some(1.0), |name| signal(name))?;
            Some(factor * curve.at(signal(&curve.by)?)).filter(|product| !product.is_nan())
        };
        let followed = self.curve.as_ref().and_then(follow);
        followed.map_or(self.fixed, |product| self.span.fit(product))
    }

    /// Its value in an untimed game at neutral mood.
    pub(crate) fn at_rest(&self) -> f64 {
        self.curve.as_ref().map_or(self.fixed, Curve::at_rest)
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Argument {
    Amount(Amount),
    Literal(wit::Value),
}

impl Argument {
    pub(crate) fn value(
        &self,
        domain: &wit::Domain,
        signal: impl Fn(&str) -> Option<f64>,
    ) -> wit::Value {
        match (self, domain) {
            (Self::Literal(value), _) => value.clone(),
            (Self::Amount(amount), wit::Domain::Integer(_)) => {
                wit::Value::Integer(amount.value(signal) as i64)
            }
            (Self::Amount(amount), _) => wit::Value::Number(amount.value(signal)),
        }
    }
}

/// Each with its key in `when`.
pub(crate) type Gates = Vec<(String, Gate)>;

pub(crate) struct Voice {
    pub step: Step,
    /// By event.
    pub lines: IndexMap<String, Vec<(String, Gates)>>,
    /// The signals that its plugin and its gates read.
    pub reads: Vec<String>,
}

pub struct Step {
    /// Unique within the bot.
    pub id: String,
    pub plugin: Plugin,
    pub bypass: bool,
    pub(crate) strength: Option<Amount>,
    /// In the order of the plugin's parameters.
    pub(crate) arguments: Vec<Argument>,
    pub(crate) gates: Gates,
    /// Whether anything reads a signal that this step writes.
    pub(crate) is_read: bool,
    /// Where it was written, awaiting a message.
    pub(crate) place: Problem,
}

impl Step {
    /// In an untimed game at neutral mood; none if its plugin has no slider.
    pub fn strength_at_rest(&self) -> Option<f64> {
        self.strength.as_ref().map(Amount::at_rest)
    }
}

#[derive(Clone)]
pub(crate) enum SlotSource {
    Maia(MaiaModel),
    Network(Arc<OwnNetwork>),
    /// Its place among the bot's source steps.
    Plugin(usize),
    Stockfish {
        skill: Option<Amount>,
    },
    Uci(String),
}

impl SlotSource {
    pub(crate) fn engine(&self) -> Option<Engine> {
        match self {
            Self::Stockfish { .. } => Some(Engine::Stockfish),
            Self::Uci(name) => Some(Engine::Registered(name.clone())),
            _ => None,
        }
    }

    pub(crate) fn own(&self) -> Option<&OwnNetwork> {
        match self {
            Self::Network(own) => Some(own),
            _ => None,
        }
    }
}

/// What a source does with its rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tuning {
    /// It plays that strongly.
    Calibrated,
    /// It plays what people of that rating do, which comes out weaker.
    Imitating,
    /// It only picks a network.
    Raw,
}

/// A bot that is not a hybrid has one slot.
#[derive(Clone)]
pub(crate) struct Slot {
    pub source: SlotSource,
    pub tuning: Tuning,
    pub weight: Amount,
    pub rating: Option<Amount>,
}

#[derive(Clone, Debug)]
pub(crate) struct Caps {
    pub depth: Option<Amount>,
    pub nodes: Option<Amount>,
    pub time: Option<Amount>,
    pub eval_depth: Amount,
}

pub struct Bot {
    pub id: String,
    /// What its mood and lessons are stored under.
    pub key: String,
    /// Its file, if it has one. The path is from the data folder for a file that is in it.
    pub place: Option<String>,
    /// As written, with whatever it extends merged in.
    pub file: BotFile,
    /// The signal steps, the pipeline, the overrides, the sources, and then those that only supply a fact.
    pub steps: Vec<Step>,
    pub(crate) pipeline: Range<usize>,
    pub(crate) overrides: Range<usize>,
    pub(crate) sources: Range<usize>,
    pub(crate) voice: Option<Voice>,
    /// Those under `scripts`, by their keys there.
    pub scripts: IndexMap<String, Plugin>,
    pub(crate) traps: Option<Arc<Traps>>,
    pub(crate) rating: Amount,
    pub(crate) offset: Amount,
    pub(crate) budget: Amount,
    pub(crate) floor: Option<Amount>,
    pub(crate) slots: Vec<Slot>,
    pub(crate) caps: Caps,
    pub(crate) openings: ByColor<Openings>,
    /// The one that it plays unless its opponent picks another.
    pub time_control: Option<TimeControl>,
    /// Whether its floor, steps, curves or gates use Stockfish's evaluations.
    pub(crate) evaluates: bool,
    pub(crate) source_place: Problem,
    /// If its file is Blundermind's, how many settings differ here.
    pub(crate) import_notes: usize,
    /// What it had learnt when it was loaded, or why that could not be read.
    pub lessons: Arc<Lessons>,
    pub lessons_problem: Option<String>,
}

impl Bot {
    pub fn name(&self) -> &str {
        &self.file.name
    }

    pub fn description(&self) -> &str {
        self.file.description.as_deref().unwrap_or_default()
    }

    pub fn has_voice(&self) -> bool {
        self.voice.is_some()
    }

    /// Whether the reasons for a move should stay hidden until the opponent has replied.
    pub fn keeps_secrets(&self) -> bool {
        self.steps
            .iter()
            .any(|step| !step.bypass && step.plugin.descriptor().is_secret())
    }

    pub fn may_flag(&self) -> bool {
        self.file
            .game
            .as_ref()
            .is_some_and(|terms| terms.may_flag == Some(true))
    }

    /// The label: its rating in an untimed game at neutral mood.
    pub fn rating(&self) -> f64 {
        self.file
            .measured
            .map_or(self.nominal_rating(), |measured| measured.0)
    }

    /// What its `rating` says, whatever it has been measured at.
    pub fn nominal_rating(&self) -> f64 {
        self.rating.at_rest()
    }

    /// Whether its file asks for searches that can take minutes.
    pub fn searches_deeply(&self) -> bool {
        let most = |amount: &Amount| {
            let heights = amount
                .curve
                .iter()
                .flat_map(|curve| &curve.points)
                .map(|point| point[1]);
            heights.fold(amount.fixed, f64::max)
        };
        let plays_its_depth =
            |slot: &Slot| slot.tuning == Tuning::Raw && slot.source.engine().is_some();
        let source_depth = self
            .caps
            .depth
            .as_ref()
            .filter(|_| self.slots.iter().any(plays_its_depth));
        source_depth.is_some_and(|depth| most(depth) > 22.0) || most(&self.caps.eval_depth) > 14.0
    }

    /// Whether any of its sources is Maia, or falls back on it.
    pub fn can_use_maia(&self) -> bool {
        self.slots.iter().any(|slot| slot.source.engine().is_none())
    }
}
