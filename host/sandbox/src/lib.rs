//! Runs plugin components under the contract's limits, with wasmtime.
//!
//! A component can compute and call `log`, and nothing else.

mod allowances;
mod component;
mod convert;
mod convert_rounds;
mod instance;
mod interpreter;
mod trial;

pub use component::{LoadError, Sandbox};
pub use interpreter::{Interpreter, ScriptError, ScriptWord};
pub use trial::{TRIAL_COMMAND, Trial};

#[allow(unreachable_pub)]
mod bindings {
    wasmtime::component::bindgen!({
        path: "../../wit/v1",
        world: "interpreter",
        imports: { default: trappable },
    });
}
