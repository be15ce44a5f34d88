//! Runs one step of the bot.

use super::state::{Turn, normalised};
use super::style;
use crate::bot::{Argument, STRENGTH};
use crate::contract::wit::{Kind, Needs};
use crate::contract::{Call, StepReport, wire, wit};
use crate::{Answer, NoticeKind, PlayError, Plugin, Status, StepTrace};

/// A few milliseconds' worth. Ordinary steps all run even with no time left; past this, the rest are skipped.
const FUEL_WHEN_LATE: u64 = 20_000_000;

impl Turn<'_> {
    pub(super) async fn run_step(&mut self, index: usize) -> Result<(), PlayError> {
        let step = &self.bot.steps[index];
        let (mut trace, is_in_pipeline) =
            (StepTrace::idle(step), self.bot.pipeline.contains(&index));
        if self.trace.fuel > FUEL_WHEN_LATE && self.limit.has_expired() {
            self.notify(
                NoticeKind::CutShort,
                "slow plugins used up the clock, so later steps were skipped",
            );
        } else if !(step.bypass || is_in_pipeline && self.skips_pipeline) {
            trace.status = self.attempt(index, &mut trace).await?;
        }
        self.trace.fuel += trace.fuel;
        if is_in_pipeline {
            trace.probabilities = normalised(&self.weights);
        }
        self.trace.steps[index] = trace;
        Ok(())
    }

    /// For a step that another is waiting for: a source, or the supplier of a fact.
    pub(super) fn run_nested_step(&mut self, index: usize) -> Answer<'_, ()> {
        Box::pin(self.run_step(index))
    }

    /// The turn answers the plugin's questions, so it lends out what the call needs of it.
    async fn call(&mut self, plugin: &Plugin, turn: &wit::Turn) -> Call<StepReport> {
        let mut instances = std::mem::take(&mut self.cache.instances);
        let wired = std::mem::take(&mut self.cache.wired);
        let candidates = if plugin.descriptor().takes_candidates() {
            wired.as_slice()
        } else {
            &[]
        };
        let call = instances
            .consult(plugin, (self.history, self), turn, candidates)
            .await;
        (self.cache.instances, self.cache.wired) = (instances, wired);
        call
    }

    async fn attempt(&mut self, index: usize, trace: &mut StepTrace) -> Result<Status, PlayError> {
        let step = &self.bot.steps[index];
        let declared = step.plugin.descriptor();
        for (key, gate) in &step.gates {
            if !self.player.is_rehearsing && !self.is_open(gate).await? {
                return Ok(Status::Gated(key.clone()));
            }
        }
        if let Some(strength) = &step.strength {
            let own = self.value(strength).await?;
            // A step that is switched off stays off, whatever was learnt while it was on.
            let shift = self
                .player
                .lessons
                .shifts
                .get(&step.id)
                .filter(|_| own != 0.0 && declared.kind.is_style());
            trace.strength = Some(shift.map_or(own, |shift| STRENGTH.fit(own + shift)));
        }
        let strength = trace.strength.unwrap_or(0.0);
        let pushes = strength != 0.0 && self.settings.budget > 0.0;
        let neutral = if declared.kind.is_style() {
            !pushes
        } else {
            trace.strength == Some(0.0)
        };
        if neutral && !step.is_read && !declared.needs.contains(Needs::MEMORY) {
            return Ok(Status::Idle);
        }

        let turn = self.wire_turn(index, strength).await?;
        if declared.takes_candidates() {
            self.wire_candidates(declared.needs).await?;
        }
        let call = self.call(&step.plugin, &turn).await;
        (trace.params, trace.logs, trace.fuel) = (turn.params, call.logs, call.fuel);
        let StepReport {
            output,
            facts,
            baits,
        } = match call.result {
            Ok(report) => report,
            Err(fault) => return Ok(Status::Failed(fault)),
        };

        let written = declared.writes.iter().zip(output.signals);
        trace.signals = written
            .filter_map(|(signal, value)| Some((signal.name.clone(), value?)))
            .collect();
        self.published.extend(trace.signals.clone());
        trace.facts = declared
            .published_facts()
            .map(|(name, _)| name.to_owned())
            .zip(facts)
            .collect();
        self.published_facts.extend(trace.facts.clone());
        self.baits.extend(baits);
        self.memory[index] = output.memory;
        if declared.kind == Kind::Stage && !declared.is_source() {
            self.weights.clone_from(&output.values);
        } else if declared.kind.is_style() && pushes {
            let losses = self.losses().await?;
            style::apply(
                &mut self.weights,
                &output.values,
                &losses,
                strength,
                self.settings.budget,
            );
        }
        (trace.values, trace.note) = (output.values, output.note);
        Ok(Status::Ran)
    }

    async fn wire_turn(&mut self, index: usize, strength: f64) -> Result<wit::Turn, PlayError> {
        let step = &self.bot.steps[index];
        let declared = step.plugin.descriptor();
        let (mut params, mut signals, mut facts) = (Vec::new(), Vec::new(), Vec::new());
        for (argument, param) in step.arguments.iter().zip(&declared.params) {
            if let Argument::Amount(amount) = argument {
                self.load_signals(amount).await?;
            }
            params.push(argument.value(&param.domain, |name| self.known(name)));
        }
        for name in &declared.reads {
            signals.push(self.signal(name).await?);
        }
        for name in &declared.facts {
            facts.push(self.fact(name).await?);
        }
        // The prefix keeps a step called "move" from sharing the final draw's seed.
        let purpose = format!("step {}", step.id);
        Ok(wit::Turn {
            signals,
            facts,
            lines: if declared.needs.contains(Needs::LINES) {
                self.wire_lines().await
            } else {
                Vec::new()
            },
            params,
            strength,
            memory: self.recalled[index].clone(),
            game_seed: self.player.seed.derive(&purpose).0,
            seed: self.seed.derive(&purpose).0,
            ..wire::turn(self.history, &self.moves, declared.needs)
        })
    }

    async fn wire_lines(&mut self) -> Vec<Vec<wit::Move>> {
        let evaluation = self.evaluation().await;
        let continuation = |mv| {
            evaluation
                .as_ref()?
                .analysis
                .line(mv)
                .map(|line| line.continuation.as_slice())
        };
        self.moves
            .iter()
            .map(|&mv| {
                continuation(mv)
                    .unwrap_or_default()
                    .iter()
                    .copied()
                    .map(wire::chess_move)
                    .collect()
            })
            .collect()
    }

    /// Brings the candidates up to date, showing a plugin only what it has declared. Otherwise its
    /// answer could depend on what other steps happened to ask for.
    async fn wire_candidates(&mut self, needs: Needs) -> Result<(), PlayError> {
        let prior = self.prior().await?;
        let evaluation = if needs.contains(Needs::EVAL) {
            self.evaluation().await
        } else {
            None
        };
        let scores = self.scores_or_blanks(evaluation.as_deref());
        let losses = super::evaluation::losses(&scores, prior.likeliest);
        if self.cache.wired.is_empty() {
            self.cache.wired = self
                .moves
                .iter()
                .map(|&mv| wire::candidate(self.history, mv))
                .collect();
        }
        for (index, candidate) in self.cache.wired.iter_mut().enumerate() {
            candidate.prior = prior.probabilities[index];
            candidate.weight = self.weights.get(index).copied().unwrap_or(candidate.prior);
            if self.past_floor[index] {
                candidate.traits |= wit::Traits::PAST_FLOOR;
            }
            (candidate.eval, candidate.loss) = (scores[index].map(wire::score), losses[index]);
        }
        Ok(())
    }
}
