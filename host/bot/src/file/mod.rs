//! The bot file: its syntax, its shape, and how one extends another.

mod conduct;
mod curve;
mod deserialize;
mod document;
mod edit;
mod foreign;
mod layout;
mod merge;
mod model;
mod openings;
mod origin;
mod problem;
mod schema;
mod setting;
mod within;

pub use conduct::{Accept, Draws, Mood, Offer, Premoves, Resign, Side, Swindle, Terms};
pub use curve::{Axis, Curve};
pub(crate) use document::Node;
pub use edit::with_numbers;
pub use foreign::import;
pub use layout::readable;
pub(crate) use merge::{MAX_STEPS, merge, step_id};
pub use model::{BotFile, FORMAT, MaiaModel, SearchCaps, SourceFile, SourceKind, StepFile};
pub use openings::{BookFile, ColorFile, LineFile, OpeningsFile, Pick};
pub(crate) use origin::{Located, Origin, Place};
pub use problem::{BotError, Problem};
pub use schema::schema;
pub use setting::{Bounds, Condition, Setting};
pub use within::Within;
