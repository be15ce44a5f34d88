//! What a script says about itself at its top level.

use std::cell::RefCell;

use foible_sdk::{Param, Turn};
use rhai::{Array, Dynamic};

use crate::values::{Fallible, fail, number};
use crate::words::Words;

#[derive(Default)]
pub(crate) struct Declared {
    pub summary: Option<String>,
    pub poles: Option<(String, String)>,
    pub scale: Option<f64>,
    pub is_secret: bool,
    pub is_asymmetric: bool,
    pub params: Vec<DeclaredParam>,
    /// The summaries of what it publishes, by name.
    pub summaries: Vec<(String, String)>,
}

pub(crate) struct DeclaredParam {
    pub name: String,
    pub param: Param,
    pub read: fn(&Turn, &str) -> Dynamic,
}

impl DeclaredParam {
    /// What the script calls it: a hyphen would be a minus there.
    pub(crate) fn variable(&self) -> String {
        self.name.replace('-', "_")
    }
}

thread_local! {
    static DECLARED: RefCell<Option<Declared>> = const { RefCell::new(None) };
}

/// Gives what was declared while `top_level` ran.
pub(crate) fn collect(top_level: impl FnOnce() -> Fallible<()>) -> Fallible<Declared> {
    DECLARED.set(Some(Declared::default()));
    let result = top_level();
    let declared = DECLARED.take();
    result.map(|()| declared.unwrap_or_default())
}

fn declare(change: impl FnOnce(&mut Declared)) -> Fallible<()> {
    let done = DECLARED.with_borrow_mut(|declared| declared.as_mut().map(change));
    done.ok_or_else(|| fail("a declaration belongs at the top level, outside any function"))
}

fn add_param(
    name: &str,
    make: impl FnOnce(&str) -> Param,
    read: fn(&Turn, &str) -> Dynamic,
) -> Fallible<()> {
    let name = name.replace('_', "-");
    let param = make(&name);
    declare(|declared| declared.params.push(DeclaredParam { name, param, read }))
}

fn check_range(default: f64, min: f64, max: f64) -> Fallible<()> {
    match (min..=max).contains(&default) {
        true => Ok(()),
        false => Err(fail(format!(
            "the default {default} is not within {min} to {max}; the order is default, min, max"
        ))),
    }
}

pub(crate) fn add_words(words: &mut Words) {
    words.topic("Declarations");
    words.function(
        "about(summary)",
        "One line on what the script does",
        |summary: &str| declare(|declared| declared.summary = Some(summary.to_owned())),
    );
    words.function(
        "poles(low, high)",
        "Names the ends of the strength slider, and gives a stage or signal one",
        |low: &str, high: &str| {
            declare(|declared| declared.poles = Some((low.to_owned(), high.to_owned())))
        },
    );
    words.function(
        "scale(change)",
        "For a metric: the change that counts as large. The default is 1",
        |change: Dynamic| {
            let change = Some(number(&change)?)
                .filter(|&change| change > 0.0)
                .ok_or_else(|| fail("a scale must be above 0"))?;
            declare(|declared| declared.scale = Some(change))
        },
    );
    words.function(
        "number(name, summary, default, min, max)",
        "A parameter with a slider. The script reads each parameter as a variable, with _ for -",
        |name: &str, summary: &str, default: Dynamic, min: Dynamic, max: Dynamic| {
            let (default, min, max) = (number(&default)?, number(&min)?, number(&max)?);
            check_range(default, min, max)?;
            add_param(
                name,
                |name| Param::number(name, summary, default, min..=max),
                |turn, name| turn.number(name).into(),
            )
        },
    );
    words.function(
        "integer(name, summary, default, min, max)",
        "A parameter that is a whole number",
        |name: &str, summary: &str, default: i64, min: i64, max: i64| {
            check_range(default as f64, min as f64, max as f64)?;
            add_param(
                name,
                |name| Param::integer(name, summary, default, min..=max),
                |turn, name| turn.integer(name).into(),
            )
        },
    );
    words.function(
        "flag(name, summary, default)",
        "A parameter that is true or false",
        |name: &str, summary: &str, default: bool| {
            add_param(
                name,
                |name| Param::flag(name, summary, default),
                |turn, name| turn.flag(name).into(),
            )
        },
    );
    words.function(
        "choice(name, summary, options)",
        "A parameter that is one of a list of texts. The first is the default",
        |name: &str, summary: &str, options: Array| {
            let options: Vec<String> = options.iter().map(ToString::to_string).collect();
            let make =
                |name: &str| Param::choice(name, summary, options.iter().map(String::as_str));
            add_param(name, make, |turn, name| turn.text(name).into())
        },
    );
    words.function(
        "text(name, summary, default)",
        "A parameter that is any text",
        |name: &str, summary: &str, default: &str| {
            add_param(
                name,
                |name| Param::text(name, summary, default),
                |turn, name| turn.text(name).into(),
            )
        },
    );
    words.function(
        "describe(name, summary)",
        "Says what a signal or fact that the script publishes means",
        |name: &str, summary: &str| {
            declare(|declared| {
                declared
                    .summaries
                    .push((name.to_owned(), summary.to_owned()))
            })
        },
    );
    words.function(
        "secret()",
        "The player sees the reasons for a move only after replying to it",
        || declare(|declared| declared.is_secret = true),
    );
    words.function(
        "asymmetric()",
        "Tells `plugin test` that it is meant to differ by colour",
        || declare(|declared| declared.is_asymmetric = true),
    );
}
