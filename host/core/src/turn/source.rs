//! Where the priors come from.

use std::sync::Arc;
use std::time::Duration;

use foible_chess::Score;
use foible_maia::{Network, Prediction, Ratings};

use super::evaluation::nodes_for;
use super::state::{Prior, Turn};
use crate::bot::{Slot, SlotSource};
use crate::calibration::MaiaRung;
use crate::file::{MaiaModel, SourceKind};
use crate::{
    Analysis, Answer, Engine, Limit, NoticeKind, Notices, PlayError, Search, SourceTrace, bot,
};

/// How long the one-ply search may take that still finds a move when the clock allows no other.
const LAST_RESORT: Duration = Duration::from_secs(1);

/// A slot's source, once it is known which networks are installed.
enum Provider {
    Maia(Network, Prediction),
    Engine(Engine),
}

fn kind_of(engine: &Engine) -> SourceKind {
    if *engine == Engine::Stockfish {
        SourceKind::Stockfish
    } else {
        SourceKind::Uci
    }
}

/// e^(−tilt · cost) for each move that has a score.
fn tilt_factors(scores: &[Option<Score>], tilt: f64) -> Vec<f64> {
    let best = scores
        .iter()
        .flatten()
        .copied()
        .max_by(|a, b| a.centipawns().total_cmp(&b.centipawns()));
    scores
        .iter()
        .map(|score| {
            score.zip(best).map_or(0.0, |(score, best)| {
                (-tilt * score.cost_against(best)).exp()
            })
        })
        .collect()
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
        let prior = match self.provider(slot, rating).await? {
            Provider::Maia(network, prediction) => {
                self.maias_prior(network, prediction, slot.calibrate, rating)
                    .await
            }
            Provider::Engine(engine) => {
                // Standing in for Maia, even raw Maia, Stockfish should play at the rating.
                let calibrate = slot.calibrate || matches!(slot.source, SlotSource::Maia(_));
                self.ask_engine(engine, calibrate, rating).await?
            }
        };
        Ok(Arc::clone(self.cache.prior.insert(Arc::new(prior))))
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
                Provider::Maia(Network::Maia1(_), _) => {
                    evaluates |=
                        slot.calibrate && self.player.backend.calibration.maia(rating).tilt > 0.0
                }
                Provider::Maia(Network::Maia3, _) => {}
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
            && self.player.predict_opponent(self.history).await.is_none()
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
                prediction => return Ok(Provider::Maia(network, prediction?)),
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
        network: Network,
        prediction: Prediction,
        calibrate: bool,
        rating: f64,
    ) -> Prior {
        let Prediction {
            policy: mut weights,
            outcome,
        } = prediction;
        // Maia-3 takes the rating as an input instead.
        if calibrate && network != Network::Maia3 {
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
            name: network.name(),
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

    async fn ask_engine(
        &mut self,
        engine: Engine,
        calibrate: bool,
        rating: f64,
    ) -> Result<Prior, PlayError> {
        let skill = self.settings.skill;
        let samples = calibrate && skill.is_none();
        let rung =
            self.player
                .backend
                .calibration
                .engine(if samples { rating } else { bot::RATING.max });
        let rung_depth = self.seed.round("depth", rung.depth);
        let search = if samples {
            self.search_to(rung_depth, rung.lines, self.restriction())
        } else {
            // Stockfish makes its handicapped choice at depth skill + 1, and ignores any deeper result.
            let handicapped = skill
                .filter(|&skill| skill < 20)
                .map(|skill| u32::from(skill) + 1);
            let depth = handicapped.or(self.settings.depth).unwrap_or(rung_depth);
            let nodes = self.settings.nodes.unwrap_or(nodes_for(depth));
            self.capped(Search {
                moves: self.restriction(),
                lines: 1,
                depth,
                nodes,
                skill,
            })
        };
        if skill.is_some_and(|skill| skill < 20) {
            self.notify(
                NoticeKind::NotRepeatable,
                "Stockfish's own Skill Level is seeded by the clock, so games do not repeat",
            );
        }

        let kind = kind_of(&engine);
        let Some((engine, analysis)) = self.search_or_substitute(engine, search).await? else {
            self.notify(
                NoticeKind::Fallback,
                "no engine answered, so any legal move may be played",
            );
            let trace = SourceTrace {
                kind,
                name: "nothing".to_owned(),
                rating,
            };
            return Ok(Prior::new(&vec![1.0; self.moves.len()], trace));
        };
        let mut weights = tilt_factors(&self.scores_in(&analysis), rung.tilt);
        if !samples || weights.iter().filter(|&&weight| weight > 0.0).count() <= 1 {
            // An engine that ignores searchmoves may choose none of them.
            let obeyed = self.moves.contains(&analysis.choice);
            weights = self
                .moves
                .iter()
                .map(|&mv| f64::from(mv == analysis.choice || !obeyed))
                .collect();
        }
        let name = self.player.backend.source.start(&engine).await?;
        let trace = SourceTrace {
            kind: kind_of(&engine),
            name,
            rating,
        };
        Ok(Prior {
            analysis: Some(analysis),
            ..Prior::new(&weights, trace)
        })
    }

    /// A game must go on, so Stockfish stands in for an engine that fails, and a one-ply search for
    /// one that there is no time for.
    async fn search_or_substitute(
        &mut self,
        engine: Engine,
        search: Search,
    ) -> Result<Option<(Engine, Arc<Analysis>)>, PlayError> {
        let error = match self.ask_source(&engine, &search, self.limit.clone()).await {
            Ok(analysis) => return Ok(Some((engine, analysis))),
            Err(error @ (PlayError::NoStockfish(_) | PlayError::Unregistered(_))) => {
                return Err(error);
            }
            Err(error) => error,
        };

        let never_asked = matches!(error, PlayError::NotReady(_));
        for substitute in never_asked
            .then(|| engine.clone())
            .into_iter()
            .chain([Engine::Stockfish])
        {
            if !never_asked || substitute != engine {
                self.notify(
                    NoticeKind::Fallback,
                    format!("{error}, so Stockfish is asked afresh"),
                );
            }
            let (depth, limit) = match self.limit.has_expired() {
                true => (
                    1,
                    Limit::default().within(LAST_RESORT, self.player.backend.stopwatch),
                ),
                false => (search.depth, self.limit.clone()),
            };
            if let Ok(analysis) = self
                .ask_source(
                    &substitute,
                    &Search {
                        depth,
                        ..search.clone()
                    },
                    limit,
                )
                .await
            {
                return Ok(Some((substitute, analysis)));
            }
        }
        Ok(None)
    }

    async fn ask_source(
        &mut self,
        engine: &Engine,
        search: &Search,
        limit: Limit,
    ) -> Result<Arc<Analysis>, PlayError> {
        let fresh = self
            .player
            .backend
            .source
            .search(engine, self.history, search, &limit);
        self.search_once((engine, self.history, search), &limit, fresh)
            .await
    }
}
