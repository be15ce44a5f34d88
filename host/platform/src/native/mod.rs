//! The operating system, and Tokio.

pub mod files;
pub mod tasks;
pub mod time;
