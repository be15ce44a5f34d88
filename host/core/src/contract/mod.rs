//! The host's side of the plugin contract in `wit/`.
//!
//! All that comes out of a component is checked against the contract and made printable here,
//! whatever runs it.

mod attributes;
mod call;
mod declarations;
mod describe;
mod instances;
pub mod limits;
mod metrics;
mod output;
mod plugin;
mod questions;
pub mod wire;
pub mod wit;

pub use call::{Call, Fault};
pub use declarations::{NAME_RULE, is_name};
pub use describe::{PluginJson, needs_of};
pub use instances::Instances;
pub use metrics::measure_metrics;
pub use output::{Bait, BaitKind, StepReport};
pub use plugin::{Component, Plugin, PluginRunner, RoundInput};
pub use questions::Adviser;

pub const INTERFACE_VERSION: &str = "1.1.0";
