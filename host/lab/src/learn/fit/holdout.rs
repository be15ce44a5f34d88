//! How well the fitted bot predicts moves that the fit never saw.

use std::sync::Arc;

use foible_core::{Decision, Player, Request};
use schemars::JsonSchema;
use serde::Serialize;

use crate::arena::in_order;
use crate::learn::LearnError;
use crate::learn::choice::with_surprise;
use crate::measure;
use crate::measure::{Bench, GameMoment};

const RAW_MAIA: &str = "maia-raw";

#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct Forecast {
    /// The percentage of moves that were its likeliest.
    pub top_move: f64,
    /// The mean surprise at a move. Lower is better.
    pub bits: f64,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Holdout {
    pub games: usize,
    pub moves: usize,
    pub fitted: Forecast,
    /// The model of people, the bot `maia` and the nearest network, each at the same rating.
    pub model: Forecast,
    pub plain: Forecast,
    pub raw: Forecast,
    /// The bits saved on a move, against the best of those three.
    pub gain: f64,
    /// Half the width of its 95% interval, by whole games. One game gives none.
    pub margin: Option<f64>,
    pub is_better: bool,
    /// Whether it predicted worse than the model, so that the bot is the model alone.
    pub is_discarded: bool,
}

fn forecast(decision: &Decision, sample: &GameMoment) -> Forecast {
    let moves = &decision.candidates;
    let chance = moves
        .iter()
        .find(|candidate| candidate.mv == sample.played())
        .map_or(0.0, |played| played.probability);
    let is_top = moves
        .iter()
        .all(|candidate| candidate.probability <= chance);
    Forecast {
        top_move: 100.0 * f64::from(is_top),
        bits: -with_surprise(chance, moves.len()).log2(),
    }
}

/// None if no move was held out.
pub(super) async fn judge(
    bench: &Bench<'_>,
    [fitted, model]: [Player; 2],
    samples: Vec<GameMoment>,
) -> Result<Option<Holdout>, LearnError> {
    let rating = model.rating();
    let players = [
        fitted,
        model,
        bench.plain_maia(rating)?.player,
        bench.plain(RAW_MAIA, rating)?.player,
    ];
    let job = |sample: GameMoment| {
        let mut players = players.clone();
        async move {
            let request = Request {
                clocks: sample.clocks(),
                memo: Some(Arc::default()),
                ..Request::default()
            };
            let (history, mut forecasts) = (sample.history(), Vec::new());
            for player in &mut players {
                forecasts.push(forecast(&player.choose(&history, &request).await?, &sample));
            }
            Ok::<_, LearnError>((sample.game.history.fingerprint(), forecasts))
        }
    };
    let mut rows = Vec::new();
    in_order(samples.into_iter().map(job), bench.threads, |row| {
        rows.push(row?);
        (bench.progress)(&[]);
        Ok::<_, LearnError>(())
    })
    .await?;

    let count = rows.len() as f64;
    let mean = |column: usize| Forecast {
        top_move: rows
            .iter()
            .map(|(_, row)| row[column].top_move)
            .sum::<f64>()
            / count,
        bits: rows.iter().map(|(_, row)| row[column].bits).sum::<f64>() / count,
    };
    let rival = (1..4)
        .min_by(|&a, &b| mean(a).bits.total_cmp(&mean(b).bits))
        .unwrap_or(1);
    let gain = mean(rival).bits - mean(0).bits;
    // The moves of one game are not independent, so each game's total counts as one observation.
    let games = rows.chunk_by(|a, b| a.0 == b.0);
    let excesses: Vec<f64> = games
        .map(|game| {
            game.iter()
                .map(|(_, row)| row[rival].bits - row[0].bits - gain)
                .sum()
        })
        .collect();
    let games = excesses.len();
    let margin = measure::Sample(excesses)
        .margin()
        .map(|margin| margin * games as f64 / count);
    let is_better = margin.is_some_and(|margin| gain > margin);
    Ok((games > 0).then(|| Holdout {
        games,
        moves: rows.len(),
        fitted: mean(0),
        model: mean(1),
        plain: mean(2),
        raw: mean(3),
        is_discarded: false,
        gain,
        margin,
        is_better,
    }))
}
