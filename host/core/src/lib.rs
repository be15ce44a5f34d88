//! The bot file, and one move from its source to the draw.
//!
//! [`check`] turns a bot file into a [`Bot`]. A [`Player`] is that bot in one game, and gives a
//! [`Decision`] for each position. Nothing here opens a file, reads a clock or starts a thread: a
//! move reaches the world only through a [`Source`], an [`Oracle`] and its plugins' [`PluginRunner`]s.

mod appraisal;
mod backend;
pub mod blundermind;
mod bot;
pub mod calibration;
mod check;
mod choose;
pub mod contract;
mod decision;
pub mod file;
mod gate;
mod judgement;
mod lessons;
mod limit;
mod memo;
mod network;
mod offset;
mod openings;
pub mod pack;
mod people;
mod player;
mod premove;
mod recommend;
mod rehearsal;
mod request;
mod schema;
mod search;
mod seed;
pub mod signals;
mod start;
mod trace;
mod turn;
pub mod voice;

pub use backend::{Answer, Backend, Database, Engine, Oracle, PlayError, Query, Source};
pub use bot::{Bot, RATINGS, Step};
pub use check::check;
pub use contract::{Bait, BaitKind, Plugin, PluginRunner};
pub use decision::{
    Avoided, Candidate, Decision, Exemption, FloorTrace, Notice, NoticeKind, Notices, SourceTrace,
    Status, StepTrace,
};
pub use file::{BotError, MAX_FILE_BYTES, Problem, split_pack_reference};
pub use gate::is_pressured;
pub use lessons::{Lesson, Lessons};
pub use limit::{Limit, Stopper, Stopwatch};
pub use memo::SearchMemo;
pub use network::OwnNetwork;
pub use people::People;
pub use player::Player;
pub use premove::Premove;
pub use rehearsal::rehearse;
pub use request::{Clocks, Request};
pub use schema::schema;
pub use search::{Analysis, Line, Search};
pub use seed::Seed;
pub use start::own_start;
pub use turn::{standard_deviation, style_push};

/// Boxed, so that it can cross a trait, and is not compiled again in every crate that awaits it.
pub type Pending<'a, T> = std::pin::Pin<Box<dyn Future<Output = T> + Send + 'a>>;
