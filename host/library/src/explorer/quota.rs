//! The rate limit. It is kept on disk, so that it also binds the next process.

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::store::Ledger;

/// Lichess allows about 25.
const PER_MINUTE: usize = 20;

#[derive(Default, Serialize, Deserialize)]
struct Recent {
    /// In seconds since 1970.
    requests: Vec<f64>,
}

pub(crate) struct Quota(Ledger<Recent>);

impl Quota {
    pub(crate) fn at(path: PathBuf) -> Self {
        Self(Ledger::at(path))
    }

    /// Counts a request, if one may be made now. With nowhere to count, Lichess's 429 is the limit.
    pub(crate) fn take(&self, now: Duration) -> bool {
        let now = now.as_secs_f64();
        let taken = self.0.update(|recent| {
            recent.requests.retain(|sent| (now - sent).abs() < 60.0);
            let allowed = recent.requests.len() < PER_MINUTE;
            recent.requests.extend(allowed.then_some(now));
            allowed
        });
        taken.unwrap_or(true)
    }

    /// Allows nothing for a minute.
    pub(crate) fn exhaust(&self, now: Duration) {
        let _ = self
            .0
            .update(|recent| recent.requests = vec![now.as_secs_f64(); PER_MINUTE]);
    }
}
