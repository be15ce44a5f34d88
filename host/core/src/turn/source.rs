//! Where the priors come from, and the rating that the source is asked for.

use std::sync::Arc;

use super::state::{Prior, Turn};
use crate::bot::{Slot, SlotSource, Tuning};
use crate::calibration::{Ladder, floor_price};
use crate::contract::wit::Needs;
use crate::file::SourceKind;
use crate::{Engine, NoticeKind, Notices, PlayError, SourceTrace, bot};

impl<'a> Turn<'a> {
    /// The one that is this move's source.
    pub(super) fn slot(&self) -> &'a Slot {
        &self.bot.slots[self.settings.slot]
    }

    pub(super) async fn prior(&mut self) -> Result<Arc<Prior>, PlayError> {
        if let Some(prior) = &self.cache.prior {
            return Ok(Arc::clone(prior));
        }
        let slot = self.slot();
        let mut prior = None;
        if let SlotSource::Plugin(place) = slot.source {
            prior = self.plugins_prior(self.bot.sources.start + place).await?;
        }
        if prior.is_none() && slot.source.engine().is_none() {
            prior = self.maias_prior(slot).await?;
        }
        let prior = match (prior, slot.source.engine()) {
            (Some(prior), _) => prior,
            (None, Some(engine)) => self.ask_engine(engine, slot.tuning != Tuning::Raw).await?,
            // Standing in for Maia, even raw Maia, Stockfish should play at the rating.
            (None, None) => self.ask_engine(Engine::Stockfish, true).await?,
        };
        Ok(Arc::clone(self.cache.prior.insert(Arc::new(prior))))
    }

    /// A floor makes a bot stronger, so the source is asked for as much less.
    pub(super) fn rating_after_floor(&mut self, ladder: Ladder) -> f64 {
        let (rating, floor) = (self.settings.slot_rating, self.settings.floor);
        let price = floor.map(|floor| floor_price(ladder, rating, floor));
        self.cache.floor_price = price.map_or(0.0, |price| price.paid);
        if let Some(excess) = price.and_then(|price| price.unpaid) {
            let rating = 50.0 * ((rating + excess) / 50.0).round();
            let message = format!("with so tight a floor, it plays no weaker than about {rating}");
            self.notify(NoticeKind::Label, message);
        }
        rating - self.cache.floor_price
    }

    /// What the table must be asked for, so that this Stockfish plays at `rating`.
    pub(super) async fn for_this_engine(&self, ladder: Ladder, rating: f64) -> f64 {
        let lead = self.player.backend.source.lead(&self.limit).await;
        lead.asked_for(ladder, rating)
    }

    /// None if it declines or fails, and Maia then has the move.
    async fn plugins_prior(&mut self, index: usize) -> Result<Option<Prior>, PlayError> {
        let step = &self.bot.steps[index];
        let trace = SourceTrace {
            kind: SourceKind::Plugin,
            name: step.id.clone(),
            rating: self.settings.slot_rating,
        };

        // It sees every move as equally likely, and each loss against the best.
        let mut even = Prior::new(&vec![1.0; self.moves.len()], trace.clone());
        if step.plugin.descriptor().needs.contains(Needs::EVAL) {
            let best = self
                .evaluation()
                .await
                .and_then(|evaluation| Some(evaluation.analysis.lines.first()?.mv));
            even.likeliest = self
                .moves
                .iter()
                .position(|&mv| Some(mv) == best)
                .unwrap_or(0);
        }
        self.cache.prior = Some(Arc::new(even));
        self.run_nested_step(index).await?;
        self.cache.prior = None;
        self.cache.facts.clear();

        let weights = &self.trace.steps[index].values;
        Ok((!weights.is_empty()).then(|| Prior::new(weights, trace)))
    }

    /// Loads and starts what a slot needs.
    async fn prepare_slot(&mut self, slot: &'a Slot) -> Result<(), PlayError> {
        let label = slot.rating.as_ref().map(bot::Amount::at_rest);
        let label = label.unwrap_or(self.bot.nominal_rating());
        let rating = label + self.player.rating_shift + self.player.offset;
        self.settings.slot_rating = rating;
        let engine = match slot.source.engine() {
            Some(engine) => engine,
            None if self.maias_prior(slot).await?.is_some() => return Ok(()),
            None => Engine::Stockfish,
        };
        self.player.backend.source.start(&engine).await?;
        if engine == Engine::Stockfish && slot.tuning != Tuning::Raw {
            self.for_this_engine(Ladder::Stockfish, rating).await;
        }
        Ok(())
    }

    pub(crate) async fn prepare(mut self) -> Result<Notices, PlayError> {
        for slot in &self.bot.slots {
            self.prepare_slot(slot).await?;
        }
        self.open_books();
        self.bot
            .lessons_problem
            .iter()
            .for_each(|problem| self.notify(NoticeKind::Lessons, problem));
        if self.bot.import_notes > 0 {
            self.notify(
                NoticeKind::Import,
                "some of this Blundermind bot's settings differ here; `foible import` lists them",
            );
        }
        if self.bot.file.premoves.is_some()
            && self
                .player
                .predict_person(self.history, None)
                .await
                .is_none()
        {
            self.notify(
                NoticeKind::NoEffect,
                "premoves need Maia's networks; `foible setup maia` gets them",
            );
        }
        if self.bot.evaluates {
            match self.player.backend.source.start(&Engine::Stockfish).await {
                Err(missing @ PlayError::NoStockfish(_)) => self.do_without(&missing),
                started => drop(started?),
            }
        }
        Ok(self.trace.notices)
    }
}
