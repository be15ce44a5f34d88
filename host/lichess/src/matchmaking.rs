//! Challenges other bots.

use std::collections::HashMap;

use foible_bot::Seed;
use foible_rules::TimeControl;
use serde::Deserialize;
use tokio::sync::watch;

use crate::account::Shared;
use crate::api::PATIENCE;
use crate::events::{ChallengeClock, Id, Named};
use crate::{ApiError, Speed};

/// It draws one of this many that are nearest to its rating.
const NEAREST: usize = 10;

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
pub(crate) type Sent = (Id, Result<Id, ApiError>);

/// None if nobody suits.
pub(crate) async fn challenge(
    shared: &Shared,
    control: TimeControl,
    tried: &[Id],
    stop: &watch::Receiver<bool>,
) -> Result<Option<Sent>, ApiError> {
    let (api, terms) = (&shared.api, &shared.options.terms);
    let [limit, increment] = [control.start, control.per_move].map(|time| time.as_secs() as u32);
    let speed = Speed::of(ChallengeClock { limit: Some(limit), increment: Some(increment) });
    let rated = |bot: Online| Some((bot.perfs.get(speed.name())?.rating?, bot.id));
    let mut suitable: Vec<(f64, Id)> =
        api.get::<Online>("api/bot/online?nb=200").await?.into_iter().filter_map(rated).collect();
    suitable.retain(|(rating, id)| terms.ratings.contains(rating) && *id != shared.profile.id && !tried.contains(id));
    suitable.sort_by_key(|(rating, _)| (rating - shared.bot.rating()).abs() as u64);
    suitable.truncate(NEAREST);
    if suitable.is_empty() || *stop.borrow() {
        return Ok(None);
    }
    let (_, opponent) = suitable.swap_remove(Seed::fresh().0 as usize % suitable.len());

    let [limit, increment, rated] =
        [limit.to_string(), increment.to_string(), (terms.rated != Some(false)).to_string()];
    let form = [("clock.limit", limit.as_str()), ("clock.increment", &increment), ("rated", &rated)];
    let reply = api.post(&format!("api/challenge/{opponent}"), &form, PATIENCE).await;
    let named =
        |body: Vec<u8>| serde_json::from_slice::<Named>(&body).map_err(|error| ApiError::Unsure(error.to_string()));
    Ok(Some((opponent, reply.and_then(named).map(|challenge| challenge.id))))
}
