//! The values of the host's signals.

use foible_chess::{GamePhase, Score, officers};
use indexmap::IndexMap;
use shakmaty::Position;

use super::state::Turn;
use crate::signals::{HOST_SIGNALS, HostSignal};
use crate::{Analysis, PlayError};

impl Turn<'_> {
    pub(super) async fn signal(&mut self, name: &str) -> Result<Option<f64>, PlayError> {
        if let Some(&value) = self.published.get(name) {
            return Ok(Some(value));
        }
        let Some(signal) = HostSignal::named(name) else {
            return Ok(None);
        };
        match signal {
            HostSignal::Entropy => drop(self.prior().await?),
            HostSignal::Eval | HostSignal::Complexity => drop(self.evaluation().await),
            HostSignal::OpponentLoss | HostSignal::OpponentMoveRank
                if !self.cache.computed.contains_key(name) =>
            {
                self.judge_opponent_move().await;
            }
            _ => {}
        }
        Ok(self.known_signal(signal))
    }

    /// What [`signal`](Self::signal) last gave for it.
    pub(super) fn known(&self, name: &str) -> Option<f64> {
        let published = self.published.get(name).copied();
        published.or_else(|| self.known_signal(HostSignal::named(name)?))
    }

    /// A host signal's value, if it takes no further search or inference.
    fn known_signal(&self, signal: HostSignal) -> Option<f64> {
        let (clocks, position) = (self.request.clocks, self.history.position());
        match signal {
            HostSignal::Rating => Some(self.settings.rating),
            HostSignal::OpponentRating => self.player.opponent_rating,
            HostSignal::Budget => Some(self.settings.budget),
            HostSignal::Floor => self.settings.floor,
            HostSignal::MoveNumber => Some(position.fullmoves().get().into()),
            HostSignal::Phase => Some((GamePhase::of(position) as u8).into()),
            HostSignal::Officers => Some(officers(position) as f64),
            HostSignal::Eval => Some(
                self.cache
                    .evaluation
                    .as_ref()?
                    .analysis
                    .lines
                    .first()?
                    .score
                    .centipawns(),
            ),
            HostSignal::Complexity => complexity(&self.cache.evaluation.as_ref()?.analysis),
            HostSignal::Entropy => Some(entropy(&self.cache.prior.as_ref()?.probabilities)),
            HostSignal::Clock => clocks.own,
            HostSignal::OpponentClock => clocks.opponent,
            HostSignal::ClockStart => clocks.start,
            HostSignal::Increment => clocks.increment,
            HostSignal::OpponentThinkTime => clocks.opponent_think_time,
            HostSignal::OpponentLoss | HostSignal::OpponentMoveRank => {
                self.cache.computed.get(signal.name()).copied()
            }
            HostSignal::OpponentMoveCount => Some(
                self.history
                    .position_after(self.history.plies().checked_sub(1)?)
                    .legal_moves()
                    .len() as f64,
            ),
            HostSignal::Mood => Some(self.player.mood),
            HostSignal::ThinkTime => None,
            HostSignal::RatingOffset => Some(0.0),
        }
    }

    pub(super) fn known_signals(&self) -> IndexMap<String, f64> {
        let own = HOST_SIGNALS
            .iter()
            .filter_map(|&(signal, name, _)| Some((name.to_owned(), self.known_signal(signal)?)));
        own.chain(self.published.clone()).collect()
    }

    async fn judge_opponent_move(&mut self) -> Option<()> {
        let &played = self.history.moves().last()?;
        let before = self.history.prefix(self.history.plies() - 1);
        let analysis = self
            .consult_stockfish(&before, &self.evaluation_search(Vec::new()))
            .await?;
        let score = analysis.line(played)?.score.centipawns();
        let better = analysis
            .lines
            .iter()
            .filter(|line| line.score.centipawns() > score)
            .count();
        self.cache.computed.insert(
            HostSignal::OpponentLoss.name(),
            analysis.lines[0].score.centipawns() - score,
        );
        self.cache
            .computed
            .insert(HostSignal::OpponentMoveRank.name(), better as f64 + 1.0);
        Some(())
    }
}

fn entropy(probabilities: &[f64]) -> f64 {
    probabilities
        .iter()
        .filter(|&&p| p > 0.0)
        .map(|p| -p * p.log2())
        .sum::<f64>()
        .abs()
}

pub fn standard_deviation(values: &[f64]) -> f64 {
    let count = values.len().max(1) as f64;
    let mean = values.iter().sum::<f64>() / count;
    (values
        .iter()
        .map(|value| (value - mean).powi(2))
        .sum::<f64>()
        / count)
        .sqrt()
}

/// Blundermind's measure: how much the best score wavers with depth, and how close the runner-up is.
fn complexity(analysis: &Analysis) -> Option<f64> {
    let capped = |score: Score| score.centipawns().clamp(-3000.0, 3000.0);
    let best = capped(analysis.lines.first()?.score);
    let gap = analysis
        .lines
        .get(1)
        .map_or(200.0, |second| best - capped(second.score));
    let wavering = standard_deviation(
        &analysis
            .best_by_depth
            .iter()
            .copied()
            .map(capped)
            .collect::<Vec<_>>(),
    );
    Some(0.6 * (wavering / 100.0).min(1.0) + 0.4 * (1.0 - gap.min(300.0) / 300.0))
}
