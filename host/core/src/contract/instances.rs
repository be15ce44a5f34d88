//! Runs plugins for one move, round after round.

use std::sync::Arc;

use foible_chess::History;

use super::questions::{Allowance, NoAdviser};
use super::wit::{rounds, voice};
use super::{
    Adviser, Call, Component, Fault, Plugin, PluginRunner, RoundInput, StepReport, limits, output,
    wire, wit,
};

/// Each may hold all the memory that a plugin is allowed, and a bot can have dozens of scripts.
const MOST_LIVE: usize = 4;

/// An instance of each component that a move has used lately, and what they have asked.
#[derive(Default)]
pub struct Instances {
    live: Vec<(Arc<Component>, Box<dyn PluginRunner>)>,
    allowance: Allowance,
}

impl Instances {
    fn of(&mut self, plugin: &Plugin) -> &mut dyn PluginRunner {
        let known = self
            .live
            .iter()
            .position(|(known, _)| Arc::ptr_eq(known, &plugin.component));
        let place = known.unwrap_or_else(|| {
            if self.live.len() == MOST_LIVE {
                self.live.remove(0);
            }
            self.live.push((
                Arc::clone(&plugin.component),
                plugin.component.runner.fresh(),
            ));
            self.live.len() - 1
        });
        &mut *self.live[place].1
    }

    /// Runs a plugin in `history`, and has the adviser answer its questions.
    pub async fn consult(
        &mut self,
        plugin: &Plugin,
        (history, adviser): (&History, &mut dyn Adviser),
        turn: &wit::Turn,
        candidates: &[wit::Candidate],
    ) -> Call<StepReport> {
        let (declared, index) = (plugin.descriptor(), plugin.index);
        let (mut answers, mut spent, mut rounds) = (Vec::new(), 0, 0);
        loop {
            let fuel = declared.fuel() - spent;
            let Call { result, logs, fuel } = self
                .of(plugin)
                .run(RoundInput {
                    index,
                    turn,
                    candidates,
                    answers: &answers,
                    fuel,
                })
                .await;
            spent += fuel;
            rounds += 1;
            let result = match result {
                Err(fault) => Err(fault),
                Ok(rounds::Round::Done(report)) => {
                    output::vet_report(report, declared, history.position(), candidates)
                        .map_err(Fault::BadOutput)
                }
                Ok(rounds::Round::Asks(_)) if !declared.asks() => Err(Fault::BadQuestion(
                    "a question without declaring that it does".to_owned(),
                )),
                Ok(rounds::Round::Asks(_)) if rounds > limits::ROUNDS => {
                    Err(Fault::BadQuestion(format!(
                        "more than {} rounds of questions, each waiting for the one before",
                        limits::ROUNDS
                    )))
                }
                Ok(rounds::Round::Asks(questions)) => match self
                    .allowance
                    .answer(questions, &mut answers, history, adviser)
                    .await
                {
                    Ok(()) => continue,
                    Err(cause) => Err(Fault::BadQuestion(cause)),
                },
            };
            return Call {
                result,
                logs,
                fuel: spent,
            };
        }
    }

    /// Runs a plugin outside a bot, where every question gets an empty answer.
    pub async fn run(
        &mut self,
        plugin: &Plugin,
        turn: &wit::Turn,
        candidates: &[wit::Candidate],
    ) -> Call {
        let history = wire::set_up(&turn.board).unwrap_or_default();
        let call = self
            .consult(plugin, (&history, &mut NoAdviser), turn, candidates)
            .await;
        call.and_then(|report| Ok(report.output))
    }

    pub async fn speak(
        &mut self,
        plugin: &Plugin,
        turn: &wit::Turn,
        event: &voice::Event,
    ) -> Call<voice::Speech> {
        let call = self.of(plugin).speak(plugin.index, turn, event).await;
        call.and_then(|speech| {
            output::vet_speech(speech, plugin.descriptor()).map_err(Fault::BadOutput)
        })
    }

    /// For when the same question would now get another answer. Asking it again stays free.
    pub(crate) fn forget_answers(&mut self) {
        self.allowance.forget_answers();
    }
}
