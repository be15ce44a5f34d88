//! One module for each command.

mod batch;
pub(crate) mod bench;
pub(crate) mod bots;
pub(crate) mod check;
pub(crate) mod choose;
pub(crate) mod completions;
pub(crate) mod doctor;
pub(crate) mod games;
pub(crate) mod import;
pub(crate) mod learn;
pub(crate) mod lichess;
pub(crate) mod manual;
pub(crate) mod measure;
pub(crate) mod mood;
pub(crate) mod openings;
pub(crate) mod pack;
pub(crate) mod play;
pub(crate) mod plugin;
pub(crate) mod plugins;
pub(crate) mod review;
pub(crate) mod schema;
pub(crate) mod serve;
pub(crate) mod setup;
pub(crate) mod site;
mod situation;
