//! Maia as the source of priors: the model of people, or one network as it is.

use std::sync::Arc;

use foible_chess::{Score, is_chess960_castling};
use foible_maia::people::{Person, Sight};
use foible_maia::{CHESS960_CASTLING, Network, Prediction, Ratings};
use futures_util::future::join;

use super::state::{Prior, Turn};
use crate::bot::{Slot, SlotSource, Tuning};
use crate::calibration::Ladder;
use crate::file::{MaiaModel, SourceKind};
use crate::{NoticeKind, People, PlayError, SourceTrace, appraisal};

/// What the trace calls the model.
const MODEL: &str = "maia";

/// The centipawns that Lichess's formula turns into Maia's expected score.
fn outlook([win, draw, _]: [f64; 3]) -> Score {
    let expected = (win + draw / 2.0).clamp(0.01, 0.99);
    Score::Cp(((expected / (1.0 - expected)).ln() / Score::LOG_ODDS) as i32)
}

impl<'a> Turn<'a> {
    /// None if Maia's networks are missing, so that Stockfish must stand in.
    pub(super) async fn maias_prior(&mut self, slot: &'a Slot) -> Result<Option<Prior>, PlayError> {
        let mut prior = None;
        if matches!(slot.source, SlotSource::Maia(MaiaModel::Maia3)) {
            let tried = self.maia3_prior(slot).await;
            prior = self.unless_missing(tried, "Maia-1")?;
        }
        if prior.is_none() {
            let tried = match slot.tuning {
                Tuning::Calibrated => self.calibrated_prior(slot).await,
                Tuning::Imitating => self.imitating_prior(slot).await,
                Tuning::Raw => self.raw_prior(slot).await,
            };
            prior = self.unless_missing(tried, "Stockfish")?;
        }
        if prior.is_some() && self.moves.iter().any(|&mv| is_chess960_castling(mv)) {
            let share = 100.0 * CHESS960_CASTLING;
            let remedy = format!("castling in Chess960 gets a fixed {share}%");
            let message = format!("Maia knows only standard castling, so {remedy}");
            self.notify(NoticeKind::Chess960, message);
        }
        Ok(prior)
    }

    fn unless_missing(
        &mut self,
        tried: Result<Prior, PlayError>,
        stand_in: &str,
    ) -> Result<Option<Prior>, PlayError> {
        let Err(PlayError::NoNetwork { cause, remedy }) = tried else {
            return tried.map(Some);
        };
        let message = format!("{cause}, so {stand_in} stands in; {remedy}");
        self.notify(NoticeKind::Fallback, message);
        Ok(None)
    }

    fn named(&self, slot: &Slot, name: &str, prediction: &Prediction) -> Prior {
        let trace = SourceTrace {
            kind: SourceKind::Maia,
            name: slot.source.own().map_or(name, |own| &own.name).to_owned(),
            rating: self.settings.slot_rating,
        };
        Prior {
            outlook: Some(outlook(prediction.outcome)),
            ..Prior::new(&prediction.policy, trace)
        }
    }

    async fn maia3_prior(&mut self, slot: &Slot) -> Result<Prior, PlayError> {
        let rating = match slot.tuning {
            Tuning::Raw => self.settings.slot_rating,
            _ => self.rating_after_floor(Ladder::Maia),
        };
        let prediction = self.predict_once(Network::Maia3, rating).await?;
        Ok(self.named(slot, &Network::Maia3.name(), &prediction))
    }

    async fn raw_prior(&mut self, slot: &Slot) -> Result<Prior, PlayError> {
        let rating = self.settings.slot_rating;
        let network = Network::nearest_maia1(rating);
        let prediction = match slot.source.own() {
            Some(own) => own.predict(self.history, &self.moves)?,
            None => self.predict_once(network, rating).await?,
        };
        Ok(self.named(slot, &network.name(), &prediction))
    }

    /// Clocks play no part, since a label is for untimed games and time trouble is the bot's to add.
    async fn calibrated_prior(&mut self, slot: &'a Slot) -> Result<Prior, PlayError> {
        let sight = self.sight(slot).await?;
        let table = &self.player.backend.calibration;
        let mut rung = table.maia(self.rating_after_floor(Ladder::Maia));
        if rung.tilt > 0.0 {
            rung = table.maia(self.for_this_engine(Ladder::Maia, rung.rating).await);
        }
        let mut prediction = self.among_candidates(&sight, Person::untimed(rung.input));
        for weight in &mut prediction.policy {
            *weight = weight.powf(1.0 / rung.temperature);
        }
        let closer_look = self.calculate(&mut prediction.policy, rung).await;
        Ok(Prior {
            closer_look,
            ..self.named(slot, MODEL, &prediction)
        })
    }

    async fn imitating_prior(&mut self, slot: &'a Slot) -> Result<Prior, PlayError> {
        let mut sight = self.sight(slot).await?;
        let search = appraisal::closer_look(sight.moves(), sight.networks_mean());
        let shallow = self.consult_capped(appraisal::glance(Vec::new())).await;
        let closer_look = self.consult_capped(search).await;
        if let Some((shallow, deep)) = shallow.as_deref().zip(closer_look.as_deref()) {
            let (people, started) = (self.people(slot), self.elapsed());
            let studied = people.study(self.history, (*sight).clone(), [shallow, deep]);
            sight = Arc::new(studied.await?);
            self.trace.engine_time += self.elapsed().saturating_sub(started);
        }
        let person = Person {
            rating: self.rating_after_floor(Ladder::Maia),
            pace: self.request.clocks.pace(),
        };
        let prediction = self.among_candidates(&sight, person);
        Ok(Prior {
            closer_look,
            ..self.named(slot, MODEL, &prediction)
        })
    }

    fn people(&self, slot: &'a Slot) -> People<'a> {
        People {
            oracle: &*self.player.backend.oracle,
            own: slot.source.own(),
        }
    }

    /// It does not depend on the rating, so it outlasts a change of settings.
    async fn sight(&mut self, slot: &'a Slot) -> Result<Arc<Sight>, PlayError> {
        let own = slot.source.own().map(|own| own.digest);
        if let Some((_, sight)) = self.cache.sight.as_ref().filter(|(by, _)| *by == own) {
            return Ok(Arc::clone(sight));
        }
        let (started, earlier) = (self.elapsed(), self.trace.engine_time);
        let (people, game, moves) = (self.people(slot), self.history, self.history.legal_moves());
        // Stockfish is a process of its own, so it searches while the networks run.
        let ((), predictions) = join(self.glance_ahead(), people.predictions(game, &moves)).await;
        let sight = Arc::new(Sight::new(game, moves, &predictions?));
        self.trace.engine_time = earlier + self.elapsed().saturating_sub(started);
        self.cache.sight = Some((own, Arc::clone(&sight)));
        Ok(sight)
    }

    fn among_candidates(&mut self, sight: &Sight, person: Person) -> Prediction {
        let started = self.elapsed();
        let prediction = sight.predict(person);
        self.trace.engine_time += self.elapsed().saturating_sub(started);
        Prediction {
            policy: self.of_candidates(sight, &prediction.policy),
            ..prediction
        }
    }

    /// From one probability for each legal move.
    fn of_candidates(&self, sight: &Sight, policy: &[f64]) -> Vec<f64> {
        let legal = sight.moves().iter().zip(policy);
        let candidates = legal.filter(|(mv, _)| self.moves.contains(mv));
        super::state::normalised(&candidates.map(|(_, &chance)| chance).collect::<Vec<_>>())
    }

    async fn predict_once(&mut self, network: Network, own: f64) -> Result<Prediction, PlayError> {
        let key = (network, (network == Network::Maia3).then_some(own));
        let mut known = self.cache.predictions.iter();
        if let Some((_, prediction)) = known.find(|(known, _)| *known == key) {
            return Ok(prediction.clone());
        }
        let opponent = self.player.opponent_rating.unwrap_or(own);
        let (oracle, started) = (&self.player.backend.oracle, self.elapsed());
        let ratings = Ratings { own, opponent };
        let prediction = oracle.predict(network, self.history, &self.moves, ratings);
        let prediction = prediction.await?;
        self.trace.engine_time += self.elapsed().saturating_sub(started);
        self.cache.predictions.push((key, prediction.clone()));
        Ok(prediction)
    }

    /// From a network that the source has asked already, if it is Maia.
    pub(super) async fn human_policy(&mut self) -> Vec<Option<f64>> {
        let (slot, rating) = (self.slot(), self.settings.slot_rating);
        let policy = match (&slot.source, slot.tuning) {
            (SlotSource::Maia(MaiaModel::Maia1) | SlotSource::Network(_), tuning)
                if tuning != Tuning::Raw =>
            {
                let sight = self.sight(slot).await;
                sight.map(|sight| self.of_candidates(&sight, sight.nearest_network(rating)))
            }
            _ => {
                let prediction = self.predict_once(Network::nearest_maia1(rating), rating);
                prediction.await.map(|prediction| prediction.policy)
            }
        };
        match policy {
            Ok(policy) => policy.into_iter().map(Some).collect(),
            Err(_) => vec![None; self.moves.len()],
        }
    }
}
