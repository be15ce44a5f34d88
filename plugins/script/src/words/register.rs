//! Adds words to an engine.

use rhai::{Dynamic, Engine, RhaiNativeFunc, Variant};

use super::squares::constant;
use crate::values::{Fallible, fail, in_words};

#[derive(Clone, Copy)]
pub(crate) struct Word {
    pub topic: &'static str,
    /// Such as `position.attackers(side, square)`.
    pub usage: &'static str,
    pub meaning: &'static str,
}

/// The `attackers` of `position.attackers(side, square)`.
pub(crate) fn name_in(usage: &str) -> &str {
    let head = usage.split('(').next().unwrap_or(usage);
    head.rsplit('.').next().unwrap_or(head)
}

pub(crate) struct Words {
    pub engine: Engine,
    pub list: Vec<Word>,
    topic: &'static str,
}

impl Words {
    pub(crate) fn new(engine: Engine) -> Self {
        Self {
            engine,
            list: Vec::new(),
            topic: "",
        }
    }

    pub(crate) fn topic(&mut self, topic: &'static str) {
        self.topic = topic;
    }

    /// For a word that is made elsewhere.
    pub(crate) fn mention(&mut self, usage: &'static str, meaning: &'static str) {
        self.list.push(Word {
            topic: self.topic,
            usage,
            meaning,
        });
    }

    /// A function or a method; or, if `usage` has no brackets, a property.
    pub(crate) fn function<
        A: 'static,
        const N: usize,
        const X: bool,
        R: Variant + Clone,
        const F: bool,
    >(
        &mut self,
        usage: &'static str,
        meaning: &'static str,
        function: impl RhaiNativeFunc<A, N, X, R, F> + 'static,
    ) {
        self.mention(usage, meaning);
        match usage.contains('(') {
            true => self.engine.register_fn(name_in(usage), function),
            false => self
                .engine
                .register_fn(format!("get${}", name_in(usage)), function),
        };
    }

    /// Makes `==` and `!=` work on a type, and lets it be printed.
    pub(crate) fn comparable<T: Clone + PartialEq + 'static>(&mut self, text: fn(T) -> String) {
        for (operator, if_same) in [("==", true), ("!=", false)] {
            let compare = move |own: T, other| is_same(&own, other).map(|same| same == if_same);
            self.engine
                .register_fn(operator, move |a: T, b: T| (a == b) == if_same)
                .register_fn(operator, compare)
                .register_fn(operator, move |other: Dynamic, own: T| compare(own, other));
        }
        self.engine.register_fn("to_string", text);
        self.engine.register_fn("to_debug", text);
    }
}

/// Text stands for the constant of that name, so that a `choice` can name a piece. Rhai would
/// silently call values of two types unequal.
fn is_same<T: Clone + PartialEq + 'static>(own: &T, other: Dynamic) -> Fallible<bool> {
    if other.is_unit() {
        return Ok(false);
    }
    let (kind, given) = match other.is_string() {
        true => (format!("\"{other}\""), constant(&other.to_string())),
        false => (in_words(other.type_name()).to_owned(), Some(other)),
    };
    let own_kind = in_words(std::any::type_name::<T>());
    let given = given.and_then(Dynamic::try_cast::<T>);
    let given = given.ok_or_else(|| fail(format!("{own_kind} cannot be compared with {kind}")))?;
    Ok(given == *own)
}
