//! Measures bots' strength and style by games, and fits the table of ratings.

mod bank;
mod calibrate;
mod habits;
mod moment;
mod people;
mod profile;
mod quick;
mod rate;
mod sample;

use std::sync::Arc;

pub use bank::{BANK_FILE, Judged};
pub use calibrate::{Calibrated, CalibrationPlan, calibrate};
use foible_core::Seed;
use foible_library::Host;
pub use habits::Statistic;
pub(crate) use moment::clocks_before;
pub use moment::{BANDS, GameMoment};
pub use people::{Band, Errors, Forecasts, compare_with_people, draw_moments, rating_by_errors};
pub use profile::{Profile, ProfilePlan, Profiles, profile};
pub use quick::{Unjudgeable, expected_harm, find_offset_quickly, rate_quickly, sit};
pub use rate::{Rated, find_offset, rate};
pub use sample::Sample;

use crate::arena::{ArenaError, Entrant, Played, Tournament, in_order};

/// The built-in bots that are nothing but a source and the skill to finish a game.
const PLAIN_MAIA: &str = "maia";
const PLAIN_STOCKFISH: &str = "stockfish";

/// How a measurement is carried out.
pub struct Bench<'a> {
    pub host: Arc<Host>,
    pub seed: Seed,
    pub threads: usize,
    /// Called for each game or position that is finished, with anything that a bot remarked.
    pub progress: &'a dyn Fn(&[&String]),
}

impl Bench<'_> {
    /// The user's own bot of that name must not take a rung's place.
    /// Fails when this platform cannot run the built-in plugins.
    pub fn plain(&self, id: &str, rating: f64) -> Result<Entrant, ArenaError> {
        let bot = self
            .host
            .load_built_in(id)
            .map_err(|error| ArenaError::Other(error.to_string()))?;
        let name = format!("{} {rating}", bot.name());
        Ok(Entrant::new(
            name,
            self.host.player(bot, self.seed).with_rating(Some(rating)),
        ))
    }

    pub fn plain_maia(&self, rating: f64) -> Result<Entrant, ArenaError> {
        self.plain(PLAIN_MAIA, rating)
    }

    /// Loads what these need, for work that plays no games.
    /// Fails when one cannot play as its file says.
    pub(crate) async fn prepare(&self, entrants: Vec<Entrant>) -> Result<(), ArenaError> {
        let event = Tournament::new(&self.host, entrants, Vec::new(), 0, self.seed);
        event.prepare().await.map(drop)
    }

    /// Fails when an entrant cannot play as its file says.
    pub async fn run(
        &self,
        event: Tournament,
        mut take: impl FnMut(&Played),
    ) -> Result<(), ArenaError> {
        event.prepare().await?;
        let event = Arc::new(event);
        let games = event.games().map(|number| Arc::clone(&event).play(number));
        in_order(games, self.threads, |played| {
            let played = played?;
            if let Some((name, cause)) = played.fault {
                return Err(ArenaError::NotItself { name, cause });
            }
            (self.progress)(&played.remarks.iter().collect::<Vec<_>>());
            take(&played);
            Ok(())
        })
        .await
    }
}

fn failed(error: impl ToString) -> ArenaError {
    ArenaError::Other(error.to_string())
}
