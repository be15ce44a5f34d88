//! A script that has been read, as a plugin.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use foible_sdk::__private::Kind;
use foible_sdk::{About, Need, Plugin, Turn};
use rhai::{AST, CallFnOptions, Dynamic, Position, Scope};

use crate::declarations::{self, Declared};
use crate::mistake::{Mistake, suggestion};
use crate::usage::{Form, Usage};
use crate::values::{Fallible, Play, fail, in_words, number};
use crate::words::{Words, game, squares};
use crate::{engine, names, playing};

/// The function that a script has decides its kind. Each with its argument.
const ENTRIES: [(&str, &str, Kind); 6] = [
    ("score", "move", Kind::Attractor),
    ("measure", "position", Kind::Metric),
    ("weigh", "move", Kind::Stage),
    ("update", "", Kind::Signal),
    ("prior", "move", Kind::Source),
    ("speak", "event", Kind::Voice),
];

const QUESTIONS: &[&str] = &["people", "evaluate", "best_moves"];

/// What each of these names, used in this form, needs of the host.
const NEEDS: [(Form, &[&str], Need); 6] = [
    (Form::Variable, &["moves"], Need::Candidates),
    (
        Form::Variable,
        &["history", "their_last_move", "our_last_move"],
        Need::History,
    ),
    (Form::Property, &["loss", "centipawns"], Need::Eval),
    (Form::Property, &["line"], Need::Lines),
    (Form::Call, &["remember", "recall"], Need::Memory),
    (Form::Call, QUESTIONS, Need::Oracle),
];

/// What every function of the script can see: its top level's variables, its parameters, and the game's.
type Variables = Rc<RefCell<BTreeMap<String, Dynamic>>>;

pub(crate) struct Script {
    words: Words,
    tree: AST,
    usage: Usage,
    declared: Declared,
    about: About,
    kind: Kind,
    entry: &'static str,
    entry_place: Position,
    variables: Variables,
}

/// Rhai keeps no place for a function's name.
fn place_of(function: &str, text: &str) -> Position {
    let heading = format!("fn {function}");
    let found = text
        .lines()
        .zip(1..)
        .find_map(|(line, number)| Some((number, line.find(&heading)?)));
    found.map_or(Position::START, |(line, column)| {
        Position::new(line, (column + 4).try_into().unwrap_or(1))
    })
}

fn entry_of(tree: &AST, text: &str) -> Result<(&'static str, Kind), Mistake> {
    let mut found = None;
    for function in tree.iter_functions() {
        let Some(&(name, argument, kind)) =
            ENTRIES.iter().find(|(name, ..)| *name == function.name)
        else {
            continue;
        };
        if function.params.len() != usize::from(!argument.is_empty()) {
            return Err(Mistake::at(
                place_of(name, text),
                format!("write fn {name}({argument})"),
            ));
        } else if let Some((other, _)) = found.replace((name, kind)) {
            let [first, second] = [name.min(other), name.max(other)];
            return Err(Mistake::at(
                place_of(second, text),
                format!("a script is one plugin, so it cannot have both {first} and {second}"),
            ));
        }
    }
    found.ok_or_else(|| {
        let all = ENTRIES
            .map(|(name, argument, _)| format!("{name}({argument})"))
            .join(", ");
        let hints = tree.iter_functions().map(|function| {
            (
                function.name,
                suggestion(function.name, ENTRIES.map(|(name, ..)| name)),
            )
        });
        let (name, hint) = hints
            .max_by_key(|(name, hint)| (hint.len(), *name))
            .unwrap_or_default();
        Mistake::at(
            place_of(name, text),
            format!("a script needs one of the functions {all}{hint}"),
        )
    })
}

/// The names that calls to `function` give in quotation marks, each with its first place.
fn quoted_names(usage: &Usage, function: &str) -> Result<Vec<(String, Position)>, Mistake> {
    let mut names: Vec<(String, Position)> = Vec::new();
    for call in usage.named(Form::Call, &[function]) {
        let unquoted = || {
            Mistake::at(
                call.place,
                format!("{function} needs its name written out in quotation marks"),
            )
        };
        let (name, place) = call.quoted.clone().ok_or_else(unquoted)?;
        if names.iter().all(|(known, _)| *known != name) {
            names.push((name, place));
        }
    }
    Ok(names)
}

fn about(name: &str, kind: Kind, declared: &Declared, usage: &Usage) -> Result<About, Mistake> {
    let about_moves = usage
        .named(Form::Call, QUESTIONS)
        .chain(usage.named(Form::Call, &["fact", "publish_fact", "publish"]));
    if let Some(call) = about_moves
        .filter(|_| kind == Kind::Voice)
        .min_by_key(|call| call.place)
    {
        return Err(Mistake::at(
            call.place,
            format!("a voice cannot use \"{}\"", call.name),
        ));
    }

    let mut about = About::new(name, declared.summary.as_deref().unwrap_or("A script"));
    if let Some((low, high)) = &declared.poles {
        about = about.poles(low, high);
    }
    for param in &declared.params {
        about = about.param(param.param.clone());
    }
    for (form, names, need) in NEEDS {
        let is_for_a_voice = matches!(need, Need::History | Need::Memory);
        if usage.has(form, names) && (kind != Kind::Voice || is_for_a_voice) {
            about = about.needs(need);
        }
    }

    // Only the host knows which signals and facts there are. With the places, it can point at a slip.
    let mut places = Vec::new();
    for (function, declare) in [
        ("signal", About::reads as fn(About, String) -> About),
        ("fact", About::fact),
    ] {
        for (name, place) in quoted_names(usage, function)? {
            let Mistake { line, column, .. } = Mistake::at(place, "");
            places.push((
                format!("foible:place:{function}:{name}"),
                format!("{line}:{column}"),
            ));
            about = declare(about, name);
        }
    }
    about = places
        .into_iter()
        .fold(about, |about, (key, place)| about.attribute(key, place));

    let summary_of = |name: &str| {
        let described = declared.summaries.iter().find(|(known, _)| known == name);
        described
            .map(|(_, summary)| summary.clone())
            .or(declared.summary.clone())
            .unwrap_or_default()
    };
    for (signal, _) in quoted_names(usage, "publish")? {
        // A metric writes that one anyway.
        if kind != Kind::Metric || signal != name {
            about = about.writes(&signal, summary_of(&signal));
        }
    }
    for (fact, _) in quoted_names(usage, "publish_fact")? {
        about = about.publishes(&fact, summary_of(&fact));
    }
    if declared.is_asymmetric {
        about = about.attribute("symmetric", "false");
    }
    Ok(if declared.is_secret {
        about.secret()
    } else {
        about
    })
}

impl Script {
    /// Runs its top level, which declares it.
    pub(crate) fn load(name: &str, text: &str) -> Result<Self, Mistake> {
        let (mut words, variables) = (engine::new(), Variables::default());
        let shared = Rc::clone(&variables);
        #[allow(deprecated, reason = "Rhai marks it as unstable in this way")]
        words.engine.on_var(move |name, index, context| {
            let is_own = index > 0 || context.scope().contains(name);
            Ok((!is_own)
                .then(|| {
                    shared
                        .borrow()
                        .get(name)
                        .cloned()
                        .or_else(|| squares::constant(name))
                })
                .flatten())
        });

        let tree = words
            .engine
            .compile(text)
            .map_err(|error| Mistake::unreadable(error, text))?;
        let (usage, mut top_level) = (Usage::of(&tree), Scope::new());
        let declared =
            declarations::collect(|| words.engine.run_ast_with_scope(&mut top_level, &tree));
        let declared =
            declared.map_err(|error| Mistake::running(*error, Position::START, &words.list))?;
        let constants = top_level
            .iter()
            .map(|(name, _, value)| (name.to_owned(), value));
        variables.borrow_mut().extend(constants);

        let (entry, kind) = entry_of(&tree, text)?;
        let about = about(name, kind, &declared, &usage)?;
        Ok(Self {
            words,
            tree,
            usage,
            declared,
            about,
            kind,
            entry,
            entry_place: place_of(entry, text),
            variables,
        })
    }

    pub(crate) fn check(&self) -> Result<(), Mistake> {
        let mut visible: Vec<String> = self.variables.borrow().keys().cloned().collect();
        visible.extend(self.declared.params.iter().map(|param| param.variable()));
        visible.extend(game::VARIABLES.map(|(name, ..)| name.to_owned()));
        visible.extend(
            self.tree
                .iter_functions()
                .map(|function| function.name.to_owned()),
        );
        names::check(&self.usage, &self.words, &visible)
    }

    pub(crate) fn plugin(self: Rc<Self>) -> Plugin {
        Plugin::new(self.kind, self.about.clone(), move |turn| {
            self.set_variables(turn);
            playing::during(turn, || self.values(turn))
        })
    }

    fn set_variables(&self, turn: &Rc<Turn>) {
        let mut variables = self.variables.borrow_mut();
        for (name, _, value) in game::VARIABLES {
            if self.usage.has(Form::Variable, &[name]) {
                variables.insert(name.to_owned(), value(turn));
            }
        }
        for param in &self.declared.params {
            variables.insert(param.variable(), (param.read)(turn, &param.name));
        }
    }

    /// A mistake fails the step, and the other moves still run, so that they get to ask their questions.
    fn call<T>(
        &self,
        turn: &Turn,
        argument: Option<Dynamic>,
        read: impl Fn(Dynamic) -> Fallible<T>,
    ) -> Option<T> {
        let (options, arguments) = (
            CallFnOptions::new().eval_ast(false),
            Vec::from_iter(argument),
        );
        let result = self.words.engine.call_fn_with_options(
            options,
            &mut Scope::new(),
            &self.tree,
            self.entry,
            arguments,
        );
        let report = |error| {
            turn.fail(Mistake::running(error, self.entry_place, &self.words.list).to_string())
        };
        result.and_then(read).map_err(|error| report(*error)).ok()
    }

    /// One number for each candidate. Where the script gives nothing, so does this.
    fn for_each_move(&self, turn: &Rc<Turn>) -> Vec<Option<f64>> {
        let read = |value: Dynamic| {
            let given = (!value.is_unit()).then(|| number(&value)).transpose()?;
            match given {
                Some(score) if self.kind == Kind::Attractor && !(-1.0..=1.0).contains(&score) => {
                    Err(fail(format!(
                        "the score {score} is outside -1 to 1; tanh(x) squeezes any number into that"
                    )))
                }
                _ => Ok(given),
            }
        };
        let values = Play::candidates(turn)
            .into_iter()
            .map(|play| self.call(turn, Some(play), read).flatten());
        values.collect()
    }

    fn values(&self, turn: &Rc<Turn>) -> Vec<f64> {
        match self.kind {
            Kind::Attractor => self
                .for_each_move(turn)
                .into_iter()
                .map(Option::unwrap_or_default)
                .collect(),
            Kind::Metric => self.changes(turn),
            Kind::Stage => {
                let before: Vec<f64> = turn
                    .candidates
                    .iter()
                    .map(|candidate| candidate.weight)
                    .collect();
                let weights = self.for_each_move(turn).into_iter().zip(&before);
                any_weight(weights.map(|(weight, before)| weight.unwrap_or(*before)))
                    .unwrap_or(before)
            }
            Kind::Source => any_weight(
                self.for_each_move(turn)
                    .into_iter()
                    .map(Option::unwrap_or_default),
            )
            .unwrap_or_default(),
            Kind::Signal => {
                self.call(turn, None, Ok);
                Vec::new()
            }
            Kind::Voice => {
                turn.say(
                    self.call(turn, Some(Dynamic::from(turn.event().clone())), speech)
                        .flatten(),
                );
                Vec::new()
            }
        }
    }

    fn changes(&self, turn: &Turn) -> Vec<f64> {
        let measure = |position: &foible_sdk::Position| {
            self.call(
                turn,
                Some(Dynamic::from(Rc::new(position.clone()))),
                |value| number(&value),
            )
            .unwrap_or(0.0)
        };
        let (before, scale) = (measure(&turn.position), self.declared.scale.unwrap_or(1.0));
        turn.publish_measurement(before);
        turn.candidates
            .iter()
            .map(|candidate| ((measure(&candidate.after) - before) / scale).tanh())
            .collect()
    }
}

/// None if all are zero: a rule that no move meets then leaves the choice as it was.
fn any_weight(weights: impl Iterator<Item = f64>) -> Option<Vec<f64>> {
    Some(weights.collect::<Vec<f64>>())
        .filter(|weights| weights.iter().any(|&weight| weight != 0.0))
}

fn speech(value: Dynamic) -> Fallible<Option<String>> {
    let line = (!value.is_unit()).then(|| value.into_string()).transpose();
    line.map_err(|kind| {
        fail(format!(
            "speak must give text or nothing, not {}",
            in_words(kind)
        ))
    })
}
