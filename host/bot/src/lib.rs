//! The bot file, and the pipeline that chooses a move.
//!
//! [`Host::load_bot`] turns a name or a path into a checked [`Bot`]. A [`Player`] is that bot in one
//! game, and gives a [`Decision`] for each position.

mod bot;
pub mod calibration;
mod check;
mod decision;
mod describe;
pub mod file;
mod host;
mod identity;
mod judgement;
mod lessons;
mod library;
mod lineage;
mod memo;
mod metrics;
mod openings;
mod packs;
mod player;
mod plugins;
mod premove;
mod recommend;
mod rehearsal;
mod seed;
pub mod signals;
mod turn;
pub mod wire;

pub use bot::{Bot, RATINGS, Step};
pub use decision::{
    Avoided, Candidate, Decision, Exemption, FloorTrace, Notice, NoticeKind, Notices, SourceTrace, Status, StepTrace,
};
pub use describe::{describe_plugin, needs_of};
pub use file::{BotError, Problem};
pub use host::Host;
pub use identity::BotLedger;
pub use lessons::{Lesson, Lessons};
pub use library::{DEFAULT_BOT, Listing, MAX_FILE_BYTES, split_pack_reference};
pub use memo::SearchMemo;
pub use metrics::measure_metrics;
pub use packs::{PackContents, is_reserved, vet_apart};
pub use player::{Clocks, PlayError, Player, Request};
pub use plugins::{Plugin, PluginError, Plugins, bound_compiling_with};
pub use premove::Premove;
pub use rehearsal::rehearse;
pub use seed::Seed;
pub use turn::{SHARPNESS_SEARCH, sharpness, style_push};
