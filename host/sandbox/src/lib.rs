//! Runs plugin components under the contract's limits, with wasmtime.
//!
//! A component can compute and call `log`, and nothing else.

mod component;
mod convert;
mod instance;
mod trial;

pub use component::{LoadError, Sandbox};
pub use trial::{TRIAL_COMMAND, Trial};

#[allow(unreachable_pub)]
mod bindings {
    wasmtime::component::bindgen!({
        path: "../../wit/v1",
        world: "plugin",
        imports: { default: trappable },
    });
}
