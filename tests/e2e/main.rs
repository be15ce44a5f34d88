//! End-to-end tests, against real Stockfish, the real networks and the real sandbox. They are one
//! program because each further one would link wasmtime again.

mod app;
mod arena;
mod authoring;
mod batch;
mod bot_files;
mod builder;
mod catalogue;
mod characters;
mod clocks;
mod commands;
mod draws;
#[cfg(unix)]
mod durability;
#[cfg(unix)]
mod engines;
mod estimates;
mod explorer;
mod finishing;
#[cfg(unix)]
mod front_ends;
mod guests;
mod holding;
mod import;
mod inputs;
#[cfg(unix)]
mod installer;
mod lasting;
mod learning;
#[cfg(unix)]
mod lichess;
mod limits;
mod lost_work;
mod maia;
mod modulation;
mod openings;
mod oracle;
mod pack_refusals;
mod packs;
mod parsers;
mod people;
mod properties;
mod python;
mod released;
mod repeatability;
mod review;
mod sandbox;
mod scripts;
mod servers;
mod setup;
#[cfg(unix)]
mod site;
mod sources;
mod starts;
#[cfg(unix)]
mod stockfish_builds;
mod support;
mod teaching;
mod trainers;
mod traps;
mod uci;
mod uci_options;
mod vectors;
mod voice;
mod web;
