//! How a plugin describes itself.

use crate::wire::wit;

/// Something that costs time, so the host supplies it only on request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Need {
    /// The candidates. Only a [`Signal`](crate::Signal) has to ask for them.
    Candidates,
    /// Each candidate's `eval` and `loss`.
    Eval,
    /// Each candidate's `line`.
    Lines,
    /// The whole game in [`Turn::history`](crate::Turn::history), not just its last eight plies.
    History,
    /// [`Turn::remember`](crate::Turn::remember).
    Memory,
    /// [`Turn::people`](crate::Turn::people) and [`Turn::scores`](crate::Turn::scores).
    Oracle,
}

const ASKS: &str = "foible:asks";
const FACT: &str = "foible:fact:";

impl wit::Descriptor {
    pub(crate) fn asks(&self) -> bool {
        self.attributes.iter().any(|(key, _)| key == ASKS)
    }

    pub(crate) fn published_facts(&self) -> impl Iterator<Item = &str> {
        self.attributes
            .iter()
            .filter_map(|(key, _)| key.strip_prefix(FACT))
    }
}

/// A plugin's name and declarations.
///
/// Names are made of lowercase letters, digits and hyphens, and start with a letter.
///
/// ```
/// # use foible_sdk::prelude::*;
/// About::new("nerves", "Gets jumpy when the clock runs low")
///     .reads("clock")
///     .writes("nerves", "0 when calm, 1 when frantic")
///     .param(Param::number("below", "Seconds at which it starts", 30.0, 1.0..=600.0));
/// ```
#[derive(Clone, Debug)]
pub struct About(pub(crate) wit::Descriptor);

impl About {
    /// Starts with the name that bot files use, and one line on what the plugin does.
    pub fn new(name: impl Into<String>, summary: impl Into<String>) -> Self {
        Self(wit::Descriptor {
            name: name.into(),
            kind: wit::Kind::Attractor,
            summary: summary.into(),
            poles: None,
            needs: wit::Needs::empty(),
            reads: Vec::new(),
            writes: Vec::new(),
            facts: Vec::new(),
            params: Vec::new(),
            attributes: Vec::new(),
        })
    }

    /// Names the ends of the strength slider, −5 and +5. This gives a signal or stage a slider.
    pub fn poles(mut self, negative: impl Into<String>, positive: impl Into<String>) -> Self {
        self.0.poles = Some((negative.into(), positive.into()));
        self
    }

    /// Asks the host for something that it does not supply by default.
    pub fn needs(mut self, need: Need) -> Self {
        self.0.needs |= match need {
            Need::Candidates => wit::Needs::CANDIDATES,
            Need::Eval => wit::Needs::EVAL,
            Need::Lines => wit::Needs::LINES,
            Need::History => wit::Needs::HISTORY,
            Need::Memory => wit::Needs::MEMORY,
            Need::Oracle => return self.attribute(ASKS, ""),
        };
        self
    }

    /// Declares a signal for [`Turn::signal`](crate::Turn::signal).
    pub fn reads(mut self, signal: impl Into<String>) -> Self {
        self.0.reads.push(signal.into());
        self
    }

    /// Declares a signal for [`Turn::publish`](crate::Turn::publish).
    pub fn writes(mut self, signal: impl Into<String>, summary: impl Into<String>) -> Self {
        self.0.writes.push(wit::Signal {
            name: signal.into(),
            summary: summary.into(),
            attributes: Vec::new(),
        });
        self
    }

    /// Declares a number per candidate for [`Turn::fact`](crate::Turn::fact).
    pub fn fact(mut self, fact: impl Into<String>) -> Self {
        self.0.facts.push(fact.into());
        self
    }

    /// Declares a number per candidate for [`Turn::publish_fact`](crate::Turn::publish_fact).
    pub fn publishes(self, fact: &str, summary: impl Into<String>) -> Self {
        self.needs(Need::Candidates)
            .attribute(format!("{FACT}{fact}"), summary)
    }

    /// Has the player see the reasons for each move of the bot only after replying to it.
    pub fn secret(self) -> Self {
        self.attribute("foible:secret", "")
    }

    /// Declares a parameter that bot files can set under `with`.
    pub fn param(mut self, param: Param) -> Self {
        self.0.params.push(param.0);
        self
    }

    /// Adds a free-form attribute.
    pub fn attribute(mut self, key: impl Into<String>, value: impl Into<String>) -> Self {
        self.0.attributes.push((key.into(), value.into()));
        self
    }
}

/// A parameter's declaration. Bot files depend on its name, so never change that.
#[derive(Clone, Debug)]
pub struct Param(wit::Param);

impl Param {
    fn new(name: &str, summary: &str, domain: wit::Domain) -> Self {
        Self(wit::Param {
            name: name.into(),
            summary: summary.into(),
            domain,
            attributes: Vec::new(),
        })
    }

    /// A number, read with [`Turn::number`](crate::Turn::number).
    pub fn number(
        name: &str,
        summary: &str,
        default: f64,
        range: std::ops::RangeInclusive<f64>,
    ) -> Self {
        let (min, max) = range.into_inner();
        Self::new(
            name,
            summary,
            wit::Domain::Number(wit::NumberRange {
                default,
                min,
                max,
                presets: Vec::new(),
            }),
        )
    }

    /// A whole number, read with [`Turn::integer`](crate::Turn::integer).
    pub fn integer(
        name: &str,
        summary: &str,
        default: i64,
        range: std::ops::RangeInclusive<i64>,
    ) -> Self {
        let (min, max) = range.into_inner();
        Self::new(
            name,
            summary,
            wit::Domain::Integer(wit::IntegerRange { default, min, max }),
        )
    }

    /// On or off, read with [`Turn::flag`](crate::Turn::flag).
    pub fn flag(name: &str, summary: &str, default: bool) -> Self {
        Self::new(name, summary, wit::Domain::Flag(default))
    }

    /// One of `options`, read with [`Turn::text`](crate::Turn::text). The first is the default.
    pub fn choice<'a>(
        name: &str,
        summary: &str,
        options: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let options: Vec<String> = options.into_iter().map(String::from).collect();
        let default = options.first().cloned().unwrap_or_default();
        Self::new(
            name,
            summary,
            wit::Domain::Choice(wit::Choice { default, options }),
        )
    }

    /// Any text, read with [`Turn::text`](crate::Turn::text).
    pub fn text(name: &str, summary: &str, default: &str) -> Self {
        Self::new(name, summary, wit::Domain::Text(default.into()))
    }

    /// Lets bot files write `name` in place of `value`.
    ///
    /// # Panics
    ///
    /// If this parameter is not a number.
    #[track_caller]
    pub fn preset(mut self, name: &str, value: f64) -> Self {
        let wit::Domain::Number(range) = &mut self.0.domain else {
            panic!("only a number can have presets")
        };
        range.presets.push((name.into(), value));
        self
    }

    /// Adds a free-form attribute.
    pub fn attribute(mut self, key: impl Into<String>, value: impl Into<String>) -> Self {
        self.0.attributes.push((key.into(), value.into()));
        self
    }
}
