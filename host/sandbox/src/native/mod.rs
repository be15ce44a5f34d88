//! wasmtime.

mod allowances;
mod convert;
mod convert_rounds;
mod engine;
mod live;
mod trial;

pub use engine::Sandbox;
pub(crate) use live::{Linked, Live, Returned};
pub use trial::{TRIAL_COMMAND, Trial};

#[allow(unreachable_pub)]
mod bindings {
    wasmtime::component::bindgen!({
        path: "../../wit/v1",
        world: "interpreter",
        imports: { default: trappable },
    });
}
