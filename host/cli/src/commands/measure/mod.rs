//! The commands that play many games, and what they share.

pub(crate) mod arena;
pub(crate) mod calibrate;
pub(crate) mod profile;
pub(crate) mod rate;

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use foible_arena::Entrant;
use foible_bot::{Host, Player, Seed};
use foible_engines::find_engine;
use foible_measure::Bench;
use serde_json::json;

use super::situation::rating;
use crate::progress::{Progress, Threads};

const ENGINE_PREFIX: &str = "uci:";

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
        Self { seed: Some(0), threads }
    }

    pub(crate) fn bench<'a>(&self, host: &Arc<Host>, progress: &'a dyn Fn(&[&String])) -> Bench<'a> {
        Bench {
            host: Arc::clone(host),
            seed: self.seed.map_or_else(Seed::fresh, Seed),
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
pub(crate) struct EngineLimits {
    /// How deep a uci: engine searches
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u32).range(1..=60))]
    depth: u32,
    /// How many positions a uci: engine may visit for a move
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=1_000_000_000))]
    nodes: Option<u32>,
}

/// The host, and an entrant for each `BOT`, `BOT@RATING`, `uci:NAME` or `uci:PROGRAM`.
pub(crate) fn entrants(references: &[String], limits: &EngineLimits) -> Result<(Arc<Host>, Vec<Entrant>)> {
    let engine_name = |place: usize| format!("arena-engine-{place}");
    let mut missing = None;
    let host = Host::discover_with(|settings| {
        for (place, reference) in references.iter().enumerate() {
            let Some(engine) = reference.strip_prefix(ENGINE_PREFIX) else { continue };
            match find_engine(settings, engine) {
                Ok(entry) => drop(settings.engines.insert(engine_name(place), entry)),
                Err(error) => missing = Some(error),
            }
        }
    })?;
    missing.map_or(Ok(()), Err)?;

    let mut entrants: Vec<Entrant> = Vec::new();
    for (place, reference) in references.iter().enumerate() {
        let mut entrant = match reference.strip_prefix(ENGINE_PREFIX) {
            Some(engine) => outside_engine(&host, engine, &engine_name(place), limits)?,
            None => bot(&host, reference)?,
        };
        let mut names =
            std::iter::once(entrant.name.clone()).chain((2..).map(|number| format!("{} #{number}", entrant.name)));
        entrant.name = names.find(|name| entrants.iter().all(|earlier| earlier.name != *name)).unwrap_or_default();
        entrants.push(entrant);
    }
    Ok((host, entrants))
}

fn outside_engine(host: &Arc<Host>, given: &str, engine: &str, limits: &EngineLimits) -> Result<Entrant> {
    let source = json!({ "use": "uci", "engine": engine, "calibrate": false });
    let search = json!({ "depth": limits.depth, "nodes": limits.nodes });
    let file = json!({ "format": 1, "name": "Engine", "rating": foible_bot::RATINGS.end(), "source": source, "search": search });
    let player = Player::new(Arc::clone(host), host.parse_bot("engine", file.to_string().as_bytes())?, Seed(0));
    let name = foible_text::printable(&Path::new(given).file_name().unwrap_or_default().to_string_lossy());
    Ok(Entrant { name, player, label: None })
}

fn bot(host: &Arc<Host>, reference: &str) -> Result<Entrant> {
    let rated = reference.rsplit_once('@').filter(|(_, number)| number.bytes().all(|byte| byte.is_ascii_digit()));
    let chosen =
        rated.map(|(_, number)| rating(number)).transpose().map_err(|error| anyhow!("{reference}: {error}"))?;
    let bot = host.load_bot(rated.map_or(reference, |(bot, _)| bot))?;
    let name = chosen.map_or(bot.name().to_owned(), |rating| format!("{} {rating}", bot.name()));
    Ok(Entrant::new(name, Player::new(Arc::clone(host), bot, Seed(0)).with_rating(chosen)))
}
