//! The bot file: its syntax, its shape, and how one extends another.

mod conduct;
mod curve;
mod deserialize;
mod difference;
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
mod tidy;
mod within;

pub use conduct::{Accept, Draws, Mood, Offer, Premoves, Resign, Side, Swindle, Terms};
pub use curve::{Axis, Curve};
pub(crate) use difference::revised;
pub(crate) use document::Node;
pub use edit::with_numbers;
pub(crate) use edit::{parse_keeping_nulls, rewritten};
pub use foreign::import;
pub use layout::readable;
pub(crate) use merge::{MAX_STEPS, merge, step_id};
pub(crate) use model::DEFAULT_STRENGTH;
pub use model::{BotFile, FORMAT, MaiaModel, SearchCaps, SourceFile, SourceKind, StepFile};
pub use openings::{BookFile, ColorFile, LineFile, OpeningsFile, Pick};
pub(crate) use origin::{Located, Origin, Place};
pub use problem::{BotError, Problem};
pub use schema::schema;
pub use setting::{Bounds, Condition, Setting};
pub(crate) use tidy::tidy_argument;
pub use within::Within;
