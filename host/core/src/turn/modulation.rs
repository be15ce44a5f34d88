//! Curves and gates, read against this turn's signals.

use std::time::Duration;

use super::state::{Turn, TurnSettings};
use crate::bot::{Amount, SlotSource};
use crate::gate::Gate;
use crate::signals::HostSignal;
use crate::{PlayError, bot};

impl Turn<'_> {
    /// Works out each signal that its amount follows, for [`known`](Self::known).
    pub(super) async fn load_signals(&mut self, amount: &Amount) -> Result<(), PlayError> {
        for name in amount.signals() {
            self.signal(name).await?;
        }
        Ok(())
    }
    pub(super) async fn value(&mut self, amount: &Amount) -> Result<f64, PlayError> {
        if let Some(rule) = amount.by_rating {
            return Ok(rule(self.settings.rating));
        }
        self.load_signals(amount).await?;
        Ok(amount.value(|name| self.known(name)))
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
        let (bot, earlier_floor) = (self.bot, self.settings.floor);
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
        if settled != self.settings || settled.floor != earlier_floor {
            (self.settings, self.cache.prior, self.cache.evaluation) = (settled, None, None);
            self.cache.facts.clear();
            self.cache.instances.forget_answers();
        }
        Ok(())
    }

    pub(super) async fn is_open(&mut self, gate: &Gate) -> Result<bool, PlayError> {
        for name in gate.signals() {
            self.signal(name).await?;
        }
        Ok(gate.is_open(|name| self.known(name)))
    }
}
