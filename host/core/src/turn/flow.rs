//! The order of a turn: signals, priors, floor, pipeline, lessons, draw.

use std::sync::Arc;
use std::time::Duration;

use super::evaluation::losses;
use super::floor;
use super::state::{Turn, normalised};
use crate::file::Pick;
use crate::player::Memory;
use crate::signals::HostSignal;
use crate::{Candidate, Decision, Exemption, FloorTrace, Notices, PlayError};

/// No step can make the bot pause for longer.
const LONGEST_THINK: f64 = 300.0;

impl Turn<'_> {
    /// Runs only the first `steps` steps, for the sake of their memory. Also gives the fuel used so far.
    pub(crate) async fn replay(
        mut self,
        steps: usize,
    ) -> Result<(Memory, Notices, u64), PlayError> {
        self.is_replay = true;
        self.run_signals(steps.min(self.bot.pipeline.start)).await?;
        if steps > self.bot.pipeline.start {
            self.run_pipeline(steps.min(self.bot.pipeline.end)).await?;
        }
        Ok((self.memory, self.trace.notices, self.trace.fuel))
    }

    async fn run_signals(&mut self, end: usize) -> Result<(), PlayError> {
        self.settle().await?;
        for index in 0..end {
            self.run_step(index).await?;
        }
        Ok(())
    }

    async fn run_pipeline(&mut self, end: usize) -> Result<(), PlayError> {
        if self.bot.pipeline.start > 0 {
            self.settle().await?;
        }
        match self.exempt_weights().await? {
            Some((exemption, weights)) => {
                (self.trace.exemption, self.weights) = (Some(exemption), weights)
            }
            None => self.start_from_priors().await?,
        }
        for index in self.bot.pipeline.start..end {
            self.run_step(index).await?;
        }
        Ok(())
    }

    /// The weights of a premove, a book move or an override. Only a styled book's meet the pipeline.
    async fn exempt_weights(&mut self) -> Result<Option<(Exemption, Vec<f64>)>, PlayError> {
        let exempt =
            if let Some(premove) = self.request.premove.filter(|mv| self.moves.contains(mv)) {
                Some((
                    Exemption::Premove,
                    self.moves
                        .iter()
                        .map(|&mv| f64::from(mv == premove))
                        .collect(),
                ))
            } else if let Some((shares, pick)) = self.consult_books().await {
                let shares = self.cache.prior.insert(Arc::new(shares));
                let weights = if pick == Pick::MainLine {
                    shares.certain()
                } else {
                    shares.probabilities.clone()
                };
                if pick == Pick::Styled {
                    // No stage may bring back a move that the book lacks.
                    self.past_floor = weights.iter().map(|&weight| weight == 0.0).collect();
                    return Ok(Some((Exemption::Book, weights)));
                }
                Some((Exemption::Book, weights))
            } else {
                self.overriding_weights().await?
            };
        self.skips_pipeline = exempt.is_some();
        Ok(exempt)
    }

    /// Those of the first override that takes the move.
    async fn overriding_weights(&mut self) -> Result<Option<(Exemption, Vec<f64>)>, PlayError> {
        for index in self.bot.overrides.clone() {
            self.run_step(index).await?;
            let trace = &mut self.trace.steps[index];
            if !trace.values.is_empty() {
                trace.probabilities = normalised(&trace.values);
                return Ok(Some((
                    Exemption::Override(index),
                    trace.probabilities.clone(),
                )));
            }
        }
        Ok(None)
    }

    async fn start_from_priors(&mut self) -> Result<(), PlayError> {
        let prior = self.prior().await?;
        self.weights.clone_from(&prior.probabilities);
        if let Some(limit) = self.settings.floor {
            self.past_floor = floor::forbidden(&self.losses().await?, prior.likeliest, limit);
            self.weights =
                floor::enforce(&self.weights, &self.past_floor).unwrap_or_else(|| prior.certain());
            self.trace.floor = Some(FloorTrace {
                limit,
                price: self.cache.floor_price,
                probabilities: self.weights.clone(),
                overruled: false,
            });
        }
        Ok(())
    }

    pub(crate) async fn decide(mut self) -> Result<(Decision, Memory), PlayError> {
        self.run_signals(self.bot.pipeline.start).await?;
        self.run_pipeline(self.bot.pipeline.end).await?;

        let prior = self.prior().await?;
        let surviving = floor::enforce(&self.weights, &self.past_floor);
        if let Some(floor) = &mut self.trace.floor {
            floor.overruled = surviving.is_none();
        }
        let mut probabilities = surviving.unwrap_or_else(|| prior.certain());
        let avoided = self.heed_lessons(&mut probabilities);
        let chosen = self.seed.draw("move", &probabilities);

        if self.request.evaluate {
            self.evaluate_for_the_trace().await;
            for name in self.bot.voice.iter().flat_map(|voice| &voice.reads) {
                self.signal(name).await?;
            }
        }
        let evaluation = self.free_evaluation().await;
        let evals = self.scores_or_blanks(evaluation.as_deref());
        let losses = losses(&evals, prior.likeliest);
        let continuation = |mv| Some(evaluation.as_ref()?.analysis.line(mv)?.continuation.clone());
        let candidate = |index: usize| Candidate {
            mv: self.moves[index],
            prior: prior.probabilities[index],
            probability: probabilities[index],
            eval: evals[index],
            loss: losses[index],
            past_floor: self.past_floor[index] && self.trace.exemption.is_none(),
            continuation: continuation(self.moves[index]).unwrap_or_default(),
        };
        let candidates = (0..self.moves.len()).map(candidate).collect();

        let analyses = prior
            .analysis
            .iter()
            .chain(evaluation.iter().map(|evaluation| &evaluation.analysis));
        let line = analyses
            .filter_map(|analysis| Some((analysis.line(self.moves[chosen])?, analysis.depth)))
            .next();
        let think_time = self.published.get(HostSignal::ThinkTime.name());
        let decision = Decision {
            position: self.history.position().clone(),
            seed: self.player.seed,
            chosen,
            candidates,
            source: prior.trace.clone(),
            outlook: line.map(|(line, _)| line.score).or(prior.outlook),
            continuation: line
                .map(|(line, _)| line.continuation.clone())
                .unwrap_or_default(),
            depth: line.map_or(0, |(_, depth)| depth),
            think_time: think_time
                .map(|seconds| Duration::from_secs_f64(seconds.clamp(0.0, LONGEST_THINK))),
            signals: self.known_signals(),
            bait: self.bait_of(chosen),
            floor: self.trace.floor,
            exemption: self.trace.exemption,
            avoided,
            steps: self.trace.steps,
            notices: self.trace.notices,
            engine_time: self.trace.engine_time,
        };
        Ok((decision, self.memory))
    }
}
