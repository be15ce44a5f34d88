//! Takes a plugin component apart, for an engine that runs only core WebAssembly, as a browser's does.
//!
//! A [`Wiring`] says how its modules are wired together, and has each of them metered. [`abi`] moves
//! the contract's values in and out of their memory.

pub mod abi;
mod contract;
mod meter;
mod plan;

pub use meter::{COUNTERS, METER};
pub use plan::{CoreInstance, CoreItem, Lifted, Wiring};

/// Why a component cannot be run.
#[derive(Debug)]
pub struct Unfit(pub String);

impl From<wasmparser::BinaryReaderError> for Unfit {
    fn from(error: wasmparser::BinaryReaderError) -> Self {
        Self(error.message().to_owned())
    }
}

fn unsupported(what: &str) -> Unfit {
    Unfit(format!("it uses {what}, which a browser's sandbox lacks"))
}
