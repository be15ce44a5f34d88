//! The commands that learn from games.

pub(crate) mod fit;
pub(crate) mod lessons;
pub(crate) mod study;
