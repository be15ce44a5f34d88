//! One game on Lichess. The server's word is the only truth: whenever it is unclear what has
//! happened, the stream is opened again, since that starts with the whole game.

mod aside;
mod board;
mod chat;
mod delivery;
mod turn;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use foible::bot::RATINGS;
use foible::library::games::{Archive, GameSaver, SAVE_AGAIN, SavedGame, Stakes};
use foible::library::time::Timekeeper;
use foible::session::{Action, Conditions, Event, Referee, Session, Unrecorded, recorded_player};
use shakmaty::ByColor;
use tokio::sync::{Notify, watch};
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep_until};

use self::board::{BoardChange, ServerGame};
use self::delivery::Delivery;
use crate::events::{Full, GameEvent, GameState, Id};
use crate::feed::{Feed, FeedSource, Patience};
use crate::profile::AccountState;
use crate::{ApiError, Log};

const CLAIM_AGAIN: Duration = Duration::from_secs(5);
/// How long a game that is known to be over may take to say how.
const LAST_LOOK: Duration = Duration::from_secs(15);

/// How often a correspondence game looks whether it is its turn.
const LOOK_IN: Duration = Duration::from_secs(300);

/// What an account and the task of one of its games tell each other.
#[derive(Default)]
pub(crate) struct Link {
    /// Has the task look at the game again.
    pub bell: Notify,
    is_correspondence: AtomicBool,
}

impl Link {
    pub(crate) fn is_correspondence(&self) -> bool {
        self.is_correspondence.load(Ordering::Relaxed)
    }
}

struct LichessGame {
    shared: Arc<AccountState>,
    id: Id,
    source: FeedSource,
    patience: watch::Sender<Patience>,
    feed: Feed<GameEvent>,
    board: ServerGame,
    session: Session,
    time: Timekeeper,
    turn: Delivery,
    /// When it last answered commands in the chat, and when its voice last spoke there.
    answered: Vec<Instant>,
    spoke: Vec<Instant>,
    /// How long a move takes to arrive, as far as requests have shown.
    lag: Duration,
    /// When to claim the game of an opponent who has left, or never came.
    claim_at: Option<Instant>,
    /// Each notice is logged once in a game.
    told: Vec<String>,
    saving: Option<JoinHandle<()>>,
}

fn saved_game(shared: &AccountState, id: &Id) -> SavedGame {
    let account = foible::platform::names::storable(shared.profile.name());
    let folder = shared.host.home.lichess_games().join(account);
    Archive::in_folder(folder).place_named(id.to_string())
}

/// A game that an earlier run began goes on from its file.
fn session(
    shared: &AccountState,
    id: &Id,
    board: &ServerGame,
    now: Duration,
    log: &Log,
) -> Session {
    let conditions = Conditions {
        referee: Referee::Server,
        is_muted: shared.options.is_muted,
        ..Conditions::default()
    };
    let earlier = saved_game(shared, id)
        .read()
        .ok()
        .filter(|record| record.result() == "*");
    let resumed = earlier.and_then(|record| {
        let mut players = ByColor::default();
        players[board.side] = Some(recorded_player(
            &shared.host.backend,
            &record,
            board.side,
            &shared.bot,
        )?);
        let unrecorded = aside::read(&saved_game(shared, id));
        let unrecorded = unrecorded.inspect_err(|error| log(&error.to_string()));
        Some(Session::resume(
            &record,
            players,
            unrecorded.ok().flatten().unwrap_or(Unrecorded::since(now)),
            conditions.clone(),
            now,
        ))
    });
    let mut session = resumed.unwrap_or_else(|| {
        let theirs = board
            .opponent()
            .rating
            .map(|rating| rating.clamp(*RATINGS.start(), *RATINGS.end()));
        let player = shared.host.player(
            Arc::clone(&shared.bot),
            shared.api.seed_for(&id.to_string()),
        );
        let player = player
            .with_rating(theirs.filter(|_| shared.options.matches_rating))
            .with_opponent_rating(theirs);
        let (player, failures) =
            Stakes::new(&shared.bot, &shared.host.home, true, false).recall(player, now);
        failures
            .iter()
            .for_each(|failure| log(&failure.to_string()));
        Session::against(
            board.history.clone(),
            (player, board.side),
            "",
            conditions,
            now,
        )
    });
    session.set_tag("Site", shared.api.url(&id.to_string()));
    for (name, value) in board.tags() {
        session.set_tag(name, value);
    }
    session
}

async fn first_state(feed: &mut Feed<GameEvent>, bell: &Notify) -> Result<Box<Full>, ApiError> {
    let read = async {
        loop {
            if let (GameEvent::GameFull(full), _) = feed.next().await? {
                return Ok(full);
            }
        }
    };
    tokio::select! {
        full = read => full,
        () = async { (bell.notified().await, tokio::time::sleep(LAST_LOOK).await).1 } => Err(over_unseen()),
    }
}

fn over_unseen() -> ApiError {
    ApiError::Unsure("it is over, and its stream does not say how".to_owned())
}

/// Never ends without a moment.
async fn at(moment: Option<Instant>) {
    match moment {
        Some(moment) => sleep_until(moment).await,
        None => std::future::pending().await,
    }
}

/// Says whether the game is over, and not just out of reach.
pub(crate) async fn play(shared: Arc<AccountState>, id: Id, link: Arc<Link>) -> bool {
    let (account_log, name) = (Arc::clone(&shared.log), id.clone());
    let log: Log = Arc::new(move |line| account_log(&format!("game {name}: {line}")));
    let (patience, hurry) = watch::channel(ServerGame::patience_with(Some(board::FIRST_MOVE)));
    let source = FeedSource {
        api: Arc::clone(&shared.api),
        path: format!("api/bot/game/stream/{id}"),
        patience: hurry,
        log: Arc::clone(&log),
    };
    let mut feed = Feed::open(source.clone(), Duration::ZERO);
    let Ok(full) = first_state(&mut feed, &link.bell)
        .await
        .inspect_err(|error| log(&format!("cannot be followed: {error}")))
    else {
        return false;
    };
    let board = match ServerGame::new(&full, &shared.profile.id) {
        Ok(board) => board,
        Err(cause) => {
            log(&format!("cannot be played: {cause}"));
            let leave = async |how: &str| {
                shared
                    .api
                    .post_patiently(&format!("api/bot/game/{id}/{how}"), &[])
                    .await
                    .is_ok()
            };
            return leave("abort").await || leave("resign").await;
        }
    };
    link.is_correspondence
        .store(board.is_correspondence(), Ordering::Relaxed);
    log(&format!(
        "plays {} against {}, {}",
        board.side,
        board.opponent().name(),
        shared.api.url(&id.to_string())
    ));
    let (time, lag) = (Timekeeper::real(), shared.options.lag);
    let session = session(&shared, &id, &board, time.now(), &log);
    let (turn, answered, spoke, claim_at, told, saving) = Default::default();
    let mut game = LichessGame {
        shared,
        id,
        source,
        patience,
        feed,
        board,
        session,
        time,
        turn,
        answered,
        spoke,
        lag,
        claim_at,
        told,
        saving,
    };
    game.greet(full.state.moves.split_whitespace().count());
    let result = game.run(full.state, &link.bell).await;
    result
        .as_ref()
        .err()
        .inspect(|error| log(&format!("cannot be followed: {error}")));
    game.finish().await;
    result.is_ok()
}

impl LichessGame {
    fn log(&self, line: &str) {
        (self.source.log)(line);
    }

    /// Hands the session an event, and logs what it has to say.
    async fn tell(&mut self, event: Event) -> Vec<Action> {
        let actions = self.session.handle(event, self.time.now()).await;
        let actions = actions
            .inspect_err(|error| self.log(&error.to_string()))
            .unwrap_or_default();
        for action in &actions {
            match action {
                Action::Notify(remark) if !self.told.contains(remark) => {
                    self.log(remark);
                    self.told.push(remark.clone());
                }
                Action::Speak { line, .. } => self.speak(line),
                _ => {}
            }
        }
        actions
    }

    fn path(&self, action: &str) -> String {
        format!("api/bot/game/{}/{action}", self.id)
    }

    /// A "yes" that came late or twice would be an offer of the bot's own, so there is no second try.
    async fn post_once(&self, action: &str) -> bool {
        let api = &self.shared.api;
        api.cooling_off().is_zero()
            && api
                .post(&self.path(action), &[], self.request_patience())
                .await
                .inspect_err(|error| self.log(&format!("{action}: {error}")))
                .is_ok()
    }

    /// Plays nothing until the server has sent the whole game again.
    fn look_again(&mut self, after: Duration) {
        self.feed = Feed::open(self.source.clone(), after);
        self.board.is_trusted = false;
    }

    /// With a delay that grows for as long as the position stays the same.
    fn look_again_soon(&mut self) {
        let delay = self.turn.next_delay(&self.board);
        self.look_again(delay);
    }

    async fn take_in(&mut self, state: GameState, is_whole: bool, heard_at: Instant) {
        let was_offered = self.board.is_offered_a_draw();
        match self.board.update(state, is_whole, heard_at) {
            BoardChange::Doubtful => return self.look_again_soon(),
            BoardChange::Moved => {
                self.next_turn();
                self.tell(Event::Report(self.board.report())).await;
                // Whoever has just moved is there.
                self.claim_at = self
                    .board
                    .no_show()
                    .or(self.claim_at.filter(|_| !self.board.is_own_turn()));
                self.save();
            }
            BoardChange::Same if is_whole => self.turn.was_not_carried_out(),
            BoardChange::Same => {}
        }
        self.patience.send_replace(self.board.patience());
        if self.board.state.is_over() {
            return;
        }
        if self.board.is_offered_a_draw() && !was_offered {
            let answer = self.tell(Event::OfferDraw(!self.board.side)).await;
            let accepts = answer
                .iter()
                .any(|action| matches!(action, Action::AcceptDraw));
            self.post_once(if accepts { "draw/yes" } else { "draw/no" })
                .await;
        }
    }

    async fn hear(&mut self, (event, heard_at): (GameEvent, Instant)) {
        match event {
            GameEvent::GameFull(full) => self.take_in(full.state, true, heard_at).await,
            GameEvent::GameState(state) => self.take_in(state, false, heard_at).await,
            GameEvent::ChatLine {
                room,
                username,
                text,
            } => self.answer(&room, &username, &text).await,
            GameEvent::OpponentGone {
                gone,
                claim_win_in_seconds: seconds,
            } => {
                self.claim_at = seconds
                    .filter(|_| gone)
                    .map(|seconds| Instant::now() + Duration::from_secs(seconds.into()))
                    .or(self.board.no_show());
            }
        }
    }

    async fn run(&mut self, first: GameState, bell: &Notify) -> Result<(), ApiError> {
        self.take_in(first, true, Instant::now()).await;
        self.claim_at = self.board.no_show();
        let mut give_up_at = None;
        while !self.board.state.is_over() {
            // Thinking is bounded by the clock, and is never interrupted, so chat cannot starve it.
            if !self.feed.has_news() {
                self.think().await;
            }
            let (due, claim_at, dozes_at) = (self.due(), self.claim_at, self.board.dozes_at());
            tokio::select! {
                biased;
                event = self.feed.next() => self.hear(event?).await,
                answer = self.turn.answer() => self.answered(answer),
                () = bell.notified() => {
                    give_up_at.get_or_insert(Instant::now() + LAST_LOOK);
                    self.look_again(Duration::ZERO);
                }
                () = at(give_up_at) => return Err(over_unseen()),
                () = at(due) => self.act().await,
                () = at(dozes_at) => self.look_again(LOOK_IN),
                () = at(claim_at) => self.claim().await,
            }
        }
        Ok(())
    }

    async fn claim(&mut self) {
        self.claim_at = Some(Instant::now() + CLAIM_AGAIN);
        let action = if self.board.history.plies() < 2 {
            "abort"
        } else {
            "claim-victory"
        };
        self.post_once(action).await;
    }

    /// In the background, unless the last save is still going on.
    fn save(&mut self) {
        if self.board.history.plies() == 0
            || self
                .saving
                .as_ref()
                .is_some_and(|saving| !saving.is_finished())
        {
            return;
        }
        let (saved, record) = (saved_game(&self.shared, &self.id), self.session.record());
        let (log, unrecorded) = (Arc::clone(&self.source.log), self.session.unrecorded());
        let write = move || {
            saved
                .write(&record)
                .and_then(|()| aside::write(&saved, unrecorded))
                .unwrap_or_else(|error| log(&error.to_string()))
        };
        self.saving = Some(tokio::task::spawn_blocking(write));
    }

    /// Saves now, and if that fails, again and again in the background until it works.
    fn persist(&self, mut saver: GameSaver) {
        let (time, log) = (self.time.clone(), Arc::clone(&self.source.log));
        for failure in tokio::task::block_in_place(|| saver.save(time.now())) {
            log(&failure.to_string());
        }
        if !saver.is_saved() {
            tokio::spawn(async move {
                while !saver.is_saved() {
                    tokio::time::sleep(SAVE_AGAIN).await;
                    tokio::task::block_in_place(|| saver.save(time.now()));
                }
                log("what could not be saved is saved now");
            });
        }
    }

    async fn finish(&mut self) {
        // The last save must not be overtaken by an earlier one.
        if let Some(saving) = self.saving.take() {
            saving
                .await
                .unwrap_or_else(|panic| self.log(&panic.to_string()));
        }
        let outcome = self.board.outcome();
        let mut actions = self.tell(Event::Report(self.board.report())).await;
        match outcome {
            Some(outcome) => actions.extend(self.tell(Event::End(outcome)).await),
            None => actions.extend((self.board.history.plies() > 0).then_some(Action::Save)),
        }
        let stakes = Stakes::new(&self.shared.bot, &self.shared.host.home, true, false);
        let mut saver = GameSaver::new(saved_game(&self.shared, &self.id), stakes, &self.session);
        saver.heed(&self.session, &actions, self.time.now());
        self.persist(saver);
        if outcome.is_some() {
            aside::remove(&saved_game(&self.shared, &self.id));
        }

        let score = outcome.map(|outcome| outcome.score(self.board.side));
        let result = score.map_or("no result", |score| {
            ["lost", "drawn", "won"][(2.0 * score) as usize]
        });
        self.log(&format!("{result} ({})", self.board.state.status));
    }
}
