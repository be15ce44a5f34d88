//! Players by the names that people give them.

use std::path::Path;
use std::sync::Arc;

use foible_chess::text::printable;
use foible_core::{Player, RATINGS, Seed};
use foible_lab::arena::Entrant;
use foible_library::Host;
use foible_library::discovery::find_engine;
use foible_library::store::{Home, Settings};
use serde_json::json;

use crate::error::{Error, refused};

pub(crate) const ENGINE_PREFIX: &str = "uci:";

/// A whole rating that a bot can be set to.
pub fn parse_rating(text: &str) -> Result<f64, String> {
    let rating = text
        .parse()
        .ok()
        .map(f64::round)
        .filter(|rating| RATINGS.contains(rating));
    rating.ok_or_else(|| {
        format!(
            "expected a rating from {} to {}",
            RATINGS.start(),
            RATINGS.end()
        )
    })
}

/// The parts of `BOT@RATING`, unless that is the name of a file.
pub(crate) fn split_rating(reference: &str) -> Option<(&str, &str)> {
    let is_rated = |(_, rating): &(&str, &str)| rating.bytes().all(|byte| byte.is_ascii_digit());
    reference
        .rsplit_once('@')
        .filter(is_rated)
        .filter(|_| !Path::new(reference).is_file())
}

/// A bot for one game: its name, `pack/name` or the path of its file, with `@RATING` after it to
/// play at another strength. The same seed gives the same moves.
pub fn player(host: &Host, reference: &str, seed: Seed) -> Result<Player, Error> {
    let (bot, rating) = split_rating(reference)
        .filter(|_| host.own_file(reference).is_none())
        .unzip();
    let rating = rating
        .map(parse_rating)
        .transpose()
        .map_err(|error| refused(format!("{reference}: {error}")))?;
    Ok(host
        .player(host.load_bot(bot.unwrap_or(reference))?, seed)
        .with_rating(rating))
}

/// How far an outside engine searches in a match. Simulated clocks mean nothing to it.
#[derive(Clone, Copy, Debug)]
pub struct EngineLimits {
    /// In plies.
    pub depth: u32,
    /// For each move.
    pub nodes: Option<u32>,
}

/// An entrant for each `BOT`, `BOT@RATING`, `uci:NAME` or `uci:PROGRAM`, and a host that knows those engines.
pub fn entrants(
    home: Home,
    references: &[String],
    limits: EngineLimits,
) -> Result<(Arc<Host>, Vec<Entrant>), Error> {
    let engine_name = |place: usize| format!("arena-engine-{place}");
    let mut settings = Settings::load(&home)?;
    for (place, reference) in references.iter().enumerate() {
        if let Some(engine) = reference.strip_prefix(ENGINE_PREFIX) {
            let entry = find_engine(&settings, engine).map_err(refused)?;
            settings.engines.insert(engine_name(place), entry);
        }
    }
    let host = Host::with_settings(home, &settings)?;

    let mut entrants: Vec<Entrant> = Vec::new();
    for (place, reference) in references.iter().enumerate() {
        let entrant = match reference.strip_prefix(ENGINE_PREFIX) {
            Some(engine) => outside_engine(&host, engine, &engine_name(place), limits)?,
            None => named(player(&host, reference, Seed(0))?),
        };
        let numbered = (2..).map(|number| format!("{} #{number}", entrant.name));
        let mut names = std::iter::once(entrant.name.clone()).chain(numbered);
        let name = names.find(|name| entrants.iter().all(|earlier| earlier.name != *name));
        entrants.push(Entrant {
            name: name.unwrap_or_default(),
            ..entrant
        });
    }
    Ok((host, entrants))
}

fn named(player: Player) -> Entrant {
    let name = player.bot().name();
    let name = if player.has_chosen_rating() {
        format!("{name} {}", player.rating().round())
    } else {
        name.to_owned()
    };
    Entrant::new(name, player)
}

fn outside_engine(
    host: &Host,
    given: &str,
    engine: &str,
    limits: EngineLimits,
) -> Result<Entrant, Error> {
    let file = json!({
        "format": 1,
        "name": "Engine",
        "rating": RATINGS.end(),
        "source": { "use": "uci", "engine": engine, "calibrate": false },
        "search": { "depth": limits.depth, "nodes": limits.nodes },
    });
    let player = host.player(
        host.parse_bot("engine", file.to_string().as_bytes())?,
        Seed(0),
    );
    let name = printable(
        &Path::new(given)
            .file_name()
            .unwrap_or_default()
            .to_string_lossy(),
    );
    Ok(Entrant {
        name,
        player,
        label: None,
    })
}
