//! One move, from the source's priors to the seeded draw.
//!
//! Everything costly (priors, searches, signals) is worked out on first use and then kept, so a bot
//! pays only for what its steps really ask for on this turn.

mod book;
mod evaluation;
mod facts;
mod floor;
mod lessons;
mod modulation;
mod signals;
mod source;
mod steps;
mod style;
mod swindle;

use std::sync::Arc;
use std::time::{Duration, Instant};

use foible_engines::Limit;
use foible_rules::History;
use foible_sandbox::{Instance, wit};
use indexmap::IndexMap;
use shakmaty::Move;

use self::evaluation::{Searches, losses};
pub use self::facts::{SHARPNESS_SEARCH, sharpness};
use self::source::Prior;
pub use self::style::style_push;
use crate::file::Pick;
use crate::signals::HostSignal;
use crate::{Bot, Candidate, Decision, FloorTrace, Notice, NoticeKind, Notices, PlayError, Player, Request, Seed};
use crate::{Exemption, StepTrace, bot};

/// What each step carries from one turn to the next, by the step's index.
pub(crate) type Memory = Vec<Vec<u8>>;

/// No step can make the bot pause for longer.
const LONGEST_THINK: f64 = 300.0;

pub(crate) struct Turn<'a> {
    player: &'a Player,
    bot: &'a Bot,
    history: &'a History,
    request: &'a Request,
    /// Differs by position; the player's own seed lasts the game.
    seed: Seed,
    moves: Vec<Move>,
    memory: Memory,
    settings: Settings,
    limit: Limit,
    /// Signals written by steps. They hide the host's signals of the same name.
    published: IndexMap<String, f64>,
    /// The host's costly signals that have been read.
    computed: IndexMap<&'static str, f64>,
    facts: Vec<(String, Vec<Option<f64>>)>,
    prior: Option<Arc<Prior>>,
    predictions: source::Predictions,
    searches: Searches,
    instances: Vec<Instance>,
    /// The candidates as plugins get them; empty until the first does.
    wired: Vec<wit::Candidate>,
    weights: Vec<f64>,
    past_floor: Vec<bool>,
    floor: Option<FloorTrace>,
    exemption: Option<Exemption>,
    skips_pipeline: bool,
    /// An earlier turn, run again for the sake of memory.
    is_replay: bool,
    traces: Vec<StepTrace>,
    notices: Notices,
    engine_time: Duration,
    started: Instant,
    /// Used by this move's plugins, in replayed turns too.
    pub fuel: u64,
}

/// The bot's own numbers on this turn, after modulation.
#[derive(Clone, Debug, PartialEq)]
struct Settings {
    rating: f64,
    budget: f64,
    floor: Option<f64>,
    /// The slot that is this move's source, with its rating and Skill Level.
    slot: usize,
    slot_rating: f64,
    skill: Option<u8>,
    depth: Option<u32>,
    nodes: Option<u64>,
    eval_depth: u32,
}

fn normalised(weights: &[f64]) -> Vec<f64> {
    let total: f64 = weights.iter().sum();
    weights.iter().map(|weight| if total > 0.0 { weight / total } else { 0.0 }).collect()
}

impl<'a> Turn<'a> {
    pub(crate) fn new(
        player: &'a Player,
        history: &'a History,
        request: &'a Request,
        mut memory: Memory,
    ) -> Result<Self, PlayError> {
        let bot = &*player.bot;
        let mut moves = history.legal_moves();
        if moves.iter().any(|mv| request.only.contains(mv)) {
            moves.retain(|mv| request.only.contains(mv));
        }
        if moves.is_empty() {
            return Err(PlayError::NoMove);
        }
        memory.resize(bot.steps.len(), Vec::new());
        let rating = bot::RATING.fit(player.nominal_rating());
        let settings = Settings {
            rating,
            budget: bot.budget.fixed,
            floor: None,
            slot: 0,
            slot_rating: rating,
            skill: None,
            depth: bot.caps.depth.as_ref().map(|depth| depth.fixed as u32),
            nodes: bot.caps.nodes.as_ref().map(|nodes| nodes.fixed as u64),
            eval_depth: bot.caps.eval_depth.fixed as u32,
        };
        Ok(Self {
            player,
            bot,
            history,
            request,
            seed: player.seed_at(history),
            past_floor: vec![false; moves.len()],
            moves,
            memory,
            settings,
            limit: request.limit.clone(),
            published: IndexMap::new(),
            computed: IndexMap::new(),
            facts: Vec::new(),
            prior: None,
            predictions: Vec::new(),
            searches: Searches::default(),
            instances: Vec::new(),
            wired: Vec::new(),
            weights: Vec::new(),
            floor: None,
            exemption: None,
            skips_pipeline: false,
            is_replay: false,
            traces: Vec::new(),
            notices: Notices::new(),
            engine_time: Duration::ZERO,
            started: Instant::now(),
            fuel: 0,
        })
    }

    fn notify(&mut self, kind: NoticeKind, message: impl AsRef<str>) {
        self.notices.insert(Notice { kind, message: foible_text::printable(message.as_ref()) });
    }

    /// Runs only the first `steps` steps, for the sake of their memory. Also gives the fuel used so far.
    pub(crate) async fn replay(mut self, steps: usize) -> Result<(Memory, Notices, u64), PlayError> {
        self.is_replay = true;
        self.run_signals(steps.min(self.bot.signal_steps)).await?;
        if steps > self.bot.signal_steps {
            self.run_pipeline(steps).await?;
        }
        Ok((self.memory, self.notices, self.fuel))
    }

    async fn run_signals(&mut self, end: usize) -> Result<(), PlayError> {
        self.settle().await?;
        for index in 0..end {
            self.run_step(index).await?;
        }
        Ok(())
    }

    async fn run_pipeline(&mut self, end: usize) -> Result<(), PlayError> {
        if self.bot.signal_steps > 0 {
            self.settle().await?;
        }
        match self.exempt_weights().await? {
            Some((exemption, weights)) => (self.exemption, self.weights) = (Some(exemption), weights),
            None => self.start_from_priors().await?,
        }
        for index in self.bot.signal_steps..end {
            self.run_step(index).await?;
        }
        Ok(())
    }

    /// The weights of a premove, a book move or a swindle. Only a styled book's meet the pipeline.
    async fn exempt_weights(&mut self) -> Result<Option<(Exemption, Vec<f64>)>, PlayError> {
        let exempt = if let Some(premove) = self.request.premove.filter(|mv| self.moves.contains(mv)) {
            Some((Exemption::Premove, self.moves.iter().map(|&mv| f64::from(mv == premove)).collect()))
        } else if let Some((shares, pick)) = self.consult_books().await {
            let shares = self.prior.insert(Arc::new(shares));
            let weights = if pick == Pick::MainLine { shares.certain() } else { shares.probabilities.clone() };
            if pick == Pick::Styled {
                // No stage may bring back a move that the book lacks.
                self.past_floor = weights.iter().map(|&weight| weight == 0.0).collect();
                return Ok(Some((Exemption::Book, weights)));
            }
            Some((Exemption::Book, weights))
        } else {
            self.swindle().await?.map(|weights| (Exemption::Swindle, weights))
        };
        self.skips_pipeline = exempt.is_some();
        Ok(exempt)
    }

    async fn start_from_priors(&mut self) -> Result<(), PlayError> {
        let prior = self.prior().await?;
        self.weights.clone_from(&prior.probabilities);
        if let Some(limit) = self.settings.floor {
            self.past_floor = floor::forbidden(&self.losses().await?, prior.likeliest, limit);
            self.weights = floor::enforce(&self.weights, &self.past_floor).unwrap_or_else(|| prior.certain());
            self.floor = Some(FloorTrace { limit, probabilities: self.weights.clone(), overruled: false });
        }
        Ok(())
    }

    pub(crate) async fn decide(mut self) -> Result<(Decision, Memory), PlayError> {
        self.run_signals(self.bot.signal_steps).await?;
        self.run_pipeline(self.bot.steps.len()).await?;

        let prior = self.prior().await?;
        let surviving = floor::enforce(&self.weights, &self.past_floor);
        if let Some(floor) = &mut self.floor {
            floor.overruled = surviving.is_none();
        }
        let mut probabilities = surviving.unwrap_or_else(|| prior.certain());
        let avoided = self.heed_lessons(&mut probabilities);
        let chosen = self.seed.draw("move", &probabilities);

        if self.request.evaluate && self.player.host.engines.stockfish.is_ok() {
            self.evaluation().await;
        }
        let evaluation = self.free_evaluation().await;
        let evals = self.scores_or_blanks(evaluation.as_deref());
        let losses = losses(&evals, prior.likeliest);
        let continuation = |mv| Some(evaluation.as_ref()?.analysis.line(mv)?.continuation.clone());
        let candidate = |index: usize| Candidate {
            mv: self.moves[index],
            prior: prior.probabilities[index],
            probability: probabilities[index],
            eval: evals[index],
            loss: losses[index],
            past_floor: self.past_floor[index] && self.exemption.is_none(),
            continuation: continuation(self.moves[index]).unwrap_or_default(),
        };
        let candidates = (0..self.moves.len()).map(candidate).collect();

        let analyses = prior.analysis.iter().chain(evaluation.iter().map(|evaluation| &evaluation.analysis));
        let line = analyses.filter_map(|analysis| Some((analysis.line(self.moves[chosen])?, analysis.depth))).next();
        let think_time = self.published.get(HostSignal::ThinkTime.name());
        let decision = Decision {
            position: self.history.position().clone(),
            seed: self.player.seed,
            chosen,
            candidates,
            source: prior.trace.clone(),
            outlook: line.map(|(line, _)| line.score).or(prior.outlook),
            continuation: line.map(|(line, _)| line.continuation.clone()).unwrap_or_default(),
            depth: line.map_or(0, |(_, depth)| depth),
            think_time: think_time.map(|seconds| Duration::from_secs_f64(seconds.clamp(0.0, LONGEST_THINK))),
            signals: self.known_signals(),
            floor: self.floor,
            exemption: self.exemption,
            avoided,
            steps: self.traces,
            notices: self.notices,
            engine_time: self.engine_time,
        };
        Ok((decision, self.memory))
    }
}
