//! The vocabulary. Each word is registered with its meaning, so the reference cannot fall behind.

pub(crate) mod game;
pub(crate) mod moves;
pub(crate) mod numbers;
pub(crate) mod oracle;
pub(crate) mod position;
mod register;
pub(crate) mod squares;

pub(crate) use register::{Word, Words, name_in};
