//! Challenges other bots.

use std::collections::HashMap;

use foible::chess::{Bonus, TimeControl};
use foible::fresh_seed;
use serde::Deserialize;
use tokio::sync::watch;

use crate::api::PATIENCE;
use crate::events::{ChallengeClock, Id, Named};
use crate::profile::AccountState;
use crate::start::challenge_fields;
use crate::{ApiError, Speed};

/// It draws one of this many that are nearest to its rating.
const NEAREST: usize = 10;

/// A time control in which Lichess lets a bot challenge. In seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChallengeControl {
    limit: u32,
    increment: u32,
}

impl ChallengeControl {
    fn speed(self) -> Speed {
        Speed::of(ChallengeClock {
            limit: Some(self.limit),
            increment: Some(self.increment),
        })
    }
}

impl TryFrom<TimeControl> for ChallengeControl {
    type Error = &'static str;

    fn try_from(control: TimeControl) -> Result<Self, Self::Error> {
        let is_allowed = |limit: u32| {
            [15, 30, 45, 90].contains(&limit) || limit.is_multiple_of(60) && limit <= 10_800
        };
        let [start, increment] =
            [control.start, control.per_move].map(|time| time.as_secs() as u32);
        // A control such as 0+1 starts with one increment on the clock.
        let limit = if control.start == control.per_move && !is_allowed(start) {
            0
        } else {
            start
        };
        let has_fractions = control.start.subsec_nanos() > 0 || control.per_move.subsec_nanos() > 0;
        match (Self { limit, increment }) {
            _ if control.bonus != Bonus::Fischer => Err("Lichess has increments, and no delays"),
            _ if has_fractions || !is_allowed(limit) || increment > 60 => Err(
                "Lichess takes 0, 0.25, 0.5, 0.75, 1.5 or up to 180 whole minutes, and up to 60 whole seconds of increment",
            ),
            control if control.speed() == Speed::UltraBullet => {
                Err("Lichess lets no bot play a game of under 30 seconds")
            }
            control => Ok(control),
        }
    }
}

#[derive(Deserialize)]
struct Perf {
    rating: Option<f64>,
}

#[derive(Deserialize)]
struct Online {
    id: Id,
    #[serde(default)]
    perfs: HashMap<String, Perf>,
}

/// Whom it challenged, and the challenge's id or why it was refused.
pub(crate) type SentChallenge = (Id, Result<Id, ApiError>);

/// None if nobody suits.
pub(crate) async fn challenge(
    shared: &AccountState,
    control: ChallengeControl,
    tried: &[Id],
    stop: &watch::Receiver<bool>,
) -> Result<Option<SentChallenge>, ApiError> {
    let (api, terms) = (&shared.api, &shared.options.terms);
    let (ChallengeControl { limit, increment }, speed) = (control, control.speed());
    let rated = |bot: Online| Some((bot.perfs.get(speed.name())?.rating?, bot.id));
    let mut suitable: Vec<(f64, Id)> = api
        .get::<Online>("api/bot/online?nb=512")
        .await?
        .into_iter()
        .filter_map(rated)
        .collect();
    suitable.retain(|(rating, id)| {
        terms.ratings.contains(rating) && *id != shared.profile.id && !tried.contains(id)
    });
    suitable.retain(|(_, id)| !terms.blocks(id));
    suitable.sort_by_key(|(rating, _)| (rating - shared.bot.rating()).abs() as u64);
    suitable.truncate(NEAREST);
    if suitable.is_empty() || *stop.borrow() {
        return Ok(None);
    }
    let (_, opponent) = suitable.swap_remove(fresh_seed().0 as usize % suitable.len());

    let mut fields = vec![
        ("clock.limit", limit.to_string()),
        ("clock.increment", increment.to_string()),
    ];
    fields.extend(challenge_fields(
        &shared.bot,
        terms.rated != Some(false),
        fresh_seed().0,
    ));
    let form: Vec<(&str, &str)> = fields
        .iter()
        .map(|(name, value)| (*name, value.as_str()))
        .collect();
    let reply = api
        .post(&format!("api/challenge/{opponent}"), &form, PATIENCE)
        .await;
    let named = |body: Vec<u8>| {
        serde_json::from_slice::<Named>(&body).map_err(|error| ApiError::Unsure(error.to_string()))
    };
    Ok(Some((
        opponent,
        reply.and_then(named).map(|challenge| challenge.id),
    )))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_clocks_that_lichess_takes_are_sent() {
        let sent = |text: &str| {
            let control = ChallengeControl::try_from(text.parse::<TimeControl>().unwrap());
            control
                .ok()
                .map(|control| (control.limit, control.increment))
        };
        assert_eq!(
            ["0+1", "0.5+0", "180+60", "1+60"].map(sent),
            [(0, 1), (30, 0), (10_800, 60), (60, 60)].map(Some)
        );
        assert_eq!(
            ["0.25+0", "2.5+0", "181+0", "3+61", "3+0.5", "5d3"].map(sent),
            [None; 6]
        );
    }
}
