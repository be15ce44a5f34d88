//! One game on Lichess. The server's word is the only truth: whenever it is unclear what has
//! happened, the stream is opened again, since that starts with the whole game.

mod board;
mod chat;
mod turn;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use foible_bot::{Player, RATINGS};
use foible_game::{LastingMood, Opponent, SAVE_AGAIN};
use foible_store::{StoreError, write_atomically};
use foible_time::Timekeeper;
use tokio::sync::{Notify, watch};
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep_until};

use self::board::{Board, Update};
use self::chat::Chat;
use self::turn::Turn;
use crate::account::Shared;
use crate::events::{Full, GameEvent, Id, State};
use crate::feed::{Feed, Patience, Source};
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

struct Game {
    shared: Arc<Shared>,
    id: Id,
    source: Source,
    patience: watch::Sender<Patience>,
    feed: Feed<GameEvent>,
    board: Board,
    bot: Opponent,
    turn: Turn,
    chat: Chat,
    /// How long a move takes to arrive, as far as requests have shown.
    lag: Duration,
    /// When to claim the game of an opponent who has left, or never came.
    claim_at: Option<Instant>,
    /// Each notice is logged once in a game.
    told: Vec<String>,
    saving: Option<JoinHandle<()>>,
}

fn player(shared: &Shared, id: &Id, board: &Board, log: &Log) -> Player {
    let theirs = board.opponent().rating.map(|rating| rating.clamp(*RATINGS.start(), *RATINGS.end()));
    let lasting = LastingMood::of(&shared.bot, &shared.host.home);
    let mood = lasting.and_then(|mood| mood.at(Timekeeper::real().now()).map_err(|error| log(&error.to_string())).ok());
    let player = Player::new(Arc::clone(&shared.host), Arc::clone(&shared.bot), shared.api.seed_for(&id.to_string()));
    player
        .with_rating(theirs.filter(|_| shared.options.matches_rating))
        .with_opponent_rating(theirs)
        .with_mood(mood.unwrap_or(0.0))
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
pub(crate) async fn play(shared: Arc<Shared>, id: Id, link: Arc<Link>) -> bool {
    let (account_log, name) = (Arc::clone(&shared.log), id.clone());
    let log: Log = Arc::new(move |line| account_log(&format!("game {name}: {line}")));
    let (patience, hurry) = watch::channel(Board::patience_with(Some(board::FIRST_MOVE)));
    let source = Source {
        api: Arc::clone(&shared.api),
        path: format!("api/bot/game/stream/{id}"),
        patience: hurry,
        log: Arc::clone(&log),
    };
    let mut feed = Feed::open(source.clone(), Duration::ZERO);
    let Ok(full) =
        first_state(&mut feed, &link.bell).await.inspect_err(|error| log(&format!("cannot be followed: {error}")))
    else {
        return false;
    };
    let board = match Board::new(&full, &shared.profile.id) {
        Ok(board) => board,
        Err(cause) => {
            log(&format!("cannot be played: {cause}"));
            let leave =
                async |how: &str| shared.api.post_patiently(&format!("api/bot/game/{id}/{how}"), &[]).await.is_ok();
            return leave("abort").await || leave("resign").await;
        }
    };
    link.is_correspondence.store(board.is_correspondence(), Ordering::Relaxed);
    log(&format!("plays {} against {}, {}", board.side, board.opponent().name(), shared.api.url(&id.to_string())));
    let (bot, lag) = (Opponent::new(player(&shared, &id, &board, &log)), shared.options.lag);
    let (turn, chat, claim_at, told, saving) = Default::default();
    let mut game = Game { shared, id, source, patience, feed, board, bot, turn, chat, lag, claim_at, told, saving };
    game.greet(full.state.moves.split_whitespace().count());
    let result = game.run(full.state, &link.bell).await;
    result.as_ref().err().inspect(|error| log(&format!("cannot be followed: {error}")));
    game.finish().await;
    result.is_ok()
}

impl Game {
    fn log(&self, line: &str) {
        (self.source.log)(line);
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

    async fn take_in(&mut self, state: State, is_whole: bool, heard_at: Instant) {
        let was_offered = self.board.is_offered_a_draw();
        match self.board.update(state, is_whole, heard_at) {
            Update::Doubtful => return self.look_again_soon(),
            Update::Moved => {
                self.next_turn();
                // Whoever has just moved is there.
                self.claim_at = self.board.no_show().or(self.claim_at.filter(|_| !self.board.is_own_turn()));
                self.save();
            }
            Update::Same if is_whole => self.turn.was_not_carried_out(),
            Update::Same => {}
        }
        self.patience.send_replace(self.board.patience());
        if self.board.state.is_over() {
            return;
        }
        if self.board.is_offered_a_draw() && !was_offered {
            let accepts = self.bot.player().accepts_draw(&self.board.history, self.board.side, &self.request()).await;
            self.post_once(if accepts { "draw/yes" } else { "draw/no" }).await;
        }
    }

    async fn hear(&mut self, (event, heard_at): (GameEvent, Instant)) {
        match event {
            GameEvent::GameFull(full) => self.take_in(full.state, true, heard_at).await,
            GameEvent::GameState(state) => self.take_in(state, false, heard_at).await,
            GameEvent::ChatLine { room, username, text } => self.answer(&room, &username, &text),
            GameEvent::OpponentGone { gone, claim_win_in_seconds: seconds } => {
                self.claim_at = seconds
                    .filter(|_| gone)
                    .map(|seconds| Instant::now() + Duration::from_secs(seconds.into()))
                    .or(self.board.no_show());
            }
        }
    }

    async fn run(&mut self, first: State, bell: &Notify) -> Result<(), ApiError> {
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
            () = at(claim_at) => {
                                self.claim_at = Some(Instant::now() + CLAIM_AGAIN);
                                self.post_once(if self.board.history.plies() < 2 { "abort" } else { "claim-victory" }).await;
                            }
                        }
        }
        Ok(())
    }

    fn file(&self) -> (PathBuf, String) {
        let folder = self.shared.host.home.lichess_games().join(self.shared.profile.name());
        let record = self.board.record(&self.bot, &self.shared.api.url(&self.id.to_string()));
        (folder.join(format!("{}.pgn", self.id)), record.to_string())
    }

    /// Stores something now, and if that fails, again and again in the background until it works.
    fn persist(&self, store: impl Fn() -> Result<(), StoreError> + Send + 'static) {
        let Err(error) = tokio::task::block_in_place(&store) else { return };
        self.log(&error.to_string());
        let log = Arc::clone(&self.source.log);
        if error.may_pass() {
            tokio::spawn(async move {
                while tokio::task::block_in_place(&store).is_err() {
                    tokio::time::sleep(SAVE_AGAIN).await;
                }
                log("what could not be saved is saved now");
            });
        }
    }

    /// In the background, unless the last save is still going on.
    fn save(&mut self) {
        if self.board.history.plies() == 0 || self.saving.as_ref().is_some_and(|saving| !saving.is_finished()) {
            return;
        }
        let ((path, pgn), log) = (self.file(), Arc::clone(&self.source.log));
        let write = move || write_atomically(&path, pgn.as_bytes()).unwrap_or_else(|error| log(&error.to_string()));
        self.saving = Some(tokio::task::spawn_blocking(write));
    }

    async fn finish(&mut self) {
        // The last save must not be overtaken by an earlier one.
        if let Some(saving) = self.saving.take() {
            saving.await.unwrap_or_else(|panic| self.log(&panic.to_string()));
        }
        if self.board.history.plies() > 0 {
            let (path, pgn) = self.file();
            self.persist(move || write_atomically(&path, pgn.as_bytes()));
        }
        let score = self.board.score();
        if let Some((mood, score)) = LastingMood::of(&self.shared.bot, &self.shared.host.home).zip(score) {
            let (id, feeling) = (self.id.to_string(), self.bot.feeling());
            self.persist(move || mood.after_game(Some(&id), score, feeling, Timekeeper::real().now()).map(drop));
        }
        let result = score.map_or("no result", |score| ["lost", "drawn", "won"][(2.0 * score) as usize]);
        self.log(&format!("{result} ({})", self.board.state.status));
    }
}
