//! The types of the contract, generated from `wit/`.

#[allow(
    unsafe_code,
    unreachable_pub,
    dead_code,
    reason = "only the generated types are used"
)]
mod generated {
    wit_bindgen::generate!({ path: "../../wit/v1", world: "plugin", additional_derives: [PartialEq] });
}

pub use generated::exports::foible::plugin::steps::{
    Board, Candidate, Choice, Descriptor, Domain, IntegerRange, Kind, Move, Needs, NumberRange,
    Output, Param, Role, Score, Signal, Traits, Turn, Value,
};

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Signal => "signal",
            Self::Stage => "stage",
            Self::Attractor => "attractor",
            Self::Metric => "metric",
        }
    }

    /// Whether its values are scores for the style pass.
    pub fn is_style(self) -> bool {
        matches!(self, Self::Attractor | Self::Metric)
    }
}

impl Descriptor {
    pub fn takes_strength(&self) -> bool {
        self.kind.is_style() || self.poles.is_some()
    }

    pub fn takes_candidates(&self) -> bool {
        self.kind != Kind::Signal
            || self
                .needs
                .intersects(Needs::CANDIDATES | Needs::BOARDS | Needs::EVAL | Needs::LINES)
            || !self.facts.is_empty()
    }
}
