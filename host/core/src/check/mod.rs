//! Turns a merged bot file into a [`Bot`], or into the list of all that is wrong with it.

mod amounts;
mod files;
mod implied;
mod openings;
mod plugins;
mod scripts;
mod source;
mod steps;
mod voice;

use std::collections::HashSet;

use foible_chess::text::printable;
use foible_chess::{History, TimeControl};
use indexmap::IndexMap;
use shakmaty::{ByColor, Color, Position};

use crate::bot::{Amount, Caps, Span};
use crate::file::{BotFile, Finder, GameTerms, MAX_STEPS, Node, ScriptText, SearchCaps, Setting};
use crate::recommend::RECOMMENDED;
use crate::signals::HOST_SIGNALS;
use crate::start::start_of;
use crate::{Bot, BotError, Plugin, Problem, Step, bot};

const DEFAULT_BUDGET: f64 = 100.0;
const DEFAULT_EVAL_DEPTH: f64 = 5.0;

struct Checker<'a> {
    finder: &'a dyn Finder,
    root: &'a Node,
    problems: Vec<Problem>,
    ids: HashSet<String>,
    /// The facts that the steps so far publish, and those that any step reads.
    facts: Vec<String>,
    facts_read: HashSet<String>,
    /// Those written in the file; none for one with a mistake.
    inline_scripts: IndexMap<String, Option<Plugin>>,
    /// Those, and the ones from files, by their names in the merged file.
    scripts: IndexMap<String, Plugin>,
    sources: Vec<Step>,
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
    fn conduct(&mut self, file: &BotFile) -> Option<TimeControl> {
        let root = self.root;
        if let Some(terms) = &file.game {
            self.start(terms, root.key("game").key("start"));
            self.odds(terms, root.key("game").key("odds"));
        }
        if let Some(signal) = file.mood.as_ref().and_then(|mood| mood.follows.as_ref()) {
            self.signal(signal, root.key("mood").key("follows"));
        }
        let control = TimeControl::optional(file.game.as_ref()?.time.as_ref()?);
        control
            .map_err(|error| self.report(root.key("game").key("time"), error))
            .ok()?
    }

    /// Each must take a piece from its own start, with either colour.
    fn odds(&mut self, terms: &GameTerms, at: &Node) {
        let Ok(start) = History::set_up(terms.start.as_deref().unwrap_or("startpos"), 0) else {
            return;
        };
        let pieces = |game: &History| game.position().board().occupied().count();
        let takes_too_few = |side| {
            let given = start.giving(side, &terms.odds);
            given.is_ok_and(|given| pieces(&given) + terms.odds.len() > pieces(&start))
        };
        if Color::ALL.into_iter().any(takes_too_few) {
            self.report(at, "a piece is named twice, or is missing from its start");
        }
    }

    /// With either colour, it must be a game that can be played.
    fn start(&mut self, terms: &GameTerms, at: &Node) {
        let problem = Color::ALL.into_iter().find_map(|side| {
            start_of(ByColor::new_with(|seat| (seat == side).then_some(terms)), 0).err()
        });
        problem
            .into_iter()
            .for_each(|problem| self.report(at, problem));
    }

    fn captions(&mut self, file: &BotFile) {
        if file.name.trim().is_empty() {
            self.report(self.root.key("name"), "the name is empty");
        }
        for (key, text, longest) in [
            ("name", Some(&file.name), 100),
            ("family", file.family.as_ref(), 100),
            ("author", file.author.as_ref(), 100),
            ("description", file.description.as_ref(), 500),
            ("biography", file.biography.as_ref(), 300),
        ] {
            self.line_of_text(text.map_or("", String::as_str), self.root.key(key), longest);
        }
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

fn recommended(setting: Option<&Setting>, span: Span, rule: fn(f64) -> f64) -> Option<Amount> {
    matches!(setting?, Setting::Text(word) if word == RECOMMENDED).then(|| Amount {
        by_rating: Some(rule),
        ..Amount::fixed(0.0, span)
    })
}

/// `root` is the file with whatever it extends [merged](crate::file::merge) in.
pub fn check(finder: &dyn Finder, id: &str, root: &Node) -> Result<Bot, BotError> {
    let mut file: BotFile = root.read()?;
    if file.signals.len() + file.pipeline.len() + file.overrides.len() > MAX_STEPS {
        return Err(root
            .key("pipeline")
            .problem(format!("a bot can have at most {MAX_STEPS} steps"))
            .into());
    }
    let available = HOST_SIGNALS
        .iter()
        .map(|(_, name, _)| (*name).to_owned())
        .collect();
    let (problems, read, packs, ids, facts, facts_read, inline_scripts, scripts, sources) =
        Default::default();
    let mut checker = Checker {
        finder,
        root,
        ids,
        facts,
        facts_read,
        inline_scripts,
        scripts,
        sources,
        problems,
        available,
        read,
        packs,
        signals_unknown: false,
        evaluates: file.floor.is_some(),
    };

    checker.captions(&file);
    checker.load_scripts(&file.scripts);

    // In the order of play, since each part may follow only the signals published before it.
    let mut steps = checker.steps(&mut file.signals, "signals");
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
    let offset = checker.offset(file.offset.as_ref(), root.key("offset"));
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
    let slots = checker.source(file.source.as_mut(), root.key("source"));
    let caps = checker.caps(&file.search.clone().unwrap_or_default(), root.key("search"));
    let mut overrides = checker.steps(&mut file.overrides, "overrides");
    let pipeline = checker.steps(&mut file.pipeline, "pipeline");
    overrides.extend(file.draws.and_then(|draws| checker.swindle(draws.swindle?)));
    let [pipeline, overrides, sources] =
        [pipeline, overrides, std::mem::take(&mut checker.sources)].map(|part| {
            let start = steps.len();
            steps.extend(part);
            start..steps.len()
        });
    steps.extend(checker.supplying_steps(&steps));
    let voice = file.voice.as_mut().and_then(|voice| checker.voice(voice));
    let openings = checker.openings(file.openings.as_mut());
    let traps = checker.traps(file.openings.as_mut());
    let time_control = checker.conduct(&file);

    if !checker.problems.is_empty() {
        checker
            .problems
            .sort_by_key(|problem| (problem.file.clone(), problem.line, problem.column));
        return Err(BotError {
            problems: checker.problems,
        });
    }
    file.requires.extend(checker.packs);
    for (key, plugin) in &checker.scripts {
        let lines = plugin.component.script.iter().flat_map(|text| text.lines());
        file.scripts
            .entry(key.clone())
            .or_insert_with(|| ScriptText::Lines(lines.map(str::to_owned).collect()));
    }
    for step in &mut steps {
        let declared = step.plugin.descriptor();
        step.is_read = declared
            .writes
            .iter()
            .any(|signal| checker.read.contains(&signal.name))
            || declared
                .published_facts()
                .any(|(name, _)| checker.facts_read.contains(name));
    }
    let (evaluates, source_place) = (checker.evaluates, root.key("source").problem(""));
    Ok(Bot {
        id: printable(id),
        key: printable(id),
        place: None,
        file,
        steps,
        pipeline,
        overrides,
        sources,
        voice,
        scripts: checker.scripts,
        traps,
        rating,
        offset,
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
