//! A browser's engine, which runs a component's core modules once they are metered.

mod engine;
mod live;
mod machine;

pub(crate) use engine::Linked;
pub use engine::Sandbox;
pub(crate) use live::{Live, Returned};
