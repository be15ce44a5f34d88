//! What each event does.

use std::time::Duration;

use foible_chess::parse_move;
use shakmaty::{Color, Position};

use crate::session::Phase;
use crate::{Action, Event, GameResult, Go, Next, Outcome, Referee, Session, TurnError};

impl Session {
    /// `now` is the time since 1970. An event that is refused changes nothing.
    pub async fn handle(&mut self, event: Event, now: Duration) -> Result<Vec<Action>, TurnError> {
        let was_handing_over = matches!(self.phase, Phase::HandingOver);
        if was_handing_over {
            self.clock.turn_began = now;
            self.phase = Phase::Open;
        }
        let has_flagged = self.flag_falls_at().is_some_and(|flag| flag <= now)
            && !matches!(self.phase, Phase::Moved);
        let before = (self.history.fingerprint(), self.verdict);

        let mut actions = Vec::new();
        match event {
            Event::Tick if has_flagged => self.end(self.timeout(), now),
            Event::Tick if was_handing_over => {}
            Event::Tick => self.tick(now, &mut actions).await?,
            _ if has_flagged => return Err(TurnError::Over),
            Event::Move(text) => self.play(&text, now)?,
            Event::OfferDraw(side) => self.offer_draw(side, now, &mut actions).await?,
            Event::DeclineDraw(side) => {
                self.draw_offer = self.draw_offer.filter(|&offerer| offerer == side)
            }
            Event::Resign(side) => self.end(Outcome::Resignation { winner: !side }, now),
            Event::Takeback(side) => self.take_back(side, now)?,
            Event::Redo => self.redo(now)?,
            Event::Greet => {
                self.greet(Color::White, &mut actions).await;
                self.greet(Color::Black, &mut actions).await;
            }
            Event::Mute(is_muted) => self.conditions.is_muted = is_muted,
            Event::End(outcome) => self.end(outcome, now),
            Event::Report(report) => self.take_report(report, now),
            Event::Go(go) => self.go(&go, now, &mut actions).await?,
        }
        self.mark_baits();
        if let Some(outcome) = self.outcome().filter(|_| !self.standing.has_ended) {
            self.speak_of_the_end(outcome, &mut actions).await;
        }
        self.conclude(
            before != (self.history.fingerprint(), self.verdict),
            &mut actions,
        );
        Ok(actions)
    }

    async fn tick(&mut self, now: Duration, actions: &mut Vec<Action>) -> Result<(), TurnError> {
        match self.next() {
            Next::Think => self.decide(&Go::default(), actions).await?,
            Next::Act(due) if due <= now => self.act(now, actions).await,
            Next::Prepare => self.arm_premove().await,
            Next::Act(_) | Next::Flag(_) | Next::Nothing => {}
        }
        Ok(())
    }

    fn play(&mut self, text: &str, now: Duration) -> Result<(), TurnError> {
        if self.outcome().is_some() {
            return Err(TurnError::Over);
        } else if self.is_bots_turn() {
            return Err(TurnError::OutOfTurn);
        }
        let mv = parse_move(self.history.position(), text)?;
        self.push(mv, self.timing_of(self.clock.time_taken(now)));
        self.clock.turn_began = now;
        Ok(())
    }

    async fn offer_draw(
        &mut self,
        side: Color,
        now: Duration,
        actions: &mut Vec<Action>,
    ) -> Result<(), TurnError> {
        if self.outcome().is_some() {
            return Err(TurnError::Over);
        }
        let stands = self.draw_offer == Some(!side);
        match self.bot(!side) {
            None if stands => self.end(Outcome::Agreement, now),
            None => self.draw_offer = Some(side),
            Some(seat) => {
                let request = self.request(!side, &Go::default());
                if stands
                    || seat
                        .player
                        .accepts_draw(&self.history, !side, &request)
                        .await
                {
                    actions.push(Action::AcceptDraw);
                    self.end_if_referee(Outcome::Agreement, now);
                } else {
                    actions.push(Action::DeclineDraw);
                }
            }
        }
        Ok(())
    }

    fn timeout(&self) -> Outcome {
        let winner = !self.turn();
        let can_mate = !self.history.position().has_insufficient_material(winner);
        Outcome::Timeout {
            winner: can_mate.then_some(winner),
        }
    }

    /// Ends the game, unless it is over already.
    fn end(&mut self, outcome: Outcome, now: Duration) {
        if self.outcome().is_none() {
            self.verdict = Some(outcome);
            self.clock.stopped_at = Some(now);
            self.phase = Phase::Open;
        }
    }

    /// A server may see it otherwise, as when a flag falls while the word is on its way.
    pub(crate) fn end_if_referee(&mut self, outcome: Outcome, now: Duration) {
        if self.conditions.referee == Referee::Session {
            self.end(outcome, now);
        }
    }

    /// Asks for the record to be saved, and lets a new ending count.
    fn conclude(&mut self, has_changed: bool, actions: &mut Vec<Action>) {
        self.standing.has_begun |= match self.conditions.referee {
            Referee::Session => {
                self.clock.has_timed(2)
                    || self.clock.has_timed(1) && self.history.ending().is_some()
            }
            Referee::Server | Referee::Gui => self.history.plies() > 0,
        };
        let outcome = self.outcome();
        let new_ending = outcome.filter(|_| !self.standing.has_ended);
        self.standing.has_ended = outcome.is_some();
        if self.standing.has_begun && (has_changed || new_ending.is_some()) {
            actions.push(Action::Save);
        }
        let Some(outcome) = new_ending else { return };
        actions.push(Action::End(outcome));

        let has_played =
            self.conditions.referee != Referee::Gui || self.standing.moves_needed == Some(0);
        if self.standing.has_begun && has_played && !self.standing.has_counted {
            actions.extend(self.result().map(Action::Count));
            self.standing.has_counted = true;
        }
    }

    /// How the game went for a bot that played a person, once it is over.
    pub fn result(&self) -> Option<GameResult> {
        let seat = self.opponent()?;
        let score = self.outcome()?.score(!self.person()?);
        Some(GameResult {
            score,
            feeling: seat.feeling(),
            rating: seat.player.rating(),
        })
    }
}
