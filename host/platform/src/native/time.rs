//! The clock.

pub use std::time::{Instant, UNIX_EPOCH};

pub use tokio::time::{sleep, timeout};
