//! The types of the contract, generated from `wit/`.

#[allow(
    unsafe_code,
    unreachable_pub,
    dead_code,
    reason = "only the generated types are used"
)]
mod generated {
    wit_bindgen::generate!({ path: "../../wit/v1", world: "full-plugin", additional_derives: [PartialEq] });
}

pub use generated::exports::foible::plugin::steps::{
    Board, Candidate, Choice, Descriptor, Domain, IntegerRange, Kind, Move, Needs, NumberRange,
    Output, Param, Role, Score, Signal, Traits, Turn, Value,
};
pub use generated::exports::foible::plugin::{rounds, voice};

impl Kind {
    /// Whether its values are scores for the style pass.
    pub fn is_style(self) -> bool {
        matches!(self, Self::Attractor | Self::Metric)
    }
}

/// A component that has no `rounds` is done at once.
impl From<Output> for rounds::Round {
    fn from(output: Output) -> Self {
        Self::Done(rounds::Report {
            output,
            facts: Vec::new(),
            baits: Vec::new(),
        })
    }
}
