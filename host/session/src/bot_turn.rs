//! A bot's turn: it decides, pauses, acts, and considers a premove.

use std::time::Duration;

use foible_chess::History;
use foible_core::{Clocks, Exemption, PlayError, Request};
use shakmaty::{Color, Move};

use crate::clock::Timing;
use crate::pace::{LOCAL_LAG, Pace};
use crate::seat::Intent;
use crate::session::{Phase, Plan};
use crate::{Action, BotMove, Go, Outcome, Referee, Seat, Session, TurnError};

const PLIES_BETWEEN_OFFERS: usize = 12;
/// Under another referee, the opponent's reply may be waiting already, with the bot's clock running.
const LONGEST_ARMING: Duration = Duration::from_millis(250);
/// In a game that it joined midway under a GUI, fewer moves in a row than this may have been a puzzle.
const SHORTEST_GAME: usize = 10;

fn seconds(time: Option<Duration>) -> Option<f64> {
    time.map(|time| time.as_secs_f64())
}

impl Session {
    fn pace(&self, side: Color, go: &Go) -> Option<Pace> {
        let lag = match self.conditions.referee {
            Referee::Session => self.conditions.lag.max(LOCAL_LAG),
            Referee::Server | Referee::Gui => self.conditions.lag,
        };
        let pace = Pace {
            clock: seconds(go.time_left.or(self.stopped_clock(side)))?,
            increment: self.control()?.per_move.as_secs_f64(),
            moves_to_go: go.moves_to_go,
            lag: lag.as_secs_f64(),
        };
        (!go.is_open_ended).then_some(pace)
    }

    pub(crate) fn request(&self, side: Color, go: &Go) -> Request {
        let last_move = self.clock.timings.last().filter(|_| side == self.turn());
        let clocks = Clocks {
            own: seconds(self.stopped_clock(side)),
            opponent: seconds(self.stopped_clock(!side)),
            start: seconds(self.control().map(|control| control.start)),
            increment: seconds(self.control().map(|control| control.per_move)),
            opponent_think_time: seconds(last_move.and_then(|timing| timing.taken)),
        };
        let pace = self
            .pace(side, go)
            .filter(|_| !self.conditions.is_simulated);
        let limit = match pace.zip(self.bot(side)) {
            Some((pace, seat)) => go
                .limit
                .within(pace.search_time(), seat.player.backend().stopwatch),
            None => go.limit.clone(),
        };
        let evaluate = self.conditions.explains || go.evaluates || self.speaks(side);
        Request {
            clocks,
            limit,
            only: go.only.clone(),
            evaluate,
            ..Request::default()
        }
    }

    pub(crate) async fn go(
        &mut self,
        go: &Go,
        now: Duration,
        actions: &mut Vec<Action>,
    ) -> Result<(), TurnError> {
        if self.bot(self.turn()).is_none() {
            return Err(TurnError::OutOfTurn);
        }
        self.conditions.lag = go.lag;
        if self.conditions.referee == Referee::Gui {
            // A GUI starts the clock when it asks.
            self.clock.turn_began = now;
        }
        self.decide(go, actions).await
    }

    pub(crate) async fn decide(
        &mut self,
        go: &Go,
        actions: &mut Vec<Action>,
    ) -> Result<(), TurnError> {
        self.phase = Phase::Pausing(self.think(go).await?);
        actions.extend(
            self.planned()
                .into_iter()
                .flat_map(|decision| decision.remarks())
                .map(Action::Notify),
        );
        if !go.is_open_ended {
            self.speak_of_their_move(actions).await;
        }
        Ok(())
    }

    /// Takes a draw on offer, resigns, or else chooses a move. It must be a bot's turn.
    pub(crate) async fn think(&mut self, go: &Go) -> Result<Plan, PlayError> {
        let side = self.turn();
        let (request, pace) = (self.request(side, go), self.pace(side, go));
        let is_offered_a_draw = self.draw_offer == Some(!side);
        let (history, began) = (&self.history, self.clock.turn_began);
        let Seat::Bot(seat) = &mut self.seats[side] else {
            return Err(PlayError::NoMove);
        };

        if self.conditions.referee != Referee::Gui && !seat.will_premove(history) {
            let brief = Request {
                limit: request.limit.halved(),
                ..request.clone()
            };
            if is_offered_a_draw && seat.player.accepts_draw(history, side, &brief).await {
                return Ok(Plan {
                    intent: Intent::AcceptDraw,
                    due: began,
                });
            } else if seat.player.resigns(history, &brief).await {
                return Ok(Plan {
                    intent: Intent::Resign,
                    due: began,
                });
            }
        }

        let (planned, pause) = seat.choose(history, request.clone(), pace).await?;
        let pause = go.longest_pause.map_or(pause, |longest| pause.min(longest));
        let pause = match self.conditions.referee {
            Referee::Session => pause.max(self.conditions.lag),
            // The way there is part of the pause.
            Referee::Server => pause.saturating_sub(self.conditions.lag),
            Referee::Gui => pause,
        };
        let offers_draw = self.wants_a_draw(&planned, pause, request).await;
        Ok(Plan {
            intent: Intent::Move(Box::new(BotMove {
                offers_draw,
                ..planned
            })),
            due: began + pause,
        })
    }

    /// Whether an offer goes with the move. None goes with a premove, which its search would hold up.
    async fn wants_a_draw(&self, planned: &BotMove, pause: Duration, mut request: Request) -> bool {
        let Some(seat) = self.bot(self.turn()) else {
            return false;
        };
        let is_recent = |ply: usize| (ply..ply + PLIES_BETWEEN_OFFERS).contains(&(planned.ply + 1));
        let may_offer = seat
            .player
            .bot()
            .file
            .draws
            .is_some_and(|draws| draws.offer.is_some())
            && self.conditions.referee != Referee::Gui
            && planned.decision.exemption != Some(Exemption::Premove)
            && !seat.offered_at.is_some_and(is_recent);
        if !may_offer {
            return false;
        }
        let mut after = self.history.clone();
        after.play(planned.decision.mv());
        request.clocks.own = seconds(self.timing_of(pause).clock);
        seat.player.offers_draw(&after, &request).await
    }

    pub(crate) async fn act(&mut self, now: Duration, actions: &mut Vec<Action>) {
        let Phase::Pausing(plan) = std::mem::replace(&mut self.phase, Phase::Open) else {
            return;
        };
        match plan.intent {
            Intent::AcceptDraw => {
                actions.push(Action::AcceptDraw);
                self.end_if_referee(Outcome::Agreement, now);
            }
            Intent::Resign => {
                actions.push(Action::Resign);
                self.end_if_referee(
                    Outcome::Resignation {
                        winner: !self.turn(),
                    },
                    now,
                );
            }
            Intent::Move(planned) => {
                let (side, timing) = (self.turn(), self.timing_of(self.clock.time_taken(now)));
                self.push_bots_move(planned.decision.mv(), timing, planned.offers_draw);
                self.clock.turn_began = now;
                self.lay_bait(side, &planned.decision);
                let mut speech = Vec::new();
                self.speak_of_own_move(side, &planned.decision, &mut speech)
                    .await;
                actions.push(Action::Play(planned));
                actions.extend(speech);
            }
        }
    }

    pub(crate) fn push_bots_move(&mut self, mv: Move, timing: Timing, offers_draw: bool) {
        let side = self.turn();
        let needed = self.standing.moves_needed.unwrap_or_else(|| {
            let is_first_move = self.history.plies() < 2
                && self.history.fingerprint_after(0) == History::default().fingerprint();
            if is_first_move { 0 } else { SHORTEST_GAME }
        });
        self.standing.moves_needed = Some(needed.saturating_sub(1));

        self.push(mv, timing);
        if let Seat::Bot(seat) = &mut self.seats[side]
            && offers_draw
        {
            seat.offered_at = Some(self.history.plies());
            self.draw_offer = Some(side);
        }
        if self.history.ending().is_none() {
            self.phase = Phase::Moved;
        }
    }

    pub(crate) async fn arm_premove(&mut self) {
        if !matches!(self.phase, Phase::Moved) {
            return;
        }
        let side = !self.turn();
        let is_referee = self.conditions.referee == Referee::Session;
        let mut request = Request {
            evaluate: false,
            ..self.request(side, &Go::default())
        };
        if let Seat::Bot(seat) = &mut self.seats[side] {
            if !is_referee {
                request.limit = request
                    .limit
                    .within(LONGEST_ARMING, seat.player.backend().stopwatch);
            }
            seat.arm(&self.history, &request).await;
        }
        self.phase = if is_referee {
            Phase::HandingOver
        } else {
            Phase::Open
        };
    }
}
