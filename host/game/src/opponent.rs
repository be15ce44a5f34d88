//! A bot at the board: its moves, its pauses, its premoves and its offers.

use std::fmt;
use std::time::Duration;

use foible_bot::{Decision, Exemption, PlayError, Player, Premove, Request};
use foible_rules::History;
use shakmaty::Position;

use crate::{Action, Pace};

const PLIES_BETWEEN_OFFERS: usize = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct PremoveCounts {
    pub armed: u32,
    pub fired: u32,
    pub busted: u32,
}

impl fmt::Display for PremoveCounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} armed, {} fired, {} busted", self.armed, self.fired, self.busted)
    }
}

pub struct Reply {
    pub decision: Decision,
    /// How long after the turn began the move should be played.
    pub pause: Duration,
    /// Whether the opponent's move made a premove illegal.
    pub busted: bool,
}

pub struct Opponent {
    player: Player,
    premove: Option<Premove>,
    counts: PremoveCounts,
    /// The ply of its last draw offer.
    offered_at: Option<usize>,
    /// The latest value of the signal that its lasting mood follows.
    feeling: Option<f64>,
}

impl Opponent {
    pub fn new(player: Player) -> Self {
        Self { player, premove: None, counts: PremoveCounts::default(), offered_at: None, feeling: None }
    }

    pub(crate) fn with_premove_counts(self, counts: PremoveCounts) -> Self {
        Self { counts, ..self }
    }

    pub fn player(&self) -> &Player {
        &self.player
    }

    pub fn premove_counts(&self) -> PremoveCounts {
        self.counts
    }

    pub fn feeling(&self) -> Option<f64> {
        self.feeling
    }

    /// Whether a premove will answer the move that has just been made.
    fn will_premove(&self, history: &History) -> bool {
        self.premove.is_some_and(|premove| premove.is_due(history) && premove.legal_in(history).is_some())
    }

    /// Takes a draw on offer, resigns, or else [responds](Self::respond).
    ///
    /// # Errors
    ///
    /// As `respond`.
    pub async fn decide(
        &mut self,
        history: &History,
        request: Request,
        pace: Option<Pace>,
        is_offered_a_draw: bool,
    ) -> Result<Action, PlayError> {
        let brief = Request { limit: request.limit.halved(), ..request.clone() };
        if !self.will_premove(history) {
            if is_offered_a_draw && self.player.accepts_draw(history, history.position().turn(), &brief).await {
                return Ok(Action::AcceptDraw);
            } else if self.player.resigns(history, &brief).await {
                return Ok(Action::Resign);
            }
        }
        Ok(Action::Move(Box::new(self.respond(history, request, pace).await?)))
    }

    /// Chooses its move and its pause. `pace` is none in an untimed game.
    ///
    /// # Errors
    ///
    /// When there is no legal move, or the source cannot be asked.
    pub async fn respond(
        &mut self,
        history: &History,
        request: Request,
        pace: Option<Pace>,
    ) -> Result<Reply, PlayError> {
        let due = self.premove.take().filter(|premove| premove.is_due(history));
        let premove = due.and_then(|premove| premove.legal_in(history));
        let decision = self.player.choose(history, &Request { premove, ..request }).await?;
        let (fired, busted) = (decision.exemption == Some(Exemption::Premove), due.is_some() && premove.is_none());
        self.counts.fired += u32::from(fired);
        self.counts.busted += u32::from(busted);

        let bot = self.player.bot();
        let followed = bot.file.mood.as_ref().and_then(|mood| decision.signals.get(mood.follows.as_ref()?));
        self.feeling = followed.copied().or(self.feeling);

        let wanted = decision.think_time.filter(|_| !fired).unwrap_or_default();
        let delay = bot.file.premoves.filter(|_| busted).map_or(0.0, |rule| rule.bust_delay.0);
        // Even a bot that may flag is never flagged by the bust delay.
        let safe = (wanted + Duration::from_secs_f64(delay)).min(pace.map_or(Duration::MAX, Pace::longest_pause));
        Ok(Reply { pause: if bot.may_flag() { safe.max(wanted) } else { safe }, decision, busted })
    }

    /// Considers a premove, once its own move is on the board. If that fails, it just has none.
    pub async fn arm(&mut self, history: &History, request: &Request) {
        self.premove = self.player.premove(history, request).await.ok().flatten();
        self.counts.armed += u32::from(self.premove.is_some());
    }

    /// Whether it offers a draw, once its own move is on the board.
    pub async fn offers_draw(&mut self, history: &History, request: &Request) -> bool {
        let is_recent = |ply: usize| (ply..ply + PLIES_BETWEEN_OFFERS).contains(&history.plies());
        let offers = !self.offered_at.is_some_and(is_recent) && self.player.offers_draw(history, request).await;
        if offers {
            self.offered_at = Some(history.plies());
        }
        offers
    }
}
