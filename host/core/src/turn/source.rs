//! Where the priors come from.

use std::sync::Arc;

use foible_chess::{Score, is_chess960_castling};
use foible_maia::{CHESS960_CASTLING, Network, Prediction, Ratings};

use super::evaluation::tilt_factors;
use super::state::{Prior, Turn};
use crate::bot::{Slot, SlotSource};
use crate::calibration::MaiaRung;
use crate::contract::wit::Needs;
use crate::file::{MaiaModel, SourceKind};
use crate::{Answer, Engine, NoticeKind, Notices, PlayError, SourceTrace, bot};

/// A slot's source, once it is known which networks are installed.
enum Provider {
    /// With its name. Maia-1 and its like are tempered to the rating; Maia-3 takes that as an input.
    Tempered(String, Prediction),
    Rated(String, Prediction),
    Engine(Engine),
}

/// The centipawns that Lichess's formula turns into Maia's expected score.
fn outlook([win, draw, _]: [f64; 3]) -> Score {
    let expected = (win + draw / 2.0).clamp(0.01, 0.99);
    Score::Cp(((expected / (1.0 - expected)).ln() / Score::LOG_ODDS) as i32)
}

impl Turn<'_> {
    pub(super) async fn prior(&mut self) -> Result<Arc<Prior>, PlayError> {
        if let Some(prior) = &self.cache.prior {
            return Ok(Arc::clone(prior));
        }
        let (slot, rating) = (
            &self.bot.slots[self.settings.slot],
            self.settings.slot_rating,
        );
        if let SlotSource::Plugin(place) = slot.source
            && let Some(prior) = self.plugins_prior(self.bot.sources.start + place).await?
        {
            return Ok(Arc::clone(self.cache.prior.insert(Arc::new(prior))));
        }
        let prior = match self.provider(slot, rating).await? {
            Provider::Tempered(name, prediction) => {
                self.maias_prior(name, prediction, slot.calibrate, rating)
                    .await
            }
            Provider::Rated(name, prediction) => {
                self.maias_prior(name, prediction, false, rating).await
            }
            Provider::Engine(engine) => {
                // Standing in for Maia, even raw Maia, Stockfish should play at the rating.
                let calibrate = slot.calibrate || !slot.source.is_an_engine();
                self.ask_engine(engine, calibrate, rating).await?
            }
        };
        Ok(Arc::clone(self.cache.prior.insert(Arc::new(prior))))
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

    pub(crate) async fn prepare(mut self) -> Result<Notices, PlayError> {
        let mut evaluates = self.bot.evaluates;
        for slot in &self.bot.slots {
            let label = slot
                .rating
                .as_ref()
                .map_or(self.bot.nominal_rating(), bot::Amount::at_rest);
            let rating = label + self.player.rating_shift + self.player.offset;
            match self.provider(slot, rating).await? {
                Provider::Tempered(..) => {
                    evaluates |=
                        slot.calibrate && self.player.backend.calibration.maia(rating).tilt > 0.0
                }
                Provider::Rated(..) => {}
                Provider::Engine(engine) => drop(self.player.backend.source.start(&engine).await?),
            }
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
        if evaluates {
            self.player.backend.source.start(&Engine::Stockfish).await?;
        }
        Ok(self.trace.notices)
    }

    fn maia1_for(&self, slot: &Slot, rating: f64) -> Network {
        Network::nearest_maia1(if slot.calibrate {
            self.player.backend.calibration.maia(rating).network
        } else {
            rating
        })
    }

    async fn provider(&mut self, slot: &Slot, rating: f64) -> Result<Provider, PlayError> {
        let model = match &slot.source {
            SlotSource::Maia(model) => *model,
            SlotSource::Plugin(_) => MaiaModel::Maia1,
            SlotSource::Network(own) => {
                let failure = |cause| {
                    PlayError::Failed(format!("the network {} is refused: {cause}", own.name))
                };
                let prediction = own
                    .maia
                    .predict(self.history, &self.moves)
                    .map_err(failure)?;
                return Ok(Provider::Tempered(own.name.clone(), prediction));
            }
            SlotSource::Stockfish { .. } => return Ok(Provider::Engine(Engine::Stockfish)),
            SlotSource::Uci(name) => return Ok(Provider::Engine(Engine::Registered(name.clone()))),
        };
        let maia3 = (model == MaiaModel::Maia3).then_some((Network::Maia3, "Maia-1"));
        for (network, stand_in) in maia3
            .into_iter()
            .chain([(self.maia1_for(slot, rating), "Stockfish")])
        {
            let (moves, ratings) = (self.moves.clone(), self.ratings(rating));
            let fresh = self
                .player
                .backend
                .source
                .predict(network, self.history, &moves, ratings);
            match self.predict_once(network, rating, fresh).await {
                Err(PlayError::NoNetwork { cause, remedy }) => {
                    self.notify(
                        NoticeKind::Fallback,
                        format!("{cause}, so {stand_in} stands in; {remedy}"),
                    );
                }
                prediction if network == Network::Maia3 => {
                    return Ok(Provider::Rated(network.name(), prediction?));
                }
                prediction => return Ok(Provider::Tempered(network.name(), prediction?)),
            }
        }
        Ok(Provider::Engine(Engine::Stockfish))
    }

    fn ratings(&self, own: f64) -> Ratings {
        Ratings {
            own,
            opponent: self.player.opponent_rating.unwrap_or(own),
        }
    }

    /// A prediction from this turn, or else by awaiting `fresh`.
    async fn predict_once(
        &mut self,
        network: Network,
        rating: f64,
        fresh: Answer<'_, Prediction>,
    ) -> Result<Prediction, PlayError> {
        let key = (network, (network == Network::Maia3).then_some(rating));
        if let Some((_, prediction)) = self
            .cache
            .predictions
            .iter()
            .find(|(known, _)| *known == key)
        {
            return Ok(prediction.clone());
        }
        let started = self.elapsed();
        let prediction = fresh.await?;
        self.trace.engine_time += self.elapsed().saturating_sub(started);
        self.cache.predictions.push((key, prediction.clone()));
        Ok(prediction)
    }

    /// From the network that a Maia source would use, which spares such a bot a second inference.
    pub(super) async fn human_policy(&mut self) -> Vec<Option<f64>> {
        let (moves, rating) = (self.moves.clone(), self.settings.slot_rating);
        let network = self.maia1_for(&self.bot.slots[self.settings.slot], rating);
        let fresh =
            self.player
                .backend
                .oracle
                .people(network, self.history, &moves, self.ratings(rating));
        match self.predict_once(network, rating, fresh).await {
            Ok(prediction) => prediction.policy.into_iter().map(Some).collect(),
            Err(_) => vec![None; moves.len()],
        }
    }

    async fn maias_prior(
        &mut self,
        name: String,
        prediction: Prediction,
        calibrate: bool,
        rating: f64,
    ) -> Prior {
        let Prediction {
            policy: mut weights,
            outcome,
        } = prediction;
        if self.moves.iter().any(|&mv| is_chess960_castling(mv)) {
            let share = 100.0 * CHESS960_CASTLING;
            self.notify(NoticeKind::Chess960, format!("Maia knows only standard castling, so castling in Chess960 gets a fixed {share}%"));
        }
        if calibrate {
            let rung = self.player.backend.calibration.maia(rating);
            weights
                .iter_mut()
                .for_each(|weight| *weight = weight.powf(1.0 / rung.temperature));
            if let Some(factors) = self.tilt(rung).await {
                weights
                    .iter_mut()
                    .zip(factors)
                    .for_each(|(weight, factor)| *weight *= factor);
            }
        }
        let trace = SourceTrace {
            kind: SourceKind::Maia,
            name,
            rating,
        };
        Prior {
            outlook: Some(outlook(outcome)),
            ..Prior::new(&weights, trace)
        }
    }

    /// Scoring every move stops adding strength at about 2100, so higher rungs search a few lines
    /// more deeply and give the other moves nothing. The lower ones share the search of the floor.
    async fn tilt(&mut self, rung: MaiaRung) -> Option<Vec<f64>> {
        if rung.tilt == 0.0 {
            return None;
        }
        let search = self.search_to(
            self.seed.round("depth", rung.depth),
            rung.lines,
            self.restriction(),
        );
        let analysis = self.consult_stockfish(self.history, &search).await?;
        let scores = self.scores_in(&analysis);
        // A search that was cut before it had all its lines says nothing against the other moves.
        (scores.iter().flatten().count() >= rung.lines.min(self.moves.len()))
            .then(|| tilt_factors(&scores, rung.tilt))
    }
}
