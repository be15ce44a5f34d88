//! Write plugins for Foible chess bots.
//!
//! A plugin implements one of six traits, and [`export!`] turns the crate into a component:
//!
//! | Trait | What it does |
//! |---|---|
//! | [`Attractor`] | scores each candidate move from −1 to 1 |
//! | [`Metric`] | measures a position; moves are scored by how they change it |
//! | [`Stage`] | rewrites the candidates' weights |
//! | [`Signal`] | publishes named numbers for later steps, curves and gates |
//! | [`Source`] | gives the moves their priors, or takes a move over |
//! | [`Voice`] | says a line when something happens |
//!
//! This is a complete attractor:
//!
//! ```
//! use foible_sdk::prelude::*;
//!
//! struct Edgy;
//!
//! impl Attractor for Edgy {
//!     fn about(&self) -> About {
//!         About::new("edgy", "Likes the a- and h-files")
//!     }
//!
//!     fn score(&self, _turn: &Turn, candidate: &Candidate) -> f64 {
//!         f64::from(matches!(candidate.mv.to.file(), File::A | File::H))
//!     }
//! }
//!
//! export!(attractor(Edgy));
//! # use foible_sdk::testing::Scene;
//! # assert_eq!(Scene::start().run(attractor(Edgy)).value("Nh3"), 1.0);
//! ```
//!
//! Plugins are pure: they see a [`Turn`] and nothing else, and randomness comes from its seeds. To
//! report a problem, panic; the message reaches the bot's author with its file and line.
//! [`testing`] runs a plugin natively, without the sandbox.

mod about;
mod candidate;
mod event;
mod exchange;
mod hold;
mod kinds;
mod oracle;
mod pawns;
mod position;
mod random;
mod reuse;
mod trail;
mod turn;
mod wire;

#[cfg(not(target_family = "wasm"))]
pub mod testing;
pub mod weights;

pub use about::{About, Need, Param};
pub use candidate::{Candidate, Move, Score};
pub use event::Event;
pub use kinds::{
    Attractor, Metric, Plugin, Signal, Source, Stage, Voice, attractor, metric, signal, source,
    stage, voice,
};
pub use oracle::{Chance, Line, Search};
pub use pawns::Pawns;
pub use position::{Position, Side, value};
pub use random::Random;
pub use shakmaty;
pub use turn::Turn;
pub use wire::log;

#[doc(hidden)]
pub mod __private {
    pub use crate::kinds::Kind;
    pub use crate::wire::{Component, Exports, bindings};
}

/// Everything that a typical plugin uses.
pub mod prelude {
    pub use shakmaty::{Bitboard, Color, File, Rank, Role, Square};

    pub use crate::Side::{Them, Us};
    pub use crate::{
        About, Attractor, Candidate, Event, Metric, Move, Need, Param, Plugin, PluginList,
        Position, Score, Search, Side, Signal, Source, Stage, Turn, Voice, attractor, export, log,
        metric, plugins, signal, source, stage, value, voice, weights,
    };
}

/// Exports the given plugins from this crate's component. Use it once in a crate.
///
/// Wrap each plugin in the function of its kind: [`attractor`], [`metric`], [`stage`], [`signal`],
/// [`source`] or [`voice`].
#[macro_export]
macro_rules! export {
    ($($plugin:expr),+ $(,)?) => {
        $crate::export_lists!($crate::plugins![$($plugin),+]);
    };
}

/// Plugins that a library offers for another crate to export. Make one with [`plugins!`].
pub type PluginList = &'static [fn() -> Plugin];

/// A [`PluginList`], written as for [`export!`].
#[macro_export]
macro_rules! plugins {
    ($($plugin:expr),+ $(,)?) => {
        &[$(|| $plugin),+]
    };
}

/// As [`export!`], but for one or more [`PluginList`]s.
#[macro_export]
macro_rules! export_lists {
    ($($list:expr),+ $(,)?) => {
        const _: () = {
            #[allow(dead_code)]
            struct Listed;

            impl $crate::__private::Component for Listed {
                const PLUGINS: &[$crate::PluginList] = &[$($list),+];
            }

            #[cfg(target_family = "wasm")]
            type Exported = $crate::__private::Exports<Listed>;
            #[cfg(target_family = "wasm")]
            $crate::__private::bindings::export_world!(Exported with_types_in $crate::__private::bindings);

            // Natively nothing is exported; this keeps the plugins from counting as dead code.
            let _ = <Listed as $crate::__private::Component>::PLUGINS;
        };
    };
}
