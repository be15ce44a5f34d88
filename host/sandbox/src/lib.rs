//! Runs plugin components under limits.
//!
//! A component can compute and call `log`, and nothing else. All that comes out of one is checked
//! against the contract in `wit/` and made printable before any caller sees it.

mod component;
mod declarations;
mod instance;
pub mod limits;
mod output;
mod trial;

pub use component::{Component, INTERFACE_VERSION, LoadError, Sandbox};
pub use declarations::{NAME_RULE, is_name};
pub use instance::{Call, Fault, Instance};
pub use trial::{TRIAL_COMMAND, Trial};

#[allow(unreachable_pub)]
mod bindings {
    wasmtime::component::bindgen!({
        path: "../../wit/v1",
        world: "plugin",
        imports: { default: trappable },
    });
}

/// The types of the contract.
pub mod wit {
    pub use crate::bindings::exports::foible::plugin::steps::{
        Board, Candidate, Choice, Descriptor, Domain, IntegerRange, Kind, Move, Needs, NumberRange, Output, Param,
        Role, Score, Signal, Traits, Turn, Value,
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
                || self.needs.intersects(Needs::CANDIDATES | Needs::BOARDS | Needs::EVAL | Needs::LINES)
                || !self.facts.is_empty()
        }
    }
}
