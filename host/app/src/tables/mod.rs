//! The games in progress. Each has a task that owns it, and a file from which it can be taken up again.

mod claim;
mod order;
mod play;
mod stored;
mod task;
mod thoughts;
mod turn_time;
mod view;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use axum::http::StatusCode;
use foible::Host;
use foible::library::store::GuestId;
use foible::platform::tasks::{block_in_place, spawn};
use foible::platform::time::Instant;
use serde_json::Value;
use tokio::sync::{mpsc, oneshot, watch};

use self::claim::Claim;
pub(crate) use self::order::Order;
use self::play::CommandWithReply;
pub(crate) use self::play::GameCommand;
use self::stored::TableFile;
pub(crate) use self::stored::{Unfinished, no_such_game};
use self::task::GameTask;
#[cfg(not(target_family = "wasm"))]
pub(crate) use self::view::GameView;
use self::view::Snapshot;
use crate::error::{Refusal, blocking};
use crate::visitor::Visitor;

pub(crate) const MOST_LIVE_GAMES: usize = 250;
/// A game that nobody has asked about for this long may give up its place. Its file stays.
const UNWATCHED: Duration = Duration::from_secs(60);
/// A page that still shows a finished game asks about it again within this time.
const LEFT_BEHIND: Duration = Duration::from_secs(2);

/// The game's task ends when the last of these is dropped.
pub(crate) struct LiveGame {
    /// Who plays it, unless the owner does.
    pub guest: Option<GuestId>,
    claim: Claim,
    commands: mpsc::Sender<CommandWithReply>,
    snapshots: watch::Receiver<Snapshot>,
    last_asked: watch::Sender<Instant>,
}

impl LiveGame {
    fn open(play: GameTask) -> Arc<Self> {
        let ((commands, inbox), (publisher, snapshots)) =
            (mpsc::channel(8), watch::channel(play.snapshot()));
        let (last_asked, looks) = watch::channel(Instant::now());
        let (guest, claim) = (play.guest.clone(), play.claim.clone());
        spawn(play.run(inbox, publisher, looks));
        Arc::new(Self {
            guest,
            claim,
            commands,
            snapshots,
            last_asked,
        })
    }

    /// Whether its task is running, and holds the game as its file has it.
    fn is_current(&self) -> bool {
        !self.commands.is_closed() && block_in_place(|| self.claim.holds())
    }

    pub(crate) fn note_a_look(&self) {
        self.last_asked.send_replace(Instant::now());
    }

    pub(crate) fn state(&self) -> Value {
        self.note_a_look();
        self.snapshots.borrow().now()
    }

    pub(crate) async fn changed_from(&self, version: u64) {
        // A task that has ended has nothing more to say.
        let _ = self
            .snapshots
            .clone()
            .wait_for(|snapshot| snapshot.version != version)
            .await;
    }

    pub(crate) async fn send(&self, command: GameCommand) -> Result<(), Refusal> {
        let (reply, replied) = oneshot::channel();
        let gone = || Refusal::unavailable("this game has stopped; reload the page");
        self.commands
            .send((command, reply))
            .await
            .map_err(|_| gone())?;
        replied.await.map_err(|_| gone())?
    }
}

pub(crate) struct LiveGames {
    host: Arc<Host>,
    live: tokio::sync::Mutex<HashMap<String, Arc<LiveGame>>>,
}

/// Lets go of the finished games that nobody looks at and, if there is no room, of all that are over or unwatched.
fn make_room(live: &mut HashMap<String, Arc<LiveGame>>) -> Result<(), Refusal> {
    let is_full = live.len() >= MOST_LIVE_GAMES;
    let can_go = |table: &Arc<LiveGame>| {
        let (snapshot, unasked) = (
            table.snapshots.borrow(),
            table.last_asked.borrow().elapsed(),
        );
        let is_unwanted = if snapshot.is_over {
            is_full || unasked >= LEFT_BEHIND
        } else {
            is_full && unasked >= UNWATCHED
        };
        is_unwanted && snapshot.is_saved
    };
    live.retain(|_, table| Arc::strong_count(table) > 1 || !can_go(table));
    let full = || {
        Refusal::new(
            StatusCode::TOO_MANY_REQUESTS,
            format!("{MOST_LIVE_GAMES} games are going on already; finish or close one"),
        )
    };
    (live.len() < MOST_LIVE_GAMES)
        .then_some(())
        .ok_or_else(full)
}

impl LiveGames {
    pub(crate) fn new(host: Arc<Host>) -> Self {
        Self {
            host,
            live: Default::default(),
        }
    }

    pub(crate) async fn start(
        &self,
        order: Order,
        guest: Option<GuestId>,
    ) -> Result<Arc<LiveGame>, Refusal> {
        let host = Arc::clone(&self.host);
        let mut play = blocking(move || GameTask::start(order, guest, &host)).await?;
        play.prepare().await?;
        let mut live = self.live.lock().await;
        make_room(&mut live)?;
        TableFile::prune(&self.host.home, |id| live.contains_key(id));
        // Nobody else knows of it yet.
        let _ = play.keep();
        Ok(Arc::clone(
            live.entry(play.id.clone()).or_insert(LiveGame::open(play)),
        ))
    }

    pub(crate) async fn find(&self, id: &str) -> Result<Arc<LiveGame>, Refusal> {
        let known = self.live.lock().await.get(id).cloned();
        if let Some(table) = known.filter(|table| table.is_current()) {
            return Ok(table);
        }
        // Loading a bot can take seconds, which the other games must not wait for.
        let (host, wanted) = (Arc::clone(&self.host), id.to_owned());
        let play = blocking(move || GameTask::resume(&host, wanted)).await?;
        let mut live = self.live.lock().await;
        let running = live.remove(id).filter(|table| table.is_current());
        let table =
            running.map_or_else(|| make_room(&mut live).map(|()| LiveGame::open(play)), Ok)?;
        live.insert(id.to_owned(), Arc::clone(&table));
        Ok(table)
    }

    /// Takes up the games that an earlier server could not finish saving, so that their tasks do.
    pub(crate) async fn save_what_is_owed(&self) {
        for id in block_in_place(|| TableFile::owed(&self.host.home)) {
            // One whose bot is gone stays as it is.
            let _ = self.find(&id).await;
        }
    }

    /// How many games that are not over play with this pack.
    pub(crate) fn needing(&self, name: &str, version: &str) -> usize {
        TableFile::needing(&self.host.home, name, version)
    }

    /// A person's unfinished games, or the latest between bots.
    pub(crate) fn listed(&self, guest: Option<&GuestId>, are_watched: bool) -> Vec<Unfinished> {
        TableFile::listed(&self.host.home, guest, are_watched)
    }

    /// Takes a game off the lists, and stops it if bots play it. That works even if its bot is gone.
    pub(crate) async fn put_away(&self, id: &str, visitor: &Visitor) -> Result<(), Refusal> {
        block_in_place(|| TableFile::put_away(&self.host.home, id, visitor))?;
        let running = self.live.lock().await.get(id).cloned();
        if let Some(table) = running {
            // A person's game has no pace, and refuses this.
            let _ = table.send(GameCommand::Pace { seconds: None }).await;
        }
        Ok(())
    }

    /// Lists a game again that was put away, since it is being played on.
    pub(crate) fn bring_back(&self, id: &str) {
        block_in_place(|| TableFile::bring_back(&self.host.home, id));
    }
}
