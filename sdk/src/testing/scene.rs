//! The turn that a test hands to a plugin.

use std::rc::Rc;

use shakmaty::{Chess, Position as _};

use super::Outcome;
use super::answers::Answers;
use super::notation::{mirror, parse_fen, parse_move};
use crate::trail::Trail;
use crate::turn::{Said, index_of};
use crate::wire::{rounds, wit};
use crate::{Candidate, Event, Move, Plugin, Position, Score, Turn};

/// A parameter's value: a number, an integer, a flag or text.
#[derive(Clone, Debug)]
pub struct Setting(wit::Value);

impl From<f64> for Setting {
    fn from(number: f64) -> Self {
        Self(wit::Value::Number(number))
    }
}

impl From<i64> for Setting {
    fn from(integer: i64) -> Self {
        Self(wit::Value::Integer(integer))
    }
}

impl From<bool> for Setting {
    fn from(flag: bool) -> Self {
        Self(wit::Value::Flag(flag))
    }
}

impl From<&str> for Setting {
    fn from(text: &str) -> Self {
        Self(wit::Value::Text(text.into()))
    }
}

type ByMove<T> = Vec<(Move, T)>;

fn lookup<T: Clone>(table: &ByMove<T>, wanted: Move) -> Option<T> {
    table
        .iter()
        .find(|(mv, _)| *mv == wanted)
        .map(|(_, value)| value.clone())
}

/// A position and whatever else the host would supply. Play any [`moves`](Self::moves) first.
///
/// By default every move is equally likely, the strength is 5, parameters have their defaults, and
/// nothing else has a value. As in the real host, a plugin sees only what it declares.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    earlier: Vec<Chess>,
    history: Vec<Move>,
    chess: Chess,
    mirrored: bool,
    priors: ByMove<f64>,
    weights: ByMove<f64>,
    evals: ByMove<Score>,
    other_evals: Option<Score>,
    lines: ByMove<Vec<Move>>,
    floor: Option<f64>,
    facts: Vec<(String, ByMove<f64>)>,
    signals: Vec<(String, f64)>,
    params: Vec<(String, Setting)>,
    strength: Option<f64>,
    memory: Vec<u8>,
    seed: u64,
    answers: Answers,
    event: Event,
}

impl Scene {
    /// The standard starting position.
    pub fn start() -> Self {
        Self::default()
    }

    /// The position of a FEN.
    #[track_caller]
    pub fn fen(fen: &str) -> Self {
        Self {
            chess: parse_fen(fen),
            ..Self::default()
        }
    }

    /// Plays moves separated by spaces. The side to move after them is the bot.
    #[track_caller]
    pub fn moves(mut self, moves: &str) -> Self {
        for text in moves.split_whitespace() {
            let mv = parse_move(&self.chess, text);
            self.earlier.push(self.chess.clone());
            self.history.push(mv.into());
            self.chess.play_unchecked(mv);
        }
        self
    }

    fn by_move<T: Clone>(&self, entries: &[(&str, T)]) -> ByMove<T> {
        entries
            .iter()
            .map(|(text, value)| (parse_move(&self.chess, text).into(), value.clone()))
            .collect()
    }

    /// Gives these moves their priors, and the others none.
    pub fn priors(self, priors: &[(&str, f64)]) -> Self {
        Self {
            priors: self.by_move(priors),
            ..self
        }
    }

    /// Gives these moves their weights, and the others none. Otherwise weights are the priors.
    pub fn weights(self, weights: &[(&str, f64)]) -> Self {
        Self {
            weights: self.by_move(weights),
            ..self
        }
    }

    /// Gives these moves their evaluations, and every other move `others`.
    pub fn evals(self, evals: &[(&str, Score)], others: Score) -> Self {
        Self {
            evals: self.by_move(evals),
            other_evals: Some(others),
            ..self
        }
    }

    /// Gives the first of these moves the rest as its engine line.
    #[track_caller]
    pub fn line(mut self, moves: &str) -> Self {
        let line = self
            .clone()
            .moves(moves)
            .history
            .split_off(self.history.len());
        self.lines.push((line[0], line[1..].to_vec()));
        self
    }

    /// Forbids the moves that lose more than this many centipawns.
    pub fn floor(self, floor: f64) -> Self {
        Self {
            floor: Some(floor),
            ..self
        }
    }

    /// Gives a fact a value for these moves.
    pub fn fact(mut self, name: &str, values: &[(&str, f64)]) -> Self {
        self.facts.push((name.into(), self.by_move(values)));
        self
    }

    /// What people of any rating play once `line` has been played, the likeliest move first.
    #[track_caller]
    pub fn people(mut self, line: &str, chances: &[(&str, f64)]) -> Self {
        self.answers.people.push(self.after_line(line, chances));
        self
    }

    /// Stockfish's scores for the bot once `line` has been played, the best move first.
    #[track_caller]
    pub fn scores(mut self, line: &str, scores: &[(&str, Score)]) -> Self {
        self.answers.scores.push(self.after_line(line, scores));
        self
    }

    #[track_caller]
    fn after_line<T: Clone>(&self, line: &str, entries: &[(&str, T)]) -> (Vec<Move>, ByMove<T>) {
        let later = self.clone().moves(line);
        (
            later.history[self.history.len()..].to_vec(),
            later.by_move(entries),
        )
    }

    /// What a voice hears, with the lines that the bot's file has for it.
    pub fn event(self, name: &str, lines: &[&str]) -> Self {
        let lines = lines.iter().map(|&line| line.to_owned()).collect();
        Self {
            event: Event {
                name: name.to_owned(),
                lines,
                details: Vec::new(),
            },
            ..self
        }
    }

    /// Gives a signal a value.
    pub fn signal(mut self, name: &str, value: f64) -> Self {
        self.signals.push((name.into(), value));
        self
    }

    /// Sets a parameter.
    pub fn with(mut self, name: &str, value: impl Into<Setting>) -> Self {
        self.params.push((name.into(), value.into()));
        self
    }

    /// Sets the step's slider.
    pub fn strength(self, strength: f64) -> Self {
        Self {
            strength: Some(strength),
            ..self
        }
    }

    /// Hands back an earlier [`Outcome::memory`].
    pub fn memory(self, memory: Vec<u8>) -> Self {
        Self { memory, ..self }
    }

    /// Seeds both of the turn's generators.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// This scene, and its mirror image with the colours swapped. A test spells moves the same way
    /// for both.
    pub fn both_colours(self) -> [Self; 2] {
        [
            self.clone(),
            Self {
                mirrored: !self.mirrored,
                ..self
            },
        ]
    }

    /// Runs a plugin on this scene.
    #[track_caller]
    pub fn run(&self, plugin: Plugin) -> Outcome {
        let mut answers = Vec::new();
        loop {
            let turn = Rc::new(self.turn(plugin.descriptor.clone(), answers.clone()));
            let values = (plugin.body)(&turn);
            let said = turn.said.take();
            if said.questions.is_empty() {
                return self.outcome(&turn, values, said);
            }
            let answer = |question| self.answers.to(question, |mv| self.shown(mv));
            answers.extend(said.questions.into_iter().map(answer));
        }
    }

    #[track_caller]
    fn outcome(&self, turn: &Turn, values: Vec<f64>, said: Said) -> Outcome {
        assert_eq!(said.failure, None, "the plugin failed");
        let moves: Vec<Move> = turn
            .candidates
            .iter()
            .map(|candidate| self.shown(candidate.mv))
            .collect();
        let bait = |bait: rounds::Bait| {
            let replies = bait.replies.into_iter().map(|mv| self.shown(mv.into()));
            (moves[bait.candidate as usize], replies.collect())
        };
        let mut facts = Vec::new();
        for (name, values) in turn.descriptor.published_facts().zip(said.facts) {
            let by_move = moves.iter().zip(values);
            facts.extend(by_move.filter_map(|(&mv, value)| Some((name.to_owned(), mv, value?))));
        }
        let signals = turn
            .descriptor
            .writes
            .iter()
            .map(|signal| signal.name.clone());
        Outcome {
            baits: said.baits.into_iter().map(bait).collect(),
            values: moves.into_iter().zip(values).collect(),
            note: said.note,
            memory: said.memory,
            speech: said.speech,
            facts,
            signals: signals.zip(said.signals).collect(),
            chess: self.chess.clone(),
        }
    }

    /// Runs a plugin for [`both_colours`](Self::both_colours), and gives the outcome that they share.
    ///
    /// # Panics
    ///
    /// If the two differ in a value or a signal.
    #[track_caller]
    pub fn run_both(&self, plugin: impl Fn() -> Plugin) -> Outcome {
        let [plain, mirrored] = self.clone().both_colours().map(|scene| scene.run(plugin()));
        for &(mv, value) in &plain.values {
            let other = lookup(&mirrored.values, mv).unwrap_or(f64::NAN);
            assert!(
                (value - other).abs() <= 1e-9 * value.abs().max(1.0),
                "{mv} gets {value}, but {other} with the colours swapped"
            );
        }
        assert_eq!(
            plain.signals, mirrored.signals,
            "the signals differ with the colours swapped"
        );
        plain
    }

    /// Converts between the test's spelling of a move and the plugin's, in either direction.
    fn shown(&self, mv: Move) -> Move {
        if self.mirrored {
            Move {
                from: mv.from.flip_vertical(),
                to: mv.to.flip_vertical(),
                ..mv
            }
        } else {
            mv
        }
    }

    fn view(&self, chess: &Chess) -> Position {
        let us = self.chess.turn();
        if self.mirrored {
            Position::from_chess(&mirror(chess), !us)
        } else {
            Position::from_chess(chess, us)
        }
    }

    #[track_caller]
    fn turn(&self, descriptor: wit::Descriptor, answers: Vec<rounds::Answer>) -> Turn {
        let needs = descriptor.needs;
        let wants_candidates = descriptor.kind != wit::Kind::Signal
            || needs.intersects(wit::Needs::CANDIDATES | wit::Needs::EVAL | wit::Needs::LINES)
            || !descriptor.facts.is_empty();
        let candidates = if wants_candidates {
            self.candidates(needs)
        } else {
            Vec::new()
        };
        let hidden = if needs.contains(wit::Needs::HISTORY) {
            0
        } else {
            self.history.len().saturating_sub(8)
        };

        let mut params: Vec<_> = descriptor
            .params
            .iter()
            .map(|param| default(&param.domain))
            .collect();
        for (name, Setting(value)) in &self.params {
            params[index_of(
                "parameter",
                name,
                descriptor.params.iter().map(|param| &param.name),
            )] = value.clone();
        }
        let signal = |name: &String| {
            self.signals
                .iter()
                .rfind(|(known, _)| known == name)
                .map(|(_, value)| *value)
        };
        let fact = |name: &String| {
            let table = self.facts.iter().rfind(|(known, _)| known == name);
            candidates
                .iter()
                .map(|candidate| lookup(&table?.1, self.shown(candidate.mv)))
                .collect()
        };
        Turn {
            position: Position {
                trail: Trail::HERE,
                ..self.view(&self.chess)
            },
            start: self.view(self.earlier.first().unwrap_or(&self.chess)),
            plies: self.history.len() as u32,
            history: self.history[hidden..]
                .iter()
                .map(|&mv| self.shown(mv))
                .collect(),
            strength: self.strength.unwrap_or(5.0),
            memory: self.memory.clone(),
            params,
            signals: descriptor.reads.iter().map(signal).collect(),
            facts: descriptor.facts.iter().map(fact).collect(),
            seed: self.seed,
            game_seed: self.seed,
            said: Said::nothing(&descriptor, candidates.len()),
            answers,
            event: self.event.clone(),
            descriptor,
            candidates,
        }
    }

    fn candidates(&self, needs: wit::Needs) -> Vec<Candidate> {
        let mut legal = self.chess.legal_moves().to_vec();
        legal.sort_by_key(|&mv| self.shown(mv.into()).to_string());
        let prior = |mv: Move| match self.priors.is_empty() {
            true => 1.0 / legal.len() as f64,
            false => lookup(&self.priors, mv).unwrap_or(0.0),
        };
        let weight = |mv| {
            if self.weights.is_empty() {
                prior(mv)
            } else {
                lookup(&self.weights, mv).unwrap_or(0.0)
            }
        };
        let eval = |mv: Move| lookup(&self.evals, mv).or(self.other_evals);
        let likeliest = legal
            .iter()
            .map(|&mv| Move::from(mv))
            .min_by(|&a, &b| prior(b).total_cmp(&prior(a)));
        let loss = |mv: Move| Some(eval(likeliest?)?.centipawns() - eval(mv)?.centipawns());
        let with_eval = needs.contains(wit::Needs::EVAL);

        let candidate = |(index, &played): (usize, &shakmaty::Move)| {
            let (mv, mut after) = (Move::from(played), self.chess.clone());
            after.play_unchecked(played);
            let repeats = |earlier: &&Chess| {
                earlier.board() == after.board() && earlier.turn() == after.turn()
            };
            let past_floor = loss(mv)
                .zip(self.floor)
                .is_some_and(|(loss, floor)| loss > floor);
            let line = lookup(&self.lines, mv)
                .filter(|_| needs.contains(wit::Needs::LINES))
                .unwrap_or_default();
            Candidate {
                index,
                mv: self.shown(mv),
                after: Position {
                    trail: Trail::HERE.then(self.shown(mv)),
                    ..self.view(&after)
                },
                checks: after.is_check(),
                mates: after.is_checkmate(),
                stalemates: after.is_stalemate(),
                past_floor,
                repetitions: self.earlier.iter().filter(repeats).count() as u8,
                prior: prior(mv),
                weight: if past_floor { 0.0 } else { weight(mv) },
                eval: eval(mv).filter(|_| with_eval),
                loss: loss(mv).filter(|_| with_eval),
                line: line.into_iter().map(|mv| self.shown(mv)).collect(),
            }
        };
        legal.iter().enumerate().map(candidate).collect()
    }
}

fn default(domain: &wit::Domain) -> wit::Value {
    match domain {
        wit::Domain::Number(range) => wit::Value::Number(range.default),
        wit::Domain::Integer(range) => wit::Value::Integer(range.default),
        wit::Domain::Flag(flag) => wit::Value::Flag(*flag),
        wit::Domain::Choice(choice) => wit::Value::Text(choice.default.clone()),
        wit::Domain::Text(text) => wit::Value::Text(text.clone()),
    }
}
