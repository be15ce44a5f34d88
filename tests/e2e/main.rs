//! End-to-end tests, against real Stockfish, the real networks and the real sandbox. They are one
//! program because each further one would link wasmtime again.

mod arena;
mod authoring;
mod bot_files;
mod catalogue;
mod characters;
mod clocks;
mod commands;
mod draws;
#[cfg(unix)]
mod durability;
#[cfg(unix)]
mod engines;
mod explorer;
mod finishing;
mod import;
mod lasting;
mod learning;
#[cfg(unix)]
mod lichess;
mod limits;
mod maia;
mod modulation;
mod openings;
mod pack_refusals;
mod packs;
mod parsers;
mod properties;
mod python;
mod released;
mod repeatability;
mod review;
mod sandbox;
mod setup;
mod sources;
mod support;
mod uci;
mod vectors;
mod web;
