//! Curves and gates, read against this turn's signals.

use std::time::Duration;

use super::state::{Turn, TurnSettings};
use crate::bot::{Amount, Gate, GateState, SlotSource};
use crate::signals::HostSignal;
use crate::{PlayError, bot};

/// Centipawns at which a side counts as winning.
const ADVANTAGE: f64 = 100.0;
/// A clock is under pressure below this many seconds, or below this share of its start.
const PRESSURE: (f64, f64) = (30.0, 0.15);

impl Turn<'_> {
    pub(super) async fn value(&mut self, amount: &Amount) -> Result<f64, PlayError> {
        if let Some(rule) = amount.by_rating {
            return Ok(rule(self.settings.rating));
        }
        let Some(curve) = &amount.curve else {
            return Ok(amount.fixed);
        };
        let Some(x) = self.signal(&curve.by).await? else {
            return Ok(amount.fixed);
        };
        let factor = match &curve.times {
            Some(name) => self.signal(name).await?,
            None => Some(1.0),
        };
        let product = factor
            .map(|factor| factor * curve.at(x))
            .filter(|product| !product.is_nan());
        Ok(product.map_or(amount.fixed, |product| amount.span.fit(product)))
    }

    async fn optional_value(&mut self, amount: Option<&Amount>) -> Result<Option<f64>, PlayError> {
        Ok(if let Some(amount) = amount {
            Some(self.value(amount).await?)
        } else {
            None
        })
    }

    /// Works out the bot's own numbers: once before the signal steps, and again with what they published.
    pub(super) async fn settle(&mut self) -> Result<(), PlayError> {
        let bot = self.bot;
        // These are the host's to say. A step's word on them reaches only the signal steps after it.
        for own in [HostSignal::Rating, HostSignal::Budget, HostSignal::Floor] {
            self.published.shift_remove(own.name());
        }
        if let Some(seconds) = self.optional_value(bot.caps.time.as_ref()).await? {
            let left = Duration::from_secs_f64(seconds).saturating_sub(self.elapsed());
            self.limit = self
                .request
                .limit
                .within(left, self.player.backend.stopwatch);
        }
        let offset = self
            .published
            .get(HostSignal::RatingOffset.name())
            .copied()
            .unwrap_or(0.0);
        self.settings.rating =
            bot::RATING.fit(self.value(&bot.rating).await? + self.player.rating_shift + offset);
        self.settings.budget = self.value(&bot.budget).await?;
        self.settings.floor = self.optional_value(bot.floor.as_ref()).await?;

        let mut weights = Vec::new();
        for slot in &bot.slots {
            weights.push(self.value(&slot.weight).await?);
        }
        let slot = self.seed.draw("slot", &weights);
        let skill = if let SlotSource::Stockfish { skill } = &bot.slots[slot].source {
            skill.as_ref()
        } else {
            None
        };
        let own_rating = self.optional_value(bot.slots[slot].rating.as_ref()).await?;
        let slot_rating = own_rating.map_or(self.settings.rating, |own| {
            own + self.settings.rating - bot.nominal_rating()
        });
        // It may leave the range of labels: the table goes on beyond it.
        let slot_rating = slot_rating + self.player.offset;
        let settled = TurnSettings {
            slot,
            slot_rating,
            skill: self.optional_value(skill).await?.map(|skill| skill as u8),
            depth: self
                .optional_value(bot.caps.depth.as_ref())
                .await?
                .map(|depth| depth as u32),
            nodes: self
                .optional_value(bot.caps.nodes.as_ref())
                .await?
                .map(|nodes| nodes as u64),
            eval_depth: self.value(&bot.caps.eval_depth).await? as u32,
            ..self.settings
        };
        if settled != self.settings {
            (self.settings, self.cache.prior, self.cache.evaluation) = (settled, None, None);
            self.cache.facts.clear();
        }
        Ok(())
    }

    pub(super) async fn is_open(&mut self, gate: &Gate) -> Result<bool, PlayError> {
        match gate {
            Gate::Range(name, bounds) => Ok(self
                .signal(name)
                .await?
                .is_some_and(|value| bounds.contain(value))),
            Gate::AnyOf(states) => {
                for &state in states {
                    if self.holds(state).await? {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
        }
    }

    async fn holds(&mut self, state: GateState) -> Result<bool, PlayError> {
        let (signal, test): (HostSignal, fn(f64) -> bool) = match state {
            GateState::Opening => (HostSignal::Phase, |phase| phase == 0.0),
            GateState::Middlegame => (HostSignal::Phase, |phase| phase == 1.0),
            GateState::Endgame => (HostSignal::Phase, |phase| phase == 2.0),
            GateState::Winning => (HostSignal::Eval, |eval| eval >= ADVANTAGE),
            GateState::Equal => (HostSignal::Eval, |eval| eval.abs() < ADVANTAGE),
            GateState::Losing => (HostSignal::Eval, |eval| eval <= -ADVANTAGE),
            GateState::BotPressured => return self.is_pressured(HostSignal::Clock).await,
            GateState::OpponentPressured => {
                return self.is_pressured(HostSignal::OpponentClock).await;
            }
            GateState::EitherPressured => {
                return Ok(self.is_pressured(HostSignal::Clock).await?
                    || self.is_pressured(HostSignal::OpponentClock).await?);
            }
        };
        Ok(self.signal(signal.name()).await?.is_some_and(test))
    }

    async fn is_pressured(&mut self, clock: HostSignal) -> Result<bool, PlayError> {
        let start = self
            .signal(HostSignal::ClockStart.name())
            .await?
            .unwrap_or(0.0);
        Ok(self
            .signal(clock.name())
            .await?
            .is_some_and(|seconds| seconds < PRESSURE.0.max(PRESSURE.1 * start)))
    }
}
