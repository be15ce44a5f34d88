//! What work of seconds or minutes may use.

use std::sync::Arc;

use foible::engines::cores;
use foible::lab::measure::Bench;
use foible::{Host, Seed};

/// One core stays free for the games.
pub(crate) fn bench<'a>(host: Arc<Host>, progress: &'a dyn Fn(&[&String])) -> Bench<'a> {
    Bench {
        host,
        seed: Seed(0),
        threads: (cores() - 1).max(1),
        progress,
    }
}
