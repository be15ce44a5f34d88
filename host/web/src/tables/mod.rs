//! The games in progress. Each has a task that owns it, and a file from which it can be taken up again.

mod claim;
mod order;
mod play;
mod stored;
mod thoughts;
pub(crate) mod view;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use foible_bot::Host;
use serde_json::Value;
use tokio::sync::{mpsc, oneshot, watch};

use self::claim::Claim;
pub(crate) use self::order::Order;
pub(crate) use self::play::Command;
use self::play::{Letter, Play};
use self::stored::Stored;
use self::view::Snapshot;
use crate::error::{Failure, blocking};

pub(crate) const MOST_LIVE_GAMES: usize = 100;
/// A game that nobody has asked about for this long may give up its place. Its file stays.
const UNWATCHED: Duration = Duration::from_secs(60);

/// The game's task ends when the last of these is dropped.
pub(crate) struct Table {
    claim: Claim,
    letters: mpsc::Sender<Letter>,
    snapshots: watch::Receiver<Snapshot>,
    last_asked: Mutex<Instant>,
}

impl Table {
    fn open(play: Play) -> Arc<Self> {
        let ((letters, inbox), (publisher, snapshots)) = (mpsc::channel(8), watch::channel(play.snapshot()));
        let claim = play.claim.clone();
        tokio::spawn(play.run(inbox, publisher));
        Arc::new(Self { claim, letters, snapshots, last_asked: Mutex::new(Instant::now()) })
    }

    /// Whether its task is running, and holds the game as its file has it.
    fn is_current(&self) -> bool {
        !self.letters.is_closed() && tokio::task::block_in_place(|| self.claim.holds())
    }

    fn last_asked(&self) -> std::sync::MutexGuard<'_, Instant> {
        self.last_asked.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn state(&self) -> Value {
        *self.last_asked() = Instant::now();
        self.snapshots.borrow().now()
    }

    pub(crate) async fn changed_from(&self, version: u64) {
        // A task that has ended has nothing more to say.
        let _ = self.snapshots.clone().wait_for(|snapshot| snapshot.version != version).await;
    }

    pub(crate) async fn send(&self, command: Command) -> Result<(), Failure> {
        let (reply, replied) = oneshot::channel();
        let gone = || Failure::unavailable("this game has stopped; reload the page");
        self.letters.send((command, reply)).await.map_err(|_| gone())?;
        replied.await.map_err(|_| gone())?
    }
}

pub(crate) struct Tables {
    host: Arc<Host>,
    live: tokio::sync::Mutex<HashMap<String, Arc<Table>>>,
}

/// If there is no room, lets go of the games that are over or unwatched.
fn make_room(live: &mut HashMap<String, Arc<Table>>) -> Result<(), Failure> {
    if live.len() >= MOST_LIVE_GAMES {
        let is_wanted = |table: &Arc<Table>| {
            let snapshot = table.snapshots.borrow();
            !snapshot.is_saved || table.last_asked().elapsed() < UNWATCHED && !snapshot.is_over
        };
        live.retain(|_, table| Arc::strong_count(table) > 1 || is_wanted(table));
    }
    let full = || {
        Failure::new(
            StatusCode::TOO_MANY_REQUESTS,
            format!("{MOST_LIVE_GAMES} games are going on already; finish or close one"),
        )
    };
    (live.len() < MOST_LIVE_GAMES).then_some(()).ok_or_else(full)
}

impl Tables {
    pub(crate) fn new(host: Arc<Host>) -> Self {
        Self { host, live: Default::default() }
    }

    pub(crate) async fn start(&self, order: Order) -> Result<Arc<Table>, Failure> {
        let host = Arc::clone(&self.host);
        let mut play = blocking(move || order.set_up(&host)).await?;
        play.prepare().await?;
        let mut live = self.live.lock().await;
        make_room(&mut live)?;
        Stored::prune(&self.host.home, |id| live.contains_key(id));
        // Nobody else knows of it yet.
        let _ = play.keep();
        Ok(Arc::clone(live.entry(play.id.clone()).or_insert(Table::open(play))))
    }

    pub(crate) async fn find(&self, id: &str) -> Result<Arc<Table>, Failure> {
        let known = self.live.lock().await.get(id).cloned();
        if let Some(table) = known.filter(|table| table.is_current()) {
            return Ok(table);
        }
        // Loading a bot can take seconds, which the other games must not wait for.
        let (host, wanted) = (Arc::clone(&self.host), id.to_owned());
        let play = blocking(move || Stored::read(&host.home, &wanted)?.resume(&host, wanted)).await?;
        let mut live = self.live.lock().await;
        let running = live.remove(id).filter(|table| table.is_current());
        let table = running.map_or_else(|| make_room(&mut live).map(|()| Table::open(play)), Ok)?;
        live.insert(id.to_owned(), Arc::clone(&table));
        Ok(table)
    }

    /// Takes up the games that an earlier server could not finish saving, so that their tasks do.
    pub(crate) async fn save_what_is_owed(&self) {
        for id in tokio::task::block_in_place(|| Stored::owed(&self.host.home)) {
            // One whose bot is gone stays as it is.
            let _ = self.find(&id).await;
        }
    }

    pub(crate) fn unfinished(&self) -> Vec<Value> {
        Stored::unfinished(&self.host.home)
    }
}
