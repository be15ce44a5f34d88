//! What a turn is given, what it has worked out so far, and what it will tell.

use std::sync::Arc;
use std::time::Duration;

use foible_chess::text::printable;
use foible_chess::{History, Score};
use foible_maia::people::Sight;
use foible_maia::{Network, Prediction};
use indexmap::IndexMap;
use shakmaty::Move;

use crate::contract::{Instances, wit};
use crate::memo::SearchKey;
use crate::player::Memory;
use crate::{
    Analysis, Bait, Bot, Exemption, FloorTrace, Limit, Notice, NoticeKind, Notices, PlayError,
    Player, Request, Seed, SourceTrace, StepTrace, bot,
};

pub(crate) struct Turn<'a> {
    pub(super) player: &'a Player,
    pub(super) bot: &'a Bot,
    pub(super) history: &'a History,
    pub(super) request: &'a Request,
    /// Differs by position; the player's own seed lasts the game.
    pub(super) seed: Seed,
    pub(super) moves: Vec<Move>,
    /// An earlier turn, run again for the sake of memory.
    pub(super) is_replay: bool,
    /// On the backend's stopwatch.
    pub(super) started: Duration,

    pub(super) settings: TurnSettings,
    pub(super) limit: Limit,
    /// What the steps remembered before this turn, and what they will after it.
    pub(super) recalled: Memory,
    pub(super) memory: Memory,
    /// Signals written by steps. They hide the host's signals of the same name.
    pub(super) published: IndexMap<String, f64>,
    pub(super) published_facts: IndexMap<String, Vec<Option<f64>>>,
    /// Each with its candidate's index. The last for a candidate counts.
    pub(super) baits: Vec<(usize, Bait)>,
    pub(super) weights: Vec<f64>,
    pub(super) past_floor: Vec<bool>,
    pub(super) skips_pipeline: bool,

    pub(super) cache: Cache,
    pub trace: Trace,
}

/// All that is costly, so that nothing is worked out twice.
#[derive(Default)]
pub(super) struct Cache {
    pub prior: Option<Arc<Prior>>,
    /// Stockfish's view of the candidates, under the current settings.
    pub evaluation: Option<Arc<Evaluation>>,
    /// Once Stockfish has failed for good, this turn does not wait for it again.
    pub judge_failed: bool,
    pub searches: Vec<(SearchKey, Arc<Analysis>)>,
    /// With the digest of the bot's own network, if it came from one.
    pub sight: Option<(Option<[u8; 32]>, Arc<Sight>)>,
    /// The Elo that the priors gave up for the floor.
    pub floor_price: f64,
    /// Each with the rating that Maia-3 was given.
    pub predictions: Vec<((Network, Option<f64>), Prediction)>,
    /// The host's costly signals that have been read.
    pub computed: IndexMap<&'static str, f64>,
    pub facts: IndexMap<String, Vec<Option<f64>>>,
    pub instances: Instances,
    /// The candidates as plugins get them; empty until the first does.
    pub wired: Vec<wit::Candidate>,
}

#[derive(Default)]
pub(crate) struct Trace {
    pub floor: Option<FloorTrace>,
    pub exemption: Option<Exemption>,
    pub steps: Vec<StepTrace>,
    pub notices: Notices,
    pub engine_time: Duration,
    /// Used by this move's plugins, in replayed turns too.
    pub fuel: u64,
}

/// The bot's own numbers on this turn, after modulation.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct TurnSettings {
    pub rating: f64,
    pub budget: f64,
    pub floor: Option<f64>,
    /// The slot that is this move's source, with its rating and Skill Level.
    pub slot: usize,
    pub slot_rating: f64,
    pub skill: Option<u8>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub eval_depth: u32,
}

pub(super) struct Prior {
    pub probabilities: Vec<f64>,
    pub likeliest: usize,
    pub trace: SourceTrace,
    /// The search behind an engine's priors.
    pub analysis: Option<Arc<Analysis>>,
    /// The search of the likeliest moves behind Maia's.
    pub closer_look: Option<Arc<Analysis>>,
    /// Maia's own view of the position.
    pub outlook: Option<Score>,
}

impl Prior {
    pub(super) fn new(weights: &[f64], trace: SourceTrace) -> Self {
        let likeliest = (0..weights.len())
            .min_by(|&a, &b| weights[b].total_cmp(&weights[a]))
            .unwrap_or(0);
        Self {
            probabilities: normalised(weights),
            likeliest,
            trace,
            analysis: None,
            closer_look: None,
            outlook: None,
        }
    }

    /// The distribution that always plays the most likely move.
    pub(super) fn certain(&self) -> Vec<f64> {
        (0..self.probabilities.len())
            .map(|index| f64::from(index == self.likeliest))
            .collect()
    }
}

pub(super) struct Evaluation {
    pub analysis: Arc<Analysis>,
    /// By candidate; none for a move that the engine had no time for.
    pub scores: Vec<Option<Score>>,
}

pub(super) fn normalised(weights: &[f64]) -> Vec<f64> {
    let total: f64 = weights.iter().sum();
    weights
        .iter()
        .map(|weight| if total > 0.0 { weight / total } else { 0.0 })
        .collect()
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
        let settings = TurnSettings {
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
            is_replay: false,
            started: (player.backend.stopwatch)(),
            settings,
            limit: request.limit.clone(),
            recalled: memory.clone(),
            memory,
            published: IndexMap::new(),
            published_facts: IndexMap::new(),
            baits: Vec::new(),
            weights: Vec::new(),
            past_floor: vec![false; moves.len()],
            skips_pipeline: false,
            moves,
            cache: Cache::default(),
            trace: Trace {
                steps: bot.steps.iter().map(StepTrace::idle).collect(),
                ..Trace::default()
            },
        })
    }

    pub(super) fn notify(&mut self, kind: NoticeKind, message: impl AsRef<str>) {
        self.trace.notices.insert(Notice {
            kind,
            message: printable(message.as_ref()),
        });
    }

    pub(super) fn elapsed(&self) -> Duration {
        (self.player.backend.stopwatch)().saturating_sub(self.started)
    }
}
