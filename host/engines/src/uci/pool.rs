//! Shares a few processes of one engine among many games.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use foible_chess::History;
use foible_core::calibration::Gains;
use foible_core::{Analysis, Limit, Search};
use foible_platform::tasks::spawn;
use foible_platform::time::sleep;
use sha2::{Digest, Sha256};
use tokio::sync::{OnceCell, OwnedSemaphorePermit, Semaphore};

use super::probe::{self, Probed};
use super::process::Process;
use super::scale::Scale;
use super::{EngineEntry, EngineError, EngineFailure};
use crate::{expiry, stopwatch};

/// A search is given up when this many processes in a row have failed at it.
const ATTEMPTS: usize = 3;

/// No search runs longer, whatever its depth and nodes.
const LONGEST_SEARCH: Duration = Duration::from_secs(600);

/// The largest Stockfish takes about this much.
const PROCESS_BYTES: u64 = 400 << 20;
/// After this long, a search gives its place to the quick ones, if there is a lane for slow ones.
const SLOW: Duration = Duration::from_secs(1);
/// A search that must end within this time is not worth starting again in that lane.
const ENDS_SOON: Duration = Duration::from_secs(15);

/// How many processes a machine has room for: one for each core, in half of its memory.
fn most_processes(cores: usize, memory: u64) -> usize {
    if memory == 0 {
        cores
    } else {
        cores.min((memory / 2 / PROCESS_BYTES) as usize).max(1)
    }
}

/// Starts processes on demand, as many as the machine has room for, and replaces any that crash or hang.
#[derive(Debug)]
pub struct Pool {
    shared: Arc<PoolState>,
    slots: Arc<Semaphore>,
    /// Further processes, for the searches that turn out slow.
    slow_lane: OnceLock<Arc<Semaphore>>,
    failures: AtomicUsize,
}

#[derive(Debug)]
struct PoolState {
    entry: EngineEntry,
    is_stockfish: bool,
    idle: Mutex<Vec<Process>>,
    name: OnceLock<String>,
    /// Of a Stockfish that Foible does not know, and the folder that they are kept in.
    findings: OnceCell<Probed>,
    cache: Option<PathBuf>,
}

/// A process in use. It returns to the pool unless it is taken out first.
struct Lease {
    process: Option<Process>,
    shared: Arc<PoolState>,
    slot: OwnedSemaphorePermit,
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.shared.idle().extend(self.process.take());
    }
}

impl PoolState {
    /// A program that is known to be an engine gets a second chance: something may have killed it.
    async fn launch(&self) -> Result<Process, EngineFailure> {
        let launch = || Process::start(&self.entry, self.is_stockfish);
        let is_an_engine = self.is_stockfish || self.name.get().is_some();
        match launch().await {
            Err(EngineFailure::NotUci | EngineFailure::Exited | EngineFailure::Hung)
                if is_an_engine =>
            {
                launch().await
            }
            launched => launched,
        }
    }

    /// Without a folder, a Stockfish is measured only if its scores would be wrong otherwise.
    async fn start(&self) -> Result<Process, EngineFailure> {
        let mut process = self.launch().await?;
        let has_scale = Scale::is_known(process.name());
        let needs_lead = self.cache.is_some() && Gains::of_engine(process.name()).is_none();
        if self.is_stockfish && (needs_lead || !has_scale) {
            let measuring = probe::measure_once(&mut process, self.cache.as_deref());
            let findings = match self.findings.get_or_try_init(|| measuring).await {
                Ok(findings) => findings,
                // Its scores are right without that, so it can play as if it had no lead.
                Err(_) if has_scale => {
                    process = self.launch().await?;
                    self.findings.get_or_init(async || probe::REFERENCE).await
                }
                Err(failure) => return Err(failure),
            };
            if !has_scale {
                process.stretch = findings.stretch();
            }
        }
        self.name.get_or_init(|| process.name().to_owned());
        Ok(process)
    }

    fn idle(&self) -> std::sync::MutexGuard<'_, Vec<Process>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Pool {
    pub fn new(entry: EngineEntry) -> Self {
        Self::of(entry, false, None)
    }

    /// Any other engine, and one that is too old, fails to start.
    pub fn stockfish(program: PathBuf) -> Self {
        Self::stockfish_with_cache(program, None)
    }

    /// One whose strength matters. If Foible does not know it, it is measured when it first starts.
    pub fn stockfish_with_cache(program: PathBuf, folder: impl Into<Option<PathBuf>>) -> Self {
        let entry = EngineEntry {
            program,
            ..EngineEntry::default()
        };
        Self::of(entry, true, folder.into())
    }

    /// The same engine, on processes of its own.
    pub fn another(&self) -> Self {
        let shared = &self.shared;
        Self::of(
            shared.entry.clone(),
            shared.is_stockfish,
            shared.cache.clone(),
        )
    }

    fn of(entry: EngineEntry, is_stockfish: bool, cache: Option<PathBuf>) -> Self {
        let shared = Arc::new(PoolState {
            entry,
            is_stockfish,
            idle: Mutex::default(),
            name: OnceLock::new(),
            findings: OnceCell::new(),
            cache,
        });
        let slots = Arc::new(Semaphore::new(most_processes(
            crate::cores(),
            crate::memory(),
        )));
        Self {
            shared,
            slots,
            slow_lane: OnceLock::new(),
            failures: AtomicUsize::new(0),
        }
    }

    /// For a server: slow searches take turns on this many further processes, so that they hold up no other game.
    pub fn open_slow_lane(&self, processes: usize) {
        self.slow_lane
            .get_or_init(|| Arc::new(Semaphore::new(processes)));
    }

    /// How many searches have failed for good.
    pub fn failures(&self) -> usize {
        self.failures.load(Ordering::Relaxed)
    }

    /// The engine's name, and a mark that differs between builds that play differently.
    /// Fails when the engine does not start or search.
    pub async fn build(&self) -> Result<String, EngineError> {
        let name = self.name().await?;
        let evidence = if self.shared.is_stockfish {
            // Its builds for different processors are different files, and search alike.
            let probe = self
                .search(
                    &History::default(),
                    &Search::all_moves(7, 1 << 20),
                    &Limit::default(),
                )
                .await?;
            probe
                .lines
                .iter()
                .flat_map(|line| format!("{} {} ", line.mv, line.score).into_bytes())
                .collect()
        } else {
            let EngineEntry {
                program,
                args,
                options,
            } = &self.shared.entry;
            let file = std::fs::read(program).unwrap_or_default();
            [file, format!("{args:?} {options:?}").into_bytes()].concat()
        };
        let digest = format!("{:x}", Sha256::digest(evidence));
        Ok(format!("{name} ({})", &digest[..8]))
    }

    /// Allows fewer processes than there are cores. Call it before the first search.
    pub fn limit_to(&self, processes: usize) {
        self.slots
            .forget_permits(self.slots.available_permits().saturating_sub(processes));
    }

    pub fn program(&self) -> &Path {
        &self.shared.entry.program
    }

    /// What the engine calls itself. The first call starts a process, which stays ready for a search.
    /// Fails when the engine does not start.
    pub async fn name(&self) -> Result<&str, EngineError> {
        if self.shared.name.get().is_none() {
            self.lease(&self.slots)
                .await
                .map_err(|failure| self.error(failure))?;
        }
        Ok(self.shared.name.get().map_or("", String::as_str))
    }

    /// How much stronger bots play on this Stockfish than on the one with that name.
    /// Fails when the engine does not start.
    pub async fn lead_over(&self, other: &str) -> Result<Gains, EngineError> {
        let name = self.name().await?;
        if name == other {
            return Ok(Gains::default());
        }
        let probed = self.shared.findings.get().map(|findings| findings.lead());
        let own = Gains::of_engine(name)
            .cloned()
            .or(probed)
            .unwrap_or_default();
        Ok(Gains::of_engine(other).map_or(own.clone(), |others| own.over(others)))
    }

    /// Measures it afresh, whether it is known or not.
    /// Fails when the engine does not start or search.
    pub async fn probe(&self) -> Result<Probed, EngineError> {
        let measured =
            async { probe::measure(&mut Process::start(&self.shared.entry, true).await?).await };
        measured.await.map_err(|failure| self.error(failure))
    }

    /// The processes that are waiting for work.
    pub fn idle_process_ids(&self) -> Vec<u32> {
        self.shared.idle().iter().filter_map(Process::id).collect()
    }

    /// Searches a position that has a legal move. Dropping the future kills its process.
    /// Fails when the engine keeps failing, or the limit expires before a process is ready.
    pub async fn search(
        &self,
        history: &History,
        search: &Search,
        limit: &Limit,
    ) -> Result<Analysis, EngineError> {
        let limit = limit.within(LONGEST_SEARCH, stopwatch);
        let mut attempt = 1;
        loop {
            match self.attempt(history, search, &limit).await {
                Err(EngineFailure::Exited | EngineFailure::Hung | EngineFailure::LongLine)
                    if attempt < ATTEMPTS && !limit.has_expired() =>
                {
                    attempt += 1
                }
                result => return result.map_err(|failure| self.error(failure)),
            }
        }
    }

    async fn attempt(
        &self,
        history: &History,
        search: &Search,
        limit: &Limit,
    ) -> Result<Analysis, EngineFailure> {
        let mut lane = &self.slots;
        loop {
            let mut lease = tokio::select! {
                biased;
                () = expiry(limit) => return Err(EngineFailure::NotReady),
                lease = self.lease(lane) => lease?,
            };
            // Out of the lease, a process that fails or is abandoned mid-search dies with this frame.
            let mut process = lease.process.take().ok_or(EngineFailure::Exited)?;
            let analysis = tokio::select! {
                analysis = process.search(history, search, limit) => analysis?,
                // The same search gives the same answer, so starting again costs only time.
                full = self.make_way(&mut lease.slot, limit), if Arc::ptr_eq(lane, &self.slots) => {
                    lane = full;
                    continue;
                }
            };
            lease.process = Some(process);
            return Ok(analysis);
        }
    }

    /// Moves a search into the slow lane once it has turned out slow. It ends only if that lane is
    /// full, and the search should wait its turn there.
    async fn make_way(&self, slot: &mut OwnedSemaphorePermit, limit: &Limit) -> &Arc<Semaphore> {
        if let Some(lane) = self.slow_lane.get() {
            sleep(SLOW).await;
            match Arc::clone(lane).try_acquire_owned() {
                Ok(place) => *slot = place,
                Err(_) if limit.time_left().is_some_and(|left| left < ENDS_SOON) => {}
                Err(_) => return lane,
            }
        }
        std::future::pending().await
    }

    async fn lease(&self, lane: &Arc<Semaphore>) -> Result<Lease, EngineFailure> {
        let slot = Arc::clone(lane)
            .acquire_owned()
            .await
            .map_err(|_| EngineFailure::Exited)?;
        let shared = Arc::clone(&self.shared);
        let idle = shared.idle().pop();
        if idle.is_some() {
            return Ok(Lease {
                process: idle,
                shared,
                slot,
            });
        }
        // A task of its own, so that a start that outlasts one move's clock still serves the next.
        let start = spawn(async move {
            let process = shared.start().await?;
            Ok(Lease {
                process: Some(process),
                shared,
                slot,
            })
        });
        start.await.map_err(|_| EngineFailure::Exited)?
    }

    fn error(&self, failure: EngineFailure) -> EngineError {
        self.failures.fetch_add(
            usize::from(!matches!(failure, EngineFailure::NotReady)),
            Ordering::Relaxed,
        );
        EngineError {
            program: self.program().to_owned(),
            failure,
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn many_cores_with_little_memory_get_few_processes() {
        let sizes =
            [(2, 24), (32, 4), (4, 0)].map(|(cores, gib)| super::most_processes(cores, gib << 30));
        assert_eq!((sizes, super::most_processes(4, 256 << 20)), ([2, 5, 4], 1));
    }
}
