//! Turns a merged bot file into a [`Bot`], or into the list of all that is wrong with it.

mod amounts;
mod openings;
mod plugins;
mod source;
mod steps;

use std::collections::HashSet;

use foible_chess::TimeControl;
use foible_chess::text::printable;
use indexmap::IndexMap;

use crate::bot::{Amount, Caps, Span};
use crate::contract::wit::Kind;
use crate::file::{BotFile, Finder, MAX_STEPS, Node, SearchCaps, Setting};
use crate::recommend::RECOMMENDED;
use crate::signals::HOST_SIGNALS;
use crate::{Bot, BotError, Problem, bot};

const DEFAULT_BUDGET: f64 = 100.0;
const DEFAULT_EVAL_DEPTH: f64 = 5.0;

struct Checker<'a> {
    finder: &'a dyn Finder,
    problems: Vec<Problem>,
    /// The signals that exist at the point being checked.
    available: Vec<String>,
    /// The signals that any curve, gate or plugin reads.
    read: HashSet<String>,
    /// After an unknown plugin, nothing can be said about which signals exist.
    signals_unknown: bool,
    evaluates: bool,
    /// The version of each pack that a step comes from.
    packs: IndexMap<String, String>,
}

impl Checker<'_> {
    fn report(&mut self, at: &Node, message: impl std::fmt::Display) {
        self.problems.push(at.problem(message));
    }

    fn line_of_text(&mut self, text: &str, at: &Node, longest: usize) {
        if text.chars().count() > longest {
            self.report(at, format!("this is longer than {longest} characters"));
        } else if printable(text) != text {
            self.report(
                at,
                "this must be one line, without tabs or control characters",
            );
        }
    }

    /// Gives the time control that the bot prefers.
    fn conduct(&mut self, file: &BotFile, root: &Node) -> Option<TimeControl> {
        self.evaluates |= file.draws.is_some_and(|draws| draws.swindle.is_some());
        if let Some(signal) = file.mood.as_ref().and_then(|mood| mood.follows.as_ref()) {
            self.signal(signal, root.key("mood").key("follows"));
        }
        let control = TimeControl::optional(file.game.as_ref()?.time.as_ref()?);
        control
            .map_err(|error| self.report(root.key("game").key("time"), error))
            .ok()?
    }

    fn caps(&mut self, caps: &SearchCaps, at: &Node) -> Caps {
        let mut cap = |setting: &Option<_>, key, span| {
            Some(self.amount(setting.as_ref()?, at.key(key), span, None))
        };
        Caps {
            depth: cap(&caps.depth, "depth", bot::DEPTH),
            nodes: cap(&caps.nodes, "nodes", bot::NODES),
            time: cap(&caps.time, "time", bot::SECONDS),
            eval_depth: self.amount_or(
                caps.eval_depth.as_ref(),
                at.key("eval-depth"),
                bot::DEPTH,
                DEFAULT_EVAL_DEPTH,
            ),
        }
    }
}

/// The key of a bot file under which a kind of plugin goes.
fn list_for(kind: Kind) -> &'static str {
    if kind == Kind::Signal {
        "signals"
    } else {
        "pipeline"
    }
}

fn recommended(setting: Option<&Setting>, span: Span, rule: fn(f64) -> f64) -> Option<Amount> {
    matches!(setting?, Setting::Text(word) if word == RECOMMENDED).then(|| Amount {
        by_rating: Some(rule),
        ..Amount::fixed(0.0, span)
    })
}

/// `root` is the file with whatever it extends [merged](crate::file::merge) in.
pub fn check(finder: &dyn Finder, id: &str, root: &Node) -> Result<Bot, BotError> {
    let mut file: BotFile = root.read()?;
    if file.signals.len() + file.pipeline.len() > MAX_STEPS {
        return Err(root
            .key("pipeline")
            .problem(format!("a bot can have at most {MAX_STEPS} steps"))
            .into());
    }
    let available = HOST_SIGNALS
        .iter()
        .map(|(_, name, _)| (*name).to_owned())
        .collect();
    let (problems, read, packs) = Default::default();
    let mut checker = Checker {
        finder,
        problems,
        available,
        read,
        packs,
        signals_unknown: false,
        evaluates: file.floor.is_some(),
    };

    if file.name.trim().is_empty() {
        checker.report(root.key("name"), "the name is empty");
    }
    checker.line_of_text(&file.name, root.key("name"), 100);
    checker.line_of_text(
        file.family.as_deref().unwrap_or_default(),
        root.key("family"),
        100,
    );
    checker.line_of_text(
        file.author.as_deref().unwrap_or_default(),
        root.key("author"),
        100,
    );
    checker.line_of_text(
        file.description.as_deref().unwrap_or_default(),
        root.key("description"),
        500,
    );

    // In the order of play, since each part may follow only the signals published before it.
    let mut steps = Vec::new();
    checker.steps(&mut file.signals, root, "signals", &mut steps);
    let signal_steps = steps.len();
    checker.forbid_signals(
        Some(&file.rating),
        root.key("rating"),
        &["rating", "budget", "floor", "entropy"],
    );
    if let Some(times) = root.key("rating").get("times") {
        checker
            .report(times, "a rating with \"times\" would have no label; put this curve in an \"adjust-rating\" step");
    }
    checker.forbid_signals(
        file.budget.as_ref(),
        root.key("budget"),
        &["budget", "floor"],
    );
    checker.forbid_signals(file.floor.as_ref(), root.key("floor"), &["floor"]);
    let rating = checker.amount(&file.rating, root.key("rating"), bot::RATING, None);
    let budget = recommended(
        file.budget.as_ref(),
        bot::BUDGET,
        crate::recommend::recommended_budget,
    )
    .unwrap_or_else(|| {
        checker.amount_or(
            file.budget.as_ref(),
            root.key("budget"),
            bot::BUDGET,
            DEFAULT_BUDGET,
        )
    });
    let floor = recommended(
        file.floor.as_ref(),
        bot::FLOOR,
        crate::recommend::recommended_floor,
    )
    .or_else(|| {
        file.floor
            .as_ref()
            .map(|floor| checker.amount(floor, root.key("floor"), bot::FLOOR, None))
    });
    let slots = checker.source(file.source.as_ref(), root.key("source"));
    let caps = checker.caps(&file.search.clone().unwrap_or_default(), root.key("search"));
    checker.steps(&mut file.pipeline, root, "pipeline", &mut steps);
    let openings = checker.openings(file.openings.as_mut(), root);
    let time_control = checker.conduct(&file, root);

    if !checker.problems.is_empty() {
        checker
            .problems
            .sort_by_key(|problem| (problem.file.clone(), problem.line, problem.column));
        return Err(BotError {
            problems: checker.problems,
        });
    }
    file.requires.extend(checker.packs);
    for step in &mut steps {
        step.is_read = step
            .plugin
            .descriptor()
            .writes
            .iter()
            .any(|signal| checker.read.contains(&signal.name));
    }
    let (evaluates, source_place) = (checker.evaluates, root.key("source").problem(""));
    Ok(Bot {
        id: printable(id),
        key: printable(id),
        place: None,
        file,
        steps,
        signal_steps,
        rating,
        budget,
        floor,
        slots,
        caps,
        openings,
        time_control,
        evaluates,
        source_place,
        import_notes: root.origin.import_notes,
        lessons: Default::default(),
        lessons_problem: None,
    })
}
