//! The kinds of plugin.

use std::rc::Rc;

use crate::wire::wit;
use crate::{About, Candidate, Event, Position, Turn};

/// Gives a bot a taste for some moves.
///
/// The host multiplies each weight by e^(k·score), where k grows with the step's strength and the
/// bot's budget, and only among moves within that budget. So only differences between scores
/// matter, and a score that is near zero for every move does nothing.
pub trait Attractor {
    /// The plugin's name and declarations.
    fn about(&self) -> About;

    /// How much a bot with positive strength likes this move, from −1 to 1.
    fn score(&self, turn: &Turn, candidate: &Candidate) -> f64;
}

/// Measures one thing about a position. A move scores tanh(Δ / scale), where Δ is how much it
/// raises the measurement. The measurement before the move is published under the plugin's name.
///
/// ```
/// # use foible_sdk::{prelude::*, testing::Scene};
/// struct Cavalry;
///
/// impl Metric for Cavalry {
///     fn about(&self) -> About {
///         About::new("cavalry", "Own knights beyond the second rank")
///     }
///
///     fn scale(&self) -> f64 {
///         1.0
///     }
///
///     fn measure(&self, position: &Position) -> f64 {
///         (position.pieces(Us, Role::Knight) & position.ranks(Us, 3..=8)).count() as f64
///     }
/// }
///
/// let outcome = Scene::start().run(metric(Cavalry));
/// assert_eq!((outcome.value("Nf3"), outcome.value("e4")), (1f64.tanh(), 0.0));
/// ```
pub trait Metric {
    /// The plugin's name and declarations.
    fn about(&self) -> About;

    /// The change in the measurement that counts as large.
    fn scale(&self) -> f64;

    /// The measurement, for the bot's side. Either side may be to move.
    fn measure(&self, position: &Position) -> f64;
}

/// Rewrites the candidates' weights.
///
/// ```
/// # use foible_sdk::{prelude::*, testing::Scene};
/// struct NoPawns;
///
/// impl Stage for NoPawns {
///     fn about(&self) -> About {
///         About::new("no-pawns", "Moves a pawn a tenth as often")
///     }
///
///     fn weigh(&self, turn: &Turn, weights: &mut [f64]) {
///         for candidate in turn.candidates.iter().filter(|candidate| candidate.mv.role == Role::Pawn) {
///             weights[candidate.index] *= 0.1;
///         }
///     }
/// }
///
/// let outcome = Scene::start().run(stage(NoPawns));
/// assert!(outcome.value("e4") < outcome.value("Nf3"));
/// ```
pub trait Stage {
    /// The plugin's name and declarations.
    fn about(&self) -> About;

    /// Changes `weights`, one per candidate, from what the previous step left. They need not sum
    /// to 1, but none may be negative and at least one must stay positive.
    fn weigh(&self, turn: &Turn, weights: &mut [f64]);
}

/// Publishes named numbers before the pipeline runs.
///
/// ```
/// # use foible_sdk::{prelude::*, testing::Scene};
/// struct Fatigue;
///
/// impl Signal for Fatigue {
///     fn about(&self) -> About {
///         About::new("fatigue", "Counts the bot's turns").needs(Need::Memory).writes("fatigue", "Turns so far")
///     }
///
///     fn update(&self, turn: &Turn) {
///         let turns = turn.recall_number().unwrap_or(0.0) + 1.0;
///         turn.publish("fatigue", turns);
///         turn.remember_number(turns);
///     }
/// }
///
/// let first = Scene::start().run(signal(Fatigue));
/// let second = Scene::start().moves("e4 e5").memory(first.memory).run(signal(Fatigue));
/// assert_eq!(second.signal("fatigue"), Some(2.0));
/// ```
pub trait Signal {
    /// The plugin's name and declarations.
    fn about(&self) -> About;

    /// Calls [`Turn::publish`] for each signal that has a value this turn.
    fn update(&self, turn: &Turn);
}

/// Gives the moves their priors, as a bot's `source`. Under `overrides`, it takes the move over
/// from the source, the floor and the pipeline.
///
/// ```
/// # use foible_sdk::{prelude::*, testing::Scene};
/// struct Master;
///
/// impl Source for Master {
///     fn about(&self) -> About {
///         About::new("master", "Plays what people rated 1900 play most").needs(Need::Oracle)
///     }
///
///     fn priors(&self, turn: &Turn) -> Option<Vec<f64>> {
///         let top = turn.people(&turn.position, 1900.0).first()?.mv;
///         Some(turn.candidates.iter().map(|candidate| f64::from(candidate.mv == top)).collect())
///     }
/// }
///
/// let scene = Scene::start().people("", &[("d4", 0.6), ("e4", 0.4)]);
/// assert_eq!(scene.run_both(|| source(Master)).positive(), "d2d4");
/// ```
pub trait Source {
    /// The plugin's name and declarations.
    fn about(&self) -> About;

    /// One weight per candidate, as from a [`Stage`]; or `None`, to leave this move to others.
    fn priors(&self, turn: &Turn) -> Option<Vec<f64>>;
}

/// Says a line when something happens. Its turn has no candidates, and either side may be to move.
///
/// ```
/// # use foible_sdk::{prelude::*, testing::Scene};
/// struct Gloat;
///
/// impl Voice for Gloat {
///     fn about(&self) -> About {
///         About::new("gloat", "Enjoys your mistakes")
///     }
///
///     fn speak(&self, _turn: &Turn, event: &Event) -> Option<String> {
///         (event.name == "your-blunder").then(|| "Thank you!".to_owned())
///     }
/// }
///
/// let outcome = Scene::start().event("your-blunder", &[]).run(voice(Gloat));
/// assert_eq!(outcome.speech.as_deref(), Some("Thank you!"));
/// ```
pub trait Voice {
    /// The plugin's name and declarations.
    fn about(&self) -> About;

    /// At most 200 characters, or `None` to stay silent.
    fn speak(&self, turn: &Turn, event: &Event) -> Option<String>;
}

/// For an interpreter, which learns its plugin's kind as it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Kind {
    Attractor,
    Metric,
    Stage,
    Signal,
    Source,
    Voice,
}

type Body = Box<dyn Fn(&Rc<Turn>) -> Vec<f64>>;

/// A plugin of any kind, ready for [`export!`](crate::export) or a test.
pub struct Plugin {
    pub(crate) descriptor: wit::Descriptor,
    pub(crate) body: Body,
}

impl Plugin {
    #[doc(hidden)]
    pub fn new(
        kind: Kind,
        mut about: About,
        body: impl Fn(&Rc<Turn>) -> Vec<f64> + 'static,
    ) -> Self {
        if kind == Kind::Metric {
            let (name, summary) = (about.0.name.clone(), about.0.summary.clone());
            about.0.writes.insert(
                0,
                wit::Signal {
                    name,
                    summary,
                    attributes: Vec::new(),
                },
            );
        }
        let (kind, about) = match kind {
            Kind::Attractor => (wit::Kind::Attractor, about),
            Kind::Metric => (wit::Kind::Metric, about),
            Kind::Stage => (wit::Kind::Stage, about),
            Kind::Signal => (wit::Kind::Signal, about),
            Kind::Source => (wit::Kind::Stage, about.attribute("foible:kind", "source")),
            Kind::Voice => (wit::Kind::Signal, about.attribute("foible:kind", "voice")),
        };
        Self {
            descriptor: wit::Descriptor { kind, ..about.0 },
            body: Box::new(body),
        }
    }
}

/// Wraps an [`Attractor`].
pub fn attractor(plugin: impl Attractor + 'static) -> Plugin {
    Plugin::new(Kind::Attractor, plugin.about(), move |turn| {
        turn.candidates
            .iter()
            .map(|candidate| plugin.score(turn, candidate))
            .collect()
    })
}

/// Wraps a [`Metric`].
pub fn metric(plugin: impl Metric + 'static) -> Plugin {
    Plugin::new(Kind::Metric, plugin.about(), move |turn| {
        let (before, scale) = (plugin.measure(&turn.position), plugin.scale());
        turn.publish_measurement(before);
        turn.candidates
            .iter()
            .map(|candidate| ((plugin.measure(&candidate.after) - before) / scale).tanh())
            .collect()
    })
}

/// Wraps a [`Stage`].
pub fn stage(plugin: impl Stage + 'static) -> Plugin {
    Plugin::new(Kind::Stage, plugin.about(), move |turn| {
        let mut weights: Vec<f64> = turn
            .candidates
            .iter()
            .map(|candidate| candidate.weight)
            .collect();
        plugin.weigh(turn, &mut weights);
        weights
    })
}

/// Wraps a [`Signal`].
pub fn signal(plugin: impl Signal + 'static) -> Plugin {
    Plugin::new(Kind::Signal, plugin.about(), move |turn| {
        plugin.update(turn);
        Vec::new()
    })
}

/// Wraps a [`Source`].
pub fn source(plugin: impl Source + 'static) -> Plugin {
    Plugin::new(Kind::Source, plugin.about(), move |turn| {
        plugin.priors(turn).unwrap_or_default()
    })
}

/// Wraps a [`Voice`].
pub fn voice(plugin: impl Voice + 'static) -> Plugin {
    Plugin::new(Kind::Voice, plugin.about(), move |turn| {
        turn.say(plugin.speak(turn, turn.event()));
        Vec::new()
    })
}
