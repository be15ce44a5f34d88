//! The bot file: its syntax, its shape, and how one extends another.

mod conduct;
mod curve;
mod deserialize;
mod difference;
mod document;
mod edit;
mod foreign;
mod layout;
pub mod link;
mod merge;
mod model;
mod openings;
mod origin;
mod problem;
mod setting;
mod tidy;
mod voice;
mod within;

pub use conduct::{Accept, Draws, GameTerms, Mood, Offer, Premoves, Resign, Side, Swindle};
pub use curve::{Axis, Curve};
pub use difference::revised;
pub use document::Node;
pub use edit::{parse_keeping_nulls, rewritten, with_settings};
pub use foreign::import;
pub use layout::readable;
pub use merge::{MAX_STEPS, STEP_LISTS, merge, step_id};
pub(crate) use model::DEFAULT_STRENGTH;
pub use model::{
    BotFile, FORMAT, MaiaModel, ScriptText, SearchCaps, SourceFile, SourceKind, StepFile,
};
pub use openings::{BookFile, ColorFile, LineFile, OpeningsFile, Pick};
pub use origin::{
    BookReader, Finder, Located, Origin, Place, SCRIPT_EXTENSION, split_pack_reference,
};
pub use problem::{BotError, Problem};
pub use setting::{Bounds, Condition, Setting};
pub(crate) use tidy::tidy_argument;
pub use voice::{Saying, VoiceFile};
pub use within::Within;

pub const MAX_FILE_BYTES: usize = 1 << 20;
