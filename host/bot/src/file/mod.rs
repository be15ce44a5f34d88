//! The bot file: its syntax, its shape, and how one extends another.

mod curve;
mod deserialize;
mod document;
mod merge;
mod model;
mod origin;
mod problem;
mod schema;
mod setting;

pub use curve::{Axis, Curve};
pub(crate) use document::Node;
pub(crate) use merge::{MAX_STEPS, merge, step_id};
pub use model::{BotFile, FORMAT, MaiaModel, SearchCaps, SourceFile, SourceKind, StepFile};
pub(crate) use origin::{Located, Origin, Place};
pub use problem::{BotError, Problem};
pub use schema::schema;
pub use setting::{Bounds, Condition, Setting};
