//! What a step may know about the move, and what it may say besides its result.

use std::cell::RefCell;

use crate::wire::{rounds, wit};
use crate::{Candidate, Event, Move, Position, Random, Score, weights};

/// One move to choose.
///
/// Parameters, signals and facts are looked up by the names in the plugin's
/// [`About`](crate::About). Asking for one that is not declared there panics.
#[derive(Debug)]
#[non_exhaustive]
pub struct Turn {
    /// The position to move in.
    pub position: Position,
    /// The legal moves, in the order of their UCI spelling. A signal gets them only on request.
    pub candidates: Vec<Candidate>,
    /// The first known position of the game.
    pub start: Position,
    /// How many plies lead from `start` to `position`.
    pub plies: u32,
    /// The last eight of those plies, oldest first; all with [`Need::History`](crate::Need::History).
    pub history: Vec<Move>,
    /// The step's slider, from −5 to 5. The host applies it for attractors and metrics.
    pub strength: f64,
    /// What this step passed to [`remember`](Self::remember) on the bot's previous turn.
    pub memory: Vec<u8>,
    pub(crate) descriptor: wit::Descriptor,
    pub(crate) params: Vec<wit::Value>,
    pub(crate) signals: Vec<Option<f64>>,
    pub(crate) facts: Vec<Vec<Option<f64>>>,
    pub(crate) seed: u64,
    pub(crate) game_seed: u64,
    pub(crate) answers: Vec<rounds::Answer>,
    pub(crate) event: Event,
    pub(crate) said: RefCell<Said>,
}

/// All that a plugin has said in one pass, besides its values.
#[derive(Debug, Default)]
pub(crate) struct Said {
    pub signals: Vec<Option<f64>>,
    pub facts: Vec<Vec<Option<f64>>>,
    pub baits: Vec<rounds::Bait>,
    pub questions: Vec<rounds::Question>,
    pub note: Option<String>,
    pub speech: Option<String>,
    pub memory: Vec<u8>,
    pub failure: Option<String>,
}

impl Said {
    pub(crate) fn nothing(plugin: &wit::Descriptor, candidates: usize) -> RefCell<Self> {
        RefCell::new(Self {
            signals: vec![None; plugin.writes.len()],
            facts: plugin
                .published_facts()
                .map(|_| vec![None; candidates])
                .collect(),
            ..Self::default()
        })
    }
}

#[track_caller]
pub(crate) fn index_of(
    what: &str,
    name: &str,
    declared: impl IntoIterator<Item = impl AsRef<str>>,
) -> usize {
    match declared
        .into_iter()
        .position(|known| known.as_ref() == name)
    {
        Some(index) => index,
        None => panic!("the {what} \"{name}\" is not declared in the plugin's About"),
    }
}

impl Turn {
    #[track_caller]
    fn param(&self, name: &str) -> &wit::Value {
        &self.params[index_of(
            "parameter",
            name,
            self.descriptor.params.iter().map(|param| &param.name),
        )]
    }

    /// A number parameter, after any modulation.
    #[track_caller]
    pub fn number(&self, name: &str) -> f64 {
        let wit::Value::Number(number) = self.param(name) else {
            panic!("the parameter \"{name}\" is not a number")
        };
        *number
    }

    /// A whole-number parameter, after any modulation.
    #[track_caller]
    pub fn integer(&self, name: &str) -> i64 {
        let wit::Value::Integer(integer) = self.param(name) else {
            panic!("the parameter \"{name}\" is not an integer")
        };
        *integer
    }

    /// An on-or-off parameter.
    #[track_caller]
    pub fn flag(&self, name: &str) -> bool {
        let wit::Value::Flag(flag) = self.param(name) else {
            panic!("the parameter \"{name}\" is not a flag")
        };
        *flag
    }

    /// A choice or text parameter.
    #[track_caller]
    pub fn text(&self, name: &str) -> &str {
        let wit::Value::Text(text) = self.param(name) else {
            panic!("the parameter \"{name}\" is not text")
        };
        text
    }

    /// A signal of the host or of an earlier step; `None` when it has no value.
    #[track_caller]
    pub fn signal(&self, name: &str) -> Option<f64> {
        self.signals[index_of("signal to read", name, &self.descriptor.reads)]
    }

    /// A number that the host or an earlier step gave this candidate; `None` when it has no value.
    #[track_caller]
    pub fn fact(&self, name: &str, candidate: &Candidate) -> Option<f64> {
        self.facts[index_of("fact", name, &self.descriptor.facts)][candidate.index]
    }

    /// How much a move raises a measurement of the position.
    pub fn change(&self, candidate: &Candidate, measure: impl Fn(&Position) -> f64) -> f64 {
        measure(&candidate.after) - measure(&self.position)
    }

    /// The highest evaluation among the candidates, with [`Need::Eval`](crate::Need::Eval).
    pub fn best_eval(&self) -> Option<Score> {
        self.candidates
            .iter()
            .filter_map(|candidate| candidate.eval)
            .max_by(|a, b| a.centipawns().total_cmp(&b.centipawns()))
    }

    /// Makes a stage play a `wanted` move if the floor allows any, and says whether it does.
    ///
    /// Those that have weight keep their odds. If none has, they come back with their priors, or
    /// equally if they have none either. [`weights::keep`] never brings a move back.
    pub fn restrict(&self, weights: &mut [f64], wanted: impl Fn(&Candidate) -> bool) -> bool {
        let allowed: Vec<bool> = self
            .candidates
            .iter()
            .map(|candidate| !candidate.past_floor && wanted(candidate))
            .collect();
        if !allowed.contains(&true) {
            return false;
        }
        if !weights::keep(weights, |index| allowed[index]) {
            for candidate in &self.candidates {
                weights[candidate.index] = candidate.prior.max(f64::MIN_POSITIVE);
            }
            weights::keep(weights, |index| allowed[index]);
        }
        true
    }

    /// The opponent's last move, if it is known.
    pub fn opponent_move(&self) -> Option<Move> {
        self.history.last().copied()
    }

    /// The bot's own previous move, if it is known.
    pub fn own_move(&self) -> Option<Move> {
        self.history.iter().rev().nth(1).copied()
    }

    /// A generator that differs by step and by the moves played. Each call starts it afresh.
    pub fn random(&self) -> Random {
        Random::new(self.seed)
    }

    /// A generator that gives this step the same numbers on every turn of the game.
    pub fn game_random(&self) -> Random {
        Random::new(self.game_seed)
    }

    /// Sets a signal for the steps after this one.
    #[track_caller]
    pub fn publish(&self, name: &str, value: f64) {
        let index = index_of(
            "signal to write",
            name,
            self.descriptor.writes.iter().map(|signal| &signal.name),
        );
        self.said.borrow_mut().signals[index] = Some(value);
    }

    /// Sets a candidate's fact for the steps after this one.
    #[track_caller]
    pub fn publish_fact(&self, name: &str, candidate: &Candidate, value: f64) {
        let index = index_of("fact to publish", name, self.descriptor.published_facts());
        self.said.borrow_mut().facts[index][candidate.index] = Some(value);
    }

    /// Says that a candidate sets a trap, which these replies would spring.
    pub fn mark_trap(&self, candidate: &Candidate, replies: impl IntoIterator<Item = Move>) {
        self.mark(candidate, rounds::BaitKind::Trap, replies);
    }

    /// Says that a candidate leaves the opponent a tactic, which these replies would find.
    pub fn mark_tactic(&self, candidate: &Candidate, replies: impl IntoIterator<Item = Move>) {
        self.mark(candidate, rounds::BaitKind::Tactic, replies);
    }

    fn mark(
        &self,
        candidate: &Candidate,
        kind: rounds::BaitKind,
        replies: impl IntoIterator<Item = Move>,
    ) {
        let replies: Vec<wit::Move> = replies.into_iter().map(Into::into).collect();
        let (candidate, baits) = (candidate.index as u32, &mut self.said.borrow_mut().baits);
        baits.retain(|bait| bait.candidate != candidate);
        if !replies.is_empty() {
            baits.push(rounds::Bait {
                candidate,
                kind,
                replies,
            });
        }
    }

    /// Reports a problem without panicking. The step is then skipped, with the first such message.
    pub fn fail(&self, message: impl Into<String>) {
        self.said.borrow_mut().failure.get_or_insert(message.into());
    }

    #[doc(hidden)]
    pub fn event(&self) -> &Event {
        &self.event
    }

    #[doc(hidden)]
    pub fn publish_measurement(&self, value: f64) {
        self.publish(&self.descriptor.name, value);
    }

    #[doc(hidden)]
    pub fn say(&self, line: Option<String>) {
        self.said.borrow_mut().speech = line;
    }

    /// Says in one line of the trace what this step is up to.
    pub fn note(&self, text: impl Into<String>) {
        self.said.borrow_mut().note = Some(text.into());
    }

    /// Keeps up to 64 KiB for the bot's next turn, with [`Need::Memory`](crate::Need::Memory).
    /// Without this call, the next turn's memory is empty.
    pub fn remember(&self, bytes: impl Into<Vec<u8>>) {
        self.said.borrow_mut().memory = bytes.into();
    }

    /// Keeps one number for [`recall_number`](Self::recall_number).
    pub fn remember_number(&self, number: f64) {
        self.remember(number.to_le_bytes());
    }

    /// The number kept on the bot's previous turn; `None` on its first.
    pub fn recall_number(&self) -> Option<f64> {
        self.memory
            .as_slice()
            .try_into()
            .ok()
            .map(f64::from_le_bytes)
    }
}
