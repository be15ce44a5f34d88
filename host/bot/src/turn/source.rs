//! Where the priors come from.

use std::sync::Arc;
use std::time::{Duration, Instant};

use foible_engines::Limit;
use foible_engines::maia::{MaiaError, Network, Prediction, Ratings};
use foible_engines::uci::{Analysis, Failure, Pool, Search};
use foible_rules::Score;

use super::evaluation::nodes_for;
use super::{Turn, normalised};
use crate::bot::{self, Slot, Source};
use crate::calibration::MaiaRung;
use crate::file::{MaiaModel, SourceKind};
use crate::{NoticeKind, Notices, PlayError, SourceTrace};

/// How long the one-ply search may take that still finds a move when the clock allows no other.
const LAST_RESORT: Duration = Duration::from_secs(1);

/// This turn's inferences, with the rating that Maia-3 was given.
pub(super) type Predictions = Vec<((Network, Option<f64>), Prediction)>;

pub(super) struct Prior {
    pub probabilities: Vec<f64>,
    pub likeliest: usize,
    pub trace: SourceTrace,
    /// The search behind an engine's priors.
    pub analysis: Option<Arc<Analysis>>,
    /// Maia's own view of the position.
    pub outlook: Option<Score>,
}

impl Prior {
    pub(super) fn new(weights: &[f64], trace: SourceTrace) -> Self {
        let likeliest = (0..weights.len()).min_by(|&a, &b| weights[b].total_cmp(&weights[a])).unwrap_or(0);
        Self { probabilities: normalised(weights), likeliest, trace, analysis: None, outlook: None }
    }

    /// The distribution that always plays the most likely move.
    pub(super) fn certain(&self) -> Vec<f64> {
        (0..self.probabilities.len()).map(|index| f64::from(index == self.likeliest)).collect()
    }
}

/// A slot's source, once it is known which networks are installed.
enum Provider<'a> {
    Maia(Network),
    Engine(SourceKind, &'a Pool),
}

/// e^(−tilt · cost) for each move that has a score.
fn tilt_factors(scores: &[Option<Score>], tilt: f64) -> Vec<f64> {
    let best = scores.iter().flatten().copied().max_by(|a, b| a.centipawns().total_cmp(&b.centipawns()));
    scores
        .iter()
        .map(|score| score.zip(best).map_or(0.0, |(score, best)| (-tilt * score.cost_against(best)).exp()))
        .collect()
}

/// The centipawns that Lichess's formula turns into Maia's expected score.
fn outlook([win, draw, _]: [f64; 3]) -> Score {
    let expected = (win + draw / 2.0).clamp(0.01, 0.99);
    Score::Cp(((expected / (1.0 - expected)).ln() / Score::LOG_ODDS) as i32)
}

impl<'a> Turn<'a> {
    pub(super) async fn prior(&mut self) -> Result<Arc<Prior>, PlayError> {
        if let Some(prior) = &self.prior {
            return Ok(Arc::clone(prior));
        }
        let (slot, rating) = (&self.bot.slots[self.settings.slot], self.settings.slot_rating);
        let prior = match self.provider(slot, rating)? {
            Provider::Maia(network) => self.ask_maia(network, slot.calibrate, rating).await?,
            // Standing in for Maia, even raw Maia, Stockfish should play at the rating.
            Provider::Engine(kind, pool) => {
                self.ask_engine(kind, pool, slot.calibrate || matches!(slot.source, Source::Maia(_)), rating).await?
            }
        };
        Ok(Arc::clone(self.prior.insert(Arc::new(prior))))
    }

    pub(crate) async fn prepare(mut self) -> Result<Notices, PlayError> {
        let mut evaluates = self.bot.evaluates;
        for slot in &self.bot.slots {
            let label = slot.rating.as_ref().map_or(self.bot.nominal_rating(), bot::Amount::at_rest);
            let rating = label + self.player.rating_shift + self.player.offset;
            match self.provider(slot, rating)? {
                Provider::Maia(Network::Maia1(_)) => {
                    evaluates |= slot.calibrate && self.player.host.calibration.maia(rating).tilt > 0.0
                }
                Provider::Maia(Network::Maia3) => {}
                Provider::Engine(_, pool) => drop(pool.name().await?),
            }
        }
        self.open_books();
        self.bot.lessons_problem.iter().for_each(|problem| self.notify(NoticeKind::Lessons, problem));
        if self.bot.import_notes > 0 {
            self.notify(
                NoticeKind::Import,
                "some of this Blundermind bot's settings differ here; `foible import` lists them",
            );
        }
        if self.bot.file.premoves.is_some() && self.player.predict_opponent(self.history).is_none() {
            self.notify(NoticeKind::NoEffect, "premoves need Maia's networks; `foible setup maia` gets them");
        }
        if evaluates {
            self.stockfish()?.name().await?;
        }
        Ok(self.notices)
    }

    fn maia1_for(&self, slot: &Slot, rating: f64) -> Network {
        Network::nearest_maia1(if slot.calibrate { self.player.host.calibration.maia(rating).network } else { rating })
    }

    fn stockfish(&self) -> Result<&'a Pool, PlayError> {
        Ok(self.player.host.engines.stockfish.as_ref().map_err(Clone::clone)?)
    }

    fn provider(&mut self, slot: &Slot, rating: f64) -> Result<Provider<'a>, PlayError> {
        let engines = &self.player.host.engines;
        let model = match &slot.source {
            Source::Maia(model) => *model,
            Source::Stockfish { .. } => return Ok(Provider::Engine(SourceKind::Stockfish, self.stockfish()?)),
            Source::Uci(name) => {
                let pool = engines.registered.get(name).ok_or_else(|| PlayError::Unregistered(name.clone()))?;
                return Ok(Provider::Engine(SourceKind::Uci, pool));
            }
        };
        let maia1 = self.maia1_for(slot, rating);
        let choices: &[Network] = if model == MaiaModel::Maia3 { &[Network::Maia3, maia1] } else { &[maia1] };
        for (place, &network) in choices.iter().enumerate() {
            match engines.maia.load(network) {
                Err(MaiaError::Missing { .. }) => continue,
                loaded => loaded?,
            }
            if place > 0 {
                let message =
                    "Maia-3 is not installed, so Maia-1 stands in for it; `foible setup maia-3 FILE` installs it";
                self.notify(NoticeKind::Fallback, message);
            }
            if !engines.maia.runs_on_kernels(network)
                && let Some(problem) = engines.maia.runtime_problem()
            {
                self.notify(NoticeKind::Runtime, problem);
            }
            return Ok(Provider::Maia(network));
        }
        let folder = engines.maia.folder().display();
        let message =
            format!("Maia's networks are missing from {folder}, so Stockfish stands in; `foible setup maia` gets them");
        self.notify(NoticeKind::Fallback, message);
        Ok(Provider::Engine(SourceKind::Stockfish, self.stockfish()?))
    }

    fn predict(&mut self, network: Network, rating: f64) -> Result<Prediction, MaiaError> {
        let key = (network, (network == Network::Maia3).then_some(rating));
        if let Some((_, prediction)) = self.predictions.iter().find(|(known, _)| *known == key) {
            return Ok(prediction.clone());
        }
        let ratings = Ratings { own: rating, opponent: self.player.opponent_rating.unwrap_or(rating) };
        let started = Instant::now();
        let prediction = self.player.host.engines.maia.predict(network, self.history, &self.moves, ratings)?;
        self.engine_time += started.elapsed();
        self.predictions.push((key, prediction.clone()));
        Ok(prediction)
    }

    /// From the network that a Maia source would use, which spares such a bot a second inference.
    pub(super) fn human_policy(&mut self) -> Vec<Option<f64>> {
        let rating = self.settings.slot_rating;
        match self.predict(self.maia1_for(&self.bot.slots[self.settings.slot], rating), rating) {
            Ok(prediction) => prediction.policy.into_iter().map(Some).collect(),
            Err(_) => vec![None; self.moves.len()],
        }
    }

    async fn ask_maia(&mut self, network: Network, calibrate: bool, rating: f64) -> Result<Prior, PlayError> {
        let Prediction { policy: mut weights, outcome } = self.predict(network, rating)?;
        // Maia-3 takes the rating as an input instead.
        if calibrate && network != Network::Maia3 {
            let rung = self.player.host.calibration.maia(rating);
            weights.iter_mut().for_each(|weight| *weight = weight.powf(1.0 / rung.temperature));
            if let Some(factors) = self.tilt(rung).await {
                weights.iter_mut().zip(factors).for_each(|(weight, factor)| *weight *= factor);
            }
        }
        let trace = SourceTrace { kind: SourceKind::Maia, name: network.name(), rating };
        Ok(Prior { outlook: Some(outlook(outcome)), ..Prior::new(&weights, trace) })
    }

    /// Scoring every move stops adding strength at about 2100, so higher rungs search a few lines
    /// more deeply and give the other moves nothing. The lower ones share the search of the floor.
    async fn tilt(&mut self, rung: MaiaRung) -> Option<Vec<f64>> {
        if rung.tilt == 0.0 {
            return None;
        }
        let search = self.search_to(self.seed.round("depth", rung.depth), rung.lines, self.restriction());
        let analysis = self.consult_stockfish(self.history, &search).await?;
        let scores = self.scores_in(&analysis);
        // A search that was cut before it had all its lines says nothing against the other moves.
        (scores.iter().flatten().count() >= rung.lines.min(self.moves.len())).then(|| tilt_factors(&scores, rung.tilt))
    }

    async fn ask_engine(
        &mut self,
        kind: SourceKind,
        pool: &'a Pool,
        calibrate: bool,
        rating: f64,
    ) -> Result<Prior, PlayError> {
        let skill = self.settings.skill;
        let samples = calibrate && skill.is_none();
        let rung = self.player.host.calibration.engine(if samples { rating } else { bot::RATING.max });
        let rung_depth = self.seed.round("depth", rung.depth);
        let search = if samples {
            self.search_to(rung_depth, rung.lines, self.restriction())
        } else {
            // Stockfish makes its handicapped choice at depth skill + 1, and ignores any deeper result.
            let handicapped = skill.filter(|&skill| skill < 20).map(|skill| u32::from(skill) + 1);
            let depth = handicapped.or(self.settings.depth).unwrap_or(rung_depth);
            let nodes = self.settings.nodes.unwrap_or(nodes_for(depth));
            self.capped(Search { moves: self.restriction(), lines: 1, depth, nodes, skill })
        };
        if skill.is_some_and(|skill| skill < 20) {
            self.notify(
                NoticeKind::NotRepeatable,
                "Stockfish's own Skill Level is seeded by the clock, so games do not repeat",
            );
        }

        let Some((kind, pool, analysis)) = self.search_or_substitute(kind, pool, search).await else {
            self.notify(NoticeKind::Fallback, "no engine answered, so any legal move may be played");
            let trace = SourceTrace { kind, name: "nothing".to_owned(), rating };
            return Ok(Prior::new(&vec![1.0; self.moves.len()], trace));
        };
        let mut weights = tilt_factors(&self.scores_in(&analysis), rung.tilt);
        if !samples || weights.iter().filter(|&&weight| weight > 0.0).count() <= 1 {
            // An engine that ignores searchmoves may choose none of them.
            let obeyed = self.moves.contains(&analysis.choice);
            weights = self.moves.iter().map(|&mv| f64::from(mv == analysis.choice || !obeyed)).collect();
        }
        let trace = SourceTrace { kind, name: pool.name().await?.to_owned(), rating };
        Ok(Prior { analysis: Some(analysis), ..Prior::new(&weights, trace) })
    }

    /// A game must go on, so Stockfish stands in for an engine that fails, and a one-ply search for
    /// one that there is no time for.
    async fn search_or_substitute(
        &mut self,
        kind: SourceKind,
        pool: &'a Pool,
        search: Search,
    ) -> Option<(SourceKind, &'a Pool, Arc<Analysis>)> {
        let error = match self.search(pool, self.history, &search, &self.limit.clone()).await {
            Ok(analysis) => return Some((kind, pool, analysis)),
            Err(error) => error,
        };
        let never_asked = matches!(error.failure, Failure::NotReady);
        let own = never_asked.then_some((kind, pool));
        let stockfish = self.stockfish().ok().map(|stockfish| (SourceKind::Stockfish, stockfish));
        for (substitute, pool) in own.into_iter().chain(stockfish) {
            if !never_asked || substitute != kind {
                self.notify(NoticeKind::Fallback, format!("{error}, so Stockfish is asked afresh"));
            }
            let (depth, limit) = match self.limit.has_expired() {
                true => (1, Limit::default().within(LAST_RESORT)),
                false => (search.depth, self.limit.clone()),
            };
            if let Ok(analysis) = self.search(pool, self.history, &Search { depth, ..search.clone() }, &limit).await {
                return Some((substitute, pool, analysis));
            }
        }
        None
    }
}
