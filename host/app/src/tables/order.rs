//! What the browser asks for when it starts a game.

use std::sync::Arc;

use foible::bot::file::Side;
use foible::bot::{RATINGS, own_start};
use foible::library::bots::KeptBot;
use foible::library::games::{Archive, GameSaver, Stakes};
use foible::library::store::{GuestId, Home};
use foible::library::time::Timekeeper;
use foible::session::{Conditions, Session, Unrecorded, check_format, recorded_player};
use foible::{Bot, Game, GameSetup, Host, Player, Record, Seed, TimeControl, fresh_seed};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use shakmaty::ByColor;

use crate::error::Refusal;
use crate::given::{GivenGame, given_bot};
use crate::visitor::home_of;

#[derive(Clone, Deserialize, Serialize, JsonSchema)]
struct Contestant {
    /// A name, which is never taken for a path; or a whole bot, which can name no file.
    bot: Value,
    rating: Option<f64>,
}

#[derive(Clone, Deserialize, Serialize, JsonSchema)]
pub(crate) struct Order {
    #[serde(flatten)]
    first: Contestant,
    /// With this, the first bot has White against it, and the person watches.
    against: Option<Contestant>,
    /// The person's.
    color: Option<Side>,
    time: Option<String>,
    #[serde(flatten)]
    line: GivenGame,
    #[serde(default)]
    adaptive: bool,
    seed: Option<u64>,
    /// Skips the bot's pauses; its clock still pays for them.
    #[serde(default)]
    hurry: bool,
    /// Starts with the bots' voices silenced.
    #[serde(default)]
    mute: bool,
}

impl Contestant {
    fn load(&self, host: &Host) -> Result<Arc<Bot>, Refusal> {
        given_bot(host, &self.bot)
    }

    /// A game keeps the bot that it began with, whatever has become of its file or its pack.
    fn reload(&self, host: &Host, kept: Option<&KeptBot>) -> Result<Arc<Bot>, Refusal> {
        let current = self.load(host);
        match kept {
            Some(kept)
                if !current
                    .as_ref()
                    .is_ok_and(|bot| host.keep_bot(bot) == *kept) =>
            {
                host.revive_bot(kept).or(current)
            }
            _ => current,
        }
    }

    fn player(&self, host: &Host, seed: Seed) -> Result<Player, Refusal> {
        let rating = self.rating.map(f64::round);
        if rating.is_some_and(|rating| !RATINGS.contains(&rating)) {
            let (low, high) = RATINGS.into_inner();
            return Err(Refusal::field(
                "rating",
                format!("expected a rating from {low} to {high}"),
            ));
        }
        Ok(host.player(self.load(host)?, seed).with_rating(rating))
    }
}

impl Order {
    /// Bots that are watched play in simulated time, so that they can be slowed, hurried and paused.
    fn time(&self) -> Timekeeper {
        match (&self.against, self.hurry) {
            (Some(_), _) => Timekeeper::simulated(Timekeeper::real().now()),
            (None, true) => Timekeeper::hurried(),
            (None, false) => Timekeeper::real(),
        }
    }

    fn conditions(&self, control: Option<TimeControl>) -> Conditions {
        Conditions {
            control,
            is_simulated: self.against.is_some(),
            explains: true,
            ..Conditions::default()
        }
    }

    /// A bot that is not saved carries nothing from game to game.
    fn is_of_a_saved_bot(&self) -> bool {
        self.first.bot.is_string()
    }

    pub(crate) fn is_for_guests(&self) -> bool {
        self.is_of_a_saved_bot() && self.against.is_none()
    }

    /// The game, and notices about its start.
    pub(super) fn start(
        &self,
        host: &Host,
        guest: Option<&GuestId>,
    ) -> Result<(Game, Vec<String>), Refusal> {
        let seed = self.seed.map_or_else(fresh_seed, Seed);
        let luck = seed.derive("start").0;
        let history = self.line.given(luck)?;
        if let Some(ending) = history.as_ref().and_then(|history| history.ending()) {
            return Err(Refusal::field(
                "fen",
                format!("that game is over already, by {ending}"),
            ));
        }
        let player = self.first.player(host, seed)?;
        let control = self
            .time
            .as_deref()
            .map_or(Ok(player.bot().time_control), TimeControl::optional);
        let control = control.map_err(|error| Refusal::field("time", error))?;

        if let Some(against) = &self.against {
            let black = against.player(host, Seed(seed.derive("black").0 >> 32))?;
            let time = self.time();
            let bots = ByColor {
                white: Some(&**player.bot()),
                black: Some(&**black.bot()),
            };
            let history = match history {
                Some(given) => Some(given),
                None => own_start(bots, luck).map_err(|cause| Refusal::field("bot", cause))?,
            };
            let session = Session::between(
                history.unwrap_or_default(),
                ByColor {
                    white: player,
                    black,
                },
                Conditions {
                    is_muted: self.mute,
                    ..self.conditions(control)
                },
                time.now(),
            );
            return Ok((Game::of(session, time, None), Vec::new()));
        }
        let mut setup = GameSetup {
            history,
            color: self.color,
            control,
            mood_lasts: self.is_of_a_saved_bot(),
            adapts: self.adaptive && self.is_of_a_saved_bot(),
            hurries: self.hurry,
            is_muted: self.mute,
            ..GameSetup::against(&player)
        };
        if let Some(guest) = guest {
            let nameless = || Refusal::field("name", "give your name first");
            setup.name = guest.name(&host.home).ok_or_else(nameless)?;
        }
        let (game, failures) = Game::start_in(&home_of(guest, &host.home), player, setup);
        Ok((game, failures.iter().map(ToString::to_string).collect()))
    }

    /// The clocks go on from where they stood: the time that the server was away is nobody's.
    /// `archived` is a person's folder, their game's id in its archive, and whether a result has counted.
    pub(super) fn resume(
        &self,
        host: &Host,
        bots: &[KeptBot],
        record: &Record,
        unrecorded: Unrecorded,
        archived: Option<(&Home, String, bool)>,
    ) -> Result<Game, Refusal> {
        check_format(record).map_err(Refusal::refused)?;
        let first = self.first.reload(host, bots.first())?;
        let second = self
            .against
            .as_ref()
            .map_or(Ok(Arc::clone(&first)), |against| {
                against.reload(host, bots.get(1))
            })?;
        let players = ByColor::new_with(|side| {
            recorded_player(&host.backend, record, side, side.fold_wb(&first, &second))
        });
        let time = self.time();
        let session = Session::resume(
            record,
            players,
            unrecorded,
            self.conditions(record.control()),
            time.now(),
        );

        let saver = archived.map(|(home, id, has_counted)| {
            let counts = self.is_of_a_saved_bot() && !has_counted;
            let stakes = Stakes::new(&first, home, counts, counts && self.adaptive);
            GameSaver::new(Archive::in_home(home).place_named(id), stakes, &session)
        });
        Ok(Game::of(session, time, saver))
    }
}
