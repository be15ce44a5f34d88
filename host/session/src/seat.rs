//! Who sits at the board.

use std::fmt;
use std::time::Duration;

use foible_chess::History;
use foible_core::file::Side;
use foible_core::{Exemption, PlayError, Player, Premove, Request};
use serde::{Deserialize, Serialize};
use shakmaty::{Color, Position};

use crate::BotMove;
use crate::pace::Pace;

pub enum Seat {
    /// Anybody whose moves come from outside.
    Person {
        name: String,
        rating: Option<f64>,
    },
    Bot(Box<BotSeat>),
}

impl Seat {
    pub fn person(name: &str, rating: Option<f64>) -> Self {
        Self::Person {
            name: name.to_owned(),
            rating,
        }
    }

    pub fn bot(player: Player) -> Self {
        let counts = PremoveCounts::default();
        Self::Bot(Box::new(BotSeat {
            player,
            premove: None,
            counts,
            offered_at: None,
            feeling: None,
        }))
    }
}

/// A person's colour, and where the game starts: at `given`, or else where the bot's file says.
pub fn seating(chosen: Option<Side>, player: &Player, given: Option<History>) -> (Color, History) {
    let start = |side: Color| {
        let own = || {
            player
                .bot()
                .own_start(side, player.seed().derive("start").0)
        };
        given.clone().or_else(own).unwrap_or_default()
    };
    let side = persons_side(chosen, player, &start(Color::Black));
    (side, start(!side))
}

/// The one chosen, or what the bot's file leaves them, or the side to move.
fn persons_side(chosen: Option<Side>, player: &Player, history: &History) -> Color {
    let bots = player
        .bot()
        .file
        .game
        .as_ref()
        .and_then(|terms| terms.color);
    match (chosen, bots) {
        (Some(Side::White), _) | (None, Some(Side::Black)) => Color::White,
        (Some(Side::Black), _) | (None, Some(Side::White)) => Color::Black,
        (Some(Side::Random), _) | (None, Some(Side::Random)) => {
            Color::from_white(player.seed().uniform("color") < 0.5)
        }
        (None, None) => history.position().turn(),
    }
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema,
)]
pub struct PremoveCounts {
    pub armed: u32,
    pub fired: u32,
    pub busted: u32,
}

impl fmt::Display for PremoveCounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} armed, {} fired, {} busted",
            self.armed, self.fired, self.busted
        )
    }
}

/// What a bot will do with its turn.
pub(crate) enum Intent {
    Move(Box<BotMove>),
    AcceptDraw,
    Resign,
}

/// A bot, with what it carries from one turn to the next.
pub struct BotSeat {
    pub(crate) player: Player,
    premove: Option<Premove>,
    pub(crate) counts: PremoveCounts,
    /// The ply of its last draw offer.
    pub(crate) offered_at: Option<usize>,
    pub(crate) feeling: Option<f64>,
}

impl BotSeat {
    pub fn player(&self) -> &Player {
        &self.player
    }

    pub fn premove_counts(&self) -> PremoveCounts {
        self.counts
    }

    /// The latest value of the signal that its lasting mood follows.
    pub fn feeling(&self) -> Option<f64> {
        self.feeling
    }

    /// Whether a premove will answer the move that has just been made.
    pub(crate) fn will_premove(&self, history: &History) -> bool {
        self.premove
            .is_some_and(|premove| premove.is_due(history) && premove.legal_in(history).is_some())
    }

    /// Chooses its move, and how long after the turn began to play it. `pace` is none in an untimed game.
    pub(crate) async fn choose(
        &mut self,
        history: &History,
        request: Request,
        pace: Option<Pace>,
    ) -> Result<(BotMove, Duration), PlayError> {
        let due = self.premove.filter(|premove| premove.is_due(history));
        let premove = due.and_then(|premove| premove.legal_in(history));
        let decision = self
            .player
            .choose(history, &Request { premove, ..request })
            .await?;

        let fired = decision.exemption == Some(Exemption::Premove);
        let busted = due.is_some() && premove.is_none();
        self.premove = None;
        self.counts.fired += u32::from(fired);
        self.counts.busted += u32::from(busted);
        let bot = self.player.bot();
        let followed = bot
            .file
            .mood
            .as_ref()
            .and_then(|mood| decision.signals.get(mood.follows.as_ref()?));
        self.feeling = followed.copied().or(self.feeling);

        let wanted = decision.think_time.filter(|_| !fired).unwrap_or_default();
        let delay = bot
            .file
            .premoves
            .filter(|_| busted)
            .map_or(0.0, |rule| rule.bust_delay.0);
        // Even a bot that may flag is never flagged by the bust delay.
        let safe = (wanted + Duration::from_secs_f64(delay))
            .min(pace.map_or(Duration::MAX, Pace::longest_pause));
        let pause = if bot.may_flag() {
            safe.max(wanted)
        } else {
            safe
        };
        Ok((
            BotMove {
                ply: history.plies(),
                decision,
                offers_draw: false,
                busted,
            },
            pause,
        ))
    }

    /// Considers a premove, once its own move is on the board. If that fails, it just has none.
    pub(crate) async fn arm(&mut self, history: &History, request: &Request) {
        self.premove = self.player.premove(history, request).await.ok().flatten();
        self.counts.armed += u32::from(self.premove.is_some());
    }
}
