//! The host's side of the plugin contract in `wit/`.
//!
//! All that comes out of a component is checked against the contract and made printable here,
//! whatever runs it.

mod call;
mod declarations;
mod describe;
pub mod limits;
mod metrics;
mod output;
mod plugin;
pub mod wire;
pub mod wit;

pub use call::{Call, Fault};
pub use declarations::{NAME_RULE, is_name};
pub use describe::{PluginJson, needs_of};
pub use metrics::measure_metrics;
pub use plugin::{Component, Instances, Plugin, PluginRunner};

pub const INTERFACE_VERSION: &str = "1.0.0";
