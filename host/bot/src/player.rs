//! One bot in one game.

use std::pin::Pin;
use std::sync::Arc;

use foible_engines::maia::{MAIA1_RATINGS, MaiaError, Network};
use foible_engines::uci::{EngineError, Pool};
use foible_engines::{Limit, StockfishMissing};
use foible_rules::History;
use foible_sandbox::wit::Needs;
use shakmaty::Move;

use crate::bot::Source;
use crate::file::MaiaModel;
use crate::turn::{Memory, Turn};
use crate::{Bot, Decision, Host, Lessons, NoticeKind, Notices, SearchMemo, Seed};

#[derive(Debug, thiserror::Error)]
pub enum PlayError {
    #[error("there is no legal move")]
    NoMove,
    #[error(transparent)]
    StockfishMissing(#[from] StockfishMissing),
    #[error("no engine \"{0}\" is registered; add it with `foible setup engine {0} PROGRAM`")]
    Unregistered(String),
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error(transparent)]
    Maia(#[from] MaiaError),
}

/// Boxed, so that a whole turn is compiled here and not again in every crate that awaits one.
type Pending<'a, T> = Pin<Box<dyn Future<Output = Result<T, PlayError>> + Send + 'a>>;

/// In seconds. All are absent in an untimed game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Clocks {
    pub own: Option<f64>,
    pub opponent: Option<f64>,
    pub start: Option<f64>,
    pub increment: Option<f64>,
    pub opponent_think_time: Option<f64>,
}

/// The circumstances of one move. The default is an untimed move among all legal ones.
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub clocks: Clocks,
    /// When searches must end.
    pub limit: Limit,
    /// The legal moves to choose among; all of them if empty.
    pub only: Vec<Move>,
    /// Evaluates the moves for the trace even if the bot does not need it. The choice is unaffected.
    pub evaluate: bool,
    /// A legal move that the bot is committed to. Its signals still run.
    pub premove: Option<Move>,
    /// Earlier searches to use again.
    pub memo: Option<Arc<SearchMemo>>,
}

/// Gives the same move for the same seed and game, however that game was reached.
#[derive(Clone)]
pub struct Player {
    pub(crate) host: Arc<Host>,
    pub(crate) bot: Arc<Bot>,
    pub(crate) seed: Seed,
    /// How far the user has moved the bot from its label.
    pub(crate) rating_shift: f64,
    pub(crate) opponent_rating: Option<f64>,
    pub(crate) mood: f64,
    pub(crate) offset: f64,
    pub(crate) lessons: Arc<Lessons>,
    /// A rehearsal holds every gate open and keeps searches shallow.
    pub(crate) is_rehearsing: bool,
    /// By ply: the game's fingerprint then, and what the steps remembered after that turn.
    remembered: Vec<Option<(u64, Memory)>>,
}

impl Player {
    pub fn new(host: Arc<Host>, bot: Arc<Bot>, seed: Seed) -> Self {
        let (rating_shift, opponent_rating, mood, remembered) = Default::default();
        Self {
            host,
            offset: bot.offset(),
            lessons: Arc::clone(&bot.lessons),
            bot,
            seed,
            rating_shift,
            opponent_rating,
            mood,
            is_rehearsing: false,
            remembered,
        }
    }

    /// Plays at this rating in place of the label. Curves and a hybrid's slots move with it.
    pub fn with_rating(self, rating: Option<f64>) -> Self {
        Self { rating_shift: rating.map_or(0.0, |rating| rating - self.bot.rating()), ..self }
    }

    pub fn with_opponent_rating(self, opponent_rating: Option<f64>) -> Self {
        Self { opponent_rating, ..self }
    }

    /// Starts the game in this mood, from -100 to 100.
    pub fn with_mood(self, mood: f64) -> Self {
        Self { mood, ..self }
    }

    /// Tries this offset in place of the file's.
    pub fn with_offset(self, offset: f64) -> Self {
        Self { offset, ..self }
    }

    /// Plays with these lessons in place of those that the bot was loaded with.
    pub fn with_lessons(self, lessons: Arc<Lessons>) -> Self {
        Self { lessons, ..self }
    }

    pub fn lessons(&self) -> &Lessons {
        &self.lessons
    }

    /// Stands for all that decides its moves, but for the seed and the engines' builds.
    pub fn fingerprint(&self) -> u64 {
        let numbers = [self.rating_shift, self.mood, self.offset];
        let settings = Seed(0).derive(serde_json::json!([self.bot.file, numbers, self.host.calibration]).to_string());
        let settings = self.lessons.mark().map_or(settings, |mark| settings.derive(mark));
        let books =
            self.bot.openings.iter().flat_map(|openings| &openings.books).filter_map(|book| book.shelf.open().0);
        let plugins = self.bot.steps.iter().map(|step| step.plugin.digest.as_slice());
        plugins.chain(books.map(foible_openings::Book::as_polyglot)).fold(settings, Seed::derive).0
    }

    fn pools(&self) -> impl Iterator<Item = &Pool> {
        let engines = &self.host.engines;
        engines.stockfish.iter().chain(self.bot.registered_engines().filter_map(|name| engines.registered.get(name)))
    }

    /// How many searches of its engines have failed for good, for any player.
    pub fn engine_failures(&self) -> usize {
        self.pools().map(Pool::failures).sum()
    }

    /// The builds of the engines and networks that it may use, which [`fingerprint`](Self::fingerprint) leaves out.
    ///
    /// # Errors
    ///
    /// When one of its engines fails.
    pub async fn builds(&self) -> Result<Vec<String>, PlayError> {
        let mut builds = Vec::new();
        for pool in self.pools() {
            builds.push(pool.build().await?);
        }
        let uses_maia3 = self.bot.slots.iter().any(|slot| matches!(slot.source, Source::Maia(MaiaModel::Maia3)));
        let networks = MAIA1_RATINGS.into_iter().map(Network::Maia1).chain(uses_maia3.then_some(Network::Maia3));
        let files = networks.filter_map(|network| std::fs::read(self.host.engines.maia.path(network)).ok());
        builds.push(format!("Maia ({:08x})", files.fold(Seed(0), Seed::derive).0 as u32));
        Ok(builds)
    }

    pub fn with_seed(self, seed: Seed) -> Self {
        Self { seed, remembered: Vec::new(), ..self }
    }

    pub fn mood(&self) -> f64 {
        self.mood
    }

    pub fn opponent_rating(&self) -> Option<f64> {
        self.opponent_rating
    }

    pub fn host(&self) -> &Arc<Host> {
        &self.host
    }

    /// The randomness for one moment of the game.
    pub(crate) fn seed_at(&self, history: &History) -> Seed {
        self.seed.derive(history.fingerprint().to_le_bytes())
    }

    pub fn bot(&self) -> &Arc<Bot> {
        &self.bot
    }

    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// The label, or the rating chosen in its place.
    pub fn rating(&self) -> f64 {
        self.bot.rating() + self.rating_shift
    }

    /// The rating that it is set to. Unlike a measured label, it may decide moves.
    pub(crate) fn nominal_rating(&self) -> f64 {
        self.bot.nominal_rating() + self.rating_shift
    }

    /// Loads the networks and starts the engines that the bot needs, so that its first move is quick.
    ///
    /// # Errors
    ///
    /// When one is missing or broken and nothing can stand in for it.
    pub fn prepare(&self) -> Pending<'_, Notices> {
        Box::pin(async {
            let (start, request) = (History::default(), Request::default());
            Turn::new(self, &start, &request, Memory::new())?.prepare().await
        })
    }

    /// Chooses a move for the side to move. A plugin's fault is in the trace, not an error.
    ///
    /// # Errors
    ///
    /// When there is no legal move, or the source cannot be asked.
    pub fn choose<'a>(&'a mut self, history: &'a History, request: &'a Request) -> Pending<'a, Decision> {
        Box::pin(self.take_turn(history, request))
    }

    async fn take_turn(&mut self, history: &History, request: &Request) -> Result<Decision, PlayError> {
        let replay = self.memory_before(history, request).await?;
        // Memory from a cut replay or from a turn among only some moves would spoil later moves too.
        let is_faithful = !was_cut(&replay.notices) && request.only.is_empty();
        let (mut decision, memory) = Turn::new(self, history, request, replay.memory)?.decide().await?;
        decision.notices.extend(replay.notices);
        if is_faithful {
            self.remember(history, memory);
        }
        Ok(decision)
    }

    /// How many of the steps must run to bring every memory up to date.
    fn steps_to_replay(&self) -> usize {
        let remembers = |step: &crate::Step| !step.bypass && step.plugin.descriptor().needs.contains(Needs::MEMORY);
        self.bot.steps.iter().rposition(remembers).map_or(0, |last| last + 1)
    }

    fn remember(&mut self, history: &History, memory: Memory) {
        if self.steps_to_replay() > 0 {
            self.remembered.resize(history.plies(), None);
            self.remembered.push(Some((history.fingerprint(), memory)));
        }
    }

    /// The memory after the bot's previous turn. Turns that this player did not see are replayed
    /// without clocks.
    async fn memory_before(&mut self, history: &History, request: &Request) -> Result<Replay, PlayError> {
        let (steps, plies) = (self.steps_to_replay(), history.plies());
        if steps == 0 {
            return Ok(Replay::default());
        }
        let known = (plies % 2..plies).step_by(2).rev().find_map(|ply| {
            let (fingerprint, memory) = self.remembered.get(ply)?.as_ref()?;
            (*fingerprint == history.fingerprint_after(ply)).then(|| (ply + 2, memory.clone()))
        });
        let (first_unseen, memory) = known.unwrap_or((plies % 2, Memory::new()));
        let mut replay = Replay { memory, notices: Notices::new() };
        if first_unseen < plies {
            let request = Request { limit: request.limit.halved(), memo: request.memo.clone(), ..Request::default() };
            let (mut earlier, mut fuel) = (history.prefix(first_unseen), 0);
            for pair in history.moves()[first_unseen..].chunks(2) {
                let mut turn = Turn::new(self, &earlier, &request, replay.memory)?;
                turn.fuel = fuel;
                let raised;
                (replay.memory, raised, fuel) = turn.replay(steps).await?;
                replay.notices.extend(raised);
                // The next move takes the replay up from here.
                if was_cut(&replay.notices) {
                    break;
                }
                self.remember(&earlier, replay.memory.clone());
                pair.iter().for_each(|&mv| earlier.play(mv));
            }
        }
        Ok(replay)
    }
}

#[derive(Default)]
struct Replay {
    memory: Memory,
    notices: Notices,
}

fn was_cut(notices: &Notices) -> bool {
    notices.iter().any(|notice| notice.kind == NoticeKind::CutShort)
}
