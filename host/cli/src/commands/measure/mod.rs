//! The commands that play many games, and what they share.

pub(crate) mod arena;
pub(crate) mod calibrate;
pub(crate) mod profile;
pub(crate) mod rate;

use std::sync::Arc;

use anyhow::Result;
use foible::bot::Seed;
use foible::lab::arena::Entrant;
use foible::lab::measure::Bench;
use foible::library::store::Home;
use foible::{EngineLimits, Host, fresh_seed};

use crate::progress::{Progress, Threads};

#[derive(Default, clap::Args)]
pub(crate) struct Effort {
    /// The same seed gives the same games [default: a new one, which is shown]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    threads: Threads,
}

impl Effort {
    /// For work whose result should not depend on luck.
    pub(crate) fn repeatable(threads: Threads) -> Self {
        Self {
            seed: Some(0),
            threads,
        }
    }

    pub(crate) fn bench<'a>(
        &self,
        host: &Arc<Host>,
        progress: &'a dyn Fn(&[&String]),
    ) -> Bench<'a> {
        Bench {
            host: Arc::clone(host),
            seed: self.seed.map_or_else(fresh_seed, Seed),
            threads: self.threads.count(),
            progress,
        }
    }
}

pub(crate) fn count(text: &str) -> Result<usize, &'static str> {
    text.parse()
        .ok()
        .filter(|count| (1..=100_000_000).contains(count))
        .ok_or("expected a whole number from 1 to 100000000")
}

/// How far an outside engine searches. Simulated clocks mean nothing to it.
#[derive(clap::Args)]
pub(crate) struct LimitArgs {
    /// How deep a uci: engine searches
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u32).range(1..=60))]
    depth: u32,
    /// How many positions a uci: engine may visit for a move
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=1_000_000_000))]
    nodes: Option<u32>,
}

pub(crate) fn entrants(
    references: &[String],
    limits: &LimitArgs,
) -> Result<(Arc<Host>, Vec<Entrant>)> {
    let limits = EngineLimits {
        depth: limits.depth,
        nodes: limits.nodes,
    };
    Ok(foible::entrants(Home::discover()?, references, limits)?)
}
