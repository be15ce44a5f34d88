//! What the browser asks for when it starts a game.

use std::sync::Arc;

use foible_bot::{Bot, Host, Player, RATINGS, Seed, file};
use foible_game::{AdaptiveRating, Game, LastingMood, Opponent, Seat, Sitting, Table};
use foible_rules::TimeControl;
use foible_time::{Timekeeper, format_utc};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use shakmaty::ByColor;

use super::play::{Company, Play};
use super::stored;
use crate::error::Failure;
use crate::routes::Line;

#[derive(Clone, Deserialize, Serialize)]
pub(super) struct Contestant {
    /// A name, which is never taken for a path; or a whole bot, which can name no file.
    pub bot: Value,
    pub rating: Option<f64>,
}

#[derive(Clone, Deserialize, Serialize)]
pub(crate) struct Order {
    #[serde(flatten)]
    pub(super) first: Contestant,
    /// With this, the first bot has White against it, and the person watches.
    pub(super) against: Option<Contestant>,
    /// The person's.
    color: Option<file::Side>,
    time: Option<String>,
    #[serde(flatten)]
    line: Line,
    #[serde(default)]
    adaptive: bool,
    seed: Option<u64>,
    /// Skips the bot's pauses; its clock still pays for them.
    #[serde(default)]
    hurry: bool,
}

impl Contestant {
    pub(super) fn load(&self, host: &Host) -> Result<Arc<Bot>, Failure> {
        match &self.bot {
            Value::String(name) => host.load_named(name).map_err(|error| Failure::field("bot", error)),
            file => Ok(host.parse_bot("draft", file.to_string().as_bytes())?),
        }
    }

    fn player(&self, host: &Arc<Host>, seed: Seed) -> Result<Player, Failure> {
        let (rating, (low, high)) = (self.rating.map(f64::round), RATINGS.into_inner());
        if rating.is_some_and(|rating| !RATINGS.contains(&rating)) {
            return Err(Failure::field("rating", format!("expected a rating from {low} to {high}")));
        }
        Ok(Player::new(Arc::clone(host), self.load(host)?, seed).with_rating(rating))
    }
}

impl Order {
    /// Bots that are watched play in simulated time, so that they can be slowed, hurried and paused.
    pub(super) fn table(&self, control: Option<TimeControl>) -> Table {
        let time = match (&self.against, self.hurry) {
            (Some(_), _) => Timekeeper::simulated(Timekeeper::real().now()),
            (None, true) => Timekeeper::hurried(),
            (None, false) => Timekeeper::real(),
        };
        Table { explains: true, ..Table::new(control, time) }
    }

    /// What a finished game moves. A bot that is not saved carries nothing from game to game.
    pub(super) fn stakes(&self, host: &Host, bot: &Bot) -> (Option<LastingMood>, Option<AdaptiveRating>) {
        let is_saved = self.first.bot.is_string();
        (
            LastingMood::of(bot, &host.home).filter(|_| is_saved),
            (self.adaptive && is_saved).then(|| AdaptiveRating::of(bot, &host.home)),
        )
    }

    pub(super) fn set_up(self, host: &Arc<Host>) -> Result<Play, Failure> {
        let (seed, history, now) =
            (self.seed.map_or_else(Seed::fresh, Seed), self.line.history()?, Timekeeper::real().now());
        if let Some(ending) = history.ending() {
            return Err(Failure::field("fen", format!("that game is over already, by {ending}")));
        }
        let (mut player, mut notices) = (self.first.player(host, seed)?, Vec::new());
        let control = self.time.as_deref().map_or(Ok(player.bot().time_control), TimeControl::optional);
        let table = self.table(control.map_err(|error| Failure::field("time", error))?);

        let company = if let Some(against) = &self.against {
            let other = against.player(host, Seed(seed.derive("black").0 >> 32))?;
            let seat = |own: &Player, other: &Player| {
                Seat::Bot(Box::new(Opponent::new(own.clone().with_opponent_rating(Some(other.rating().round())))))
            };
            Company::Bots(Box::new(Game::new(
                history,
                ByColor { white: seat(&player, &other), black: seat(&other, &player) },
                table,
            )))
        } else {
            let (mood, adaptive) = self.stakes(host, player.bot());
            let mut complain = |error: foible_store::StoreError| notices.push(error.to_string());
            player = player
                .with_mood(mood.as_ref().and_then(|mood| mood.at(now).map_err(&mut complain).ok()).unwrap_or(0.0));
            let adapted = adaptive.as_ref().filter(|_| self.first.rating.is_none());
            if let Some(rating) = adapted.and_then(|adaptive| adaptive.get().map_err(&mut complain).ok()?) {
                player = player.with_rating(Some(rating));
            }
            let human = Sitting::side_for(self.color, &player, &history);
            Company::Person(Box::new(Sitting::new(history, player, ("You".to_owned(), human), table, (mood, adaptive))))
        };
        let id = format!("{}-{:08x}", format_utc(now, "%Y%m%d-%H%M%S"), Seed::fresh().0);
        let files = stored::open(&host.home, &id, Default::default(), Vec::new());
        let mut play = Play::new(id, self, company, files);
        play.notices = notices;
        Ok(play)
    }
}
