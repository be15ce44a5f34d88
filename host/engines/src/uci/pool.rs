//! Shares a few processes of one engine among many games.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use foible_rules::History;
use foible_store::EngineEntry;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::process::Process;
use super::{Analysis, EngineError, Failure, Search};
use crate::Limit;

/// A search is given up when this many processes in a row have failed at it.
const ATTEMPTS: usize = 3;

/// No search runs longer, whatever its depth and nodes.
const LONGEST_SEARCH: Duration = Duration::from_secs(600);

/// Starts processes on demand, up to one per core, and replaces any that crash or hang.
#[derive(Debug)]
pub struct Pool {
    shared: Arc<Shared>,
    slots: Arc<Semaphore>,
    is_stockfish: bool,
}

#[derive(Debug)]
struct Shared {
    entry: EngineEntry,
    idle: Mutex<Vec<Process>>,
    name: OnceLock<String>,
}

/// A process in use. It returns to the pool unless it is taken out first.
struct Lease {
    process: Option<Process>,
    shared: Arc<Shared>,
    _slot: OwnedSemaphorePermit,
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.shared.idle().extend(self.process.take());
    }
}

impl Shared {
    fn idle(&self) -> std::sync::MutexGuard<'_, Vec<Process>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Pool {
    pub fn new(entry: EngineEntry) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let shared = Arc::new(Shared { entry, idle: Mutex::default(), name: OnceLock::new() });
        Self { shared, slots: Arc::new(Semaphore::new(cores)), is_stockfish: false }
    }

    pub fn stockfish(program: PathBuf) -> Self {
        Self { is_stockfish: true, ..Self::new(EngineEntry { program, ..EngineEntry::default() }) }
    }

    /// Allows fewer processes than there are cores. Call it before the first search.
    pub fn limit_to(&self, processes: usize) {
        self.slots.forget_permits(self.slots.available_permits().saturating_sub(processes));
    }

    pub fn program(&self) -> &Path {
        &self.shared.entry.program
    }

    /// What the engine calls itself. The first call starts a process, which stays ready for a search.
    ///
    /// # Errors
    ///
    /// When the engine does not start.
    pub async fn name(&self) -> Result<&str, EngineError> {
        if self.shared.name.get().is_none() {
            self.lease().await.map_err(|failure| self.error(failure))?;
        }
        Ok(self.shared.name.get().map_or("", String::as_str))
    }

    /// The processes that are waiting for work.
    pub fn idle_process_ids(&self) -> Vec<u32> {
        self.shared.idle().iter().filter_map(Process::id).collect()
    }

    /// Searches a position that has a legal move. Dropping the future kills its process.
    ///
    /// # Errors
    ///
    /// When the engine keeps failing, or the limit expires before a process is ready.
    pub async fn search(&self, history: &History, search: &Search, limit: &Limit) -> Result<Analysis, EngineError> {
        let limit = limit.within(LONGEST_SEARCH);
        let mut attempt = 1;
        loop {
            match self.attempt(history, search, &limit).await {
                Err(Failure::Exited | Failure::Hung | Failure::LongLine)
                    if attempt < ATTEMPTS && !limit.has_expired() =>
                {
                    attempt += 1
                }
                result => return result.map_err(|failure| self.error(failure)),
            }
        }
    }

    async fn attempt(&self, history: &History, search: &Search, limit: &Limit) -> Result<Analysis, Failure> {
        let mut lease = tokio::select! {
            biased;
            () = limit.expired() => return Err(Failure::NotReady),
            lease = self.lease() => lease?,
        };
        // Out of the lease, a process that fails or is abandoned mid-search dies with this frame.
        let mut process = lease.process.take().ok_or(Failure::Exited)?;
        if self.is_stockfish {
            process.tune_stockfish(search).await?;
        }
        let analysis = process.search(history, search, limit).await?;
        lease.process = Some(process);
        Ok(analysis)
    }

    async fn lease(&self) -> Result<Lease, Failure> {
        let slot = Arc::clone(&self.slots).acquire_owned().await.map_err(|_| Failure::Exited)?;
        let shared = Arc::clone(&self.shared);
        let idle = shared.idle().pop();
        if idle.is_some() {
            return Ok(Lease { process: idle, shared, _slot: slot });
        }
        // A task of its own, so that a start that outlasts one move's clock still serves the next.
        let start = tokio::spawn(async move {
            let process = Process::start(&shared.entry).await?;
            shared.name.get_or_init(|| process.name().to_owned());
            Ok(Lease { process: Some(process), shared, _slot: slot })
        });
        start.await.map_err(|_| Failure::Exited)?
    }

    fn error(&self, failure: Failure) -> EngineError {
        EngineError { program: self.program().to_owned(), failure }
    }
}
