//! How well the fitted bot predicts moves that the fit never saw.

use foible_core::{Decision, Player};
use serde::Serialize;

use super::is_undecided;
use super::portfolio::FitSample;
use crate::arena::in_order;
use crate::learn::LearnError;
use crate::learn::choice::with_surprise;
use crate::measure;
use crate::measure::Bench;

const RAW_MAIA: &str = "maia-raw";

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Forecast {
    /// The percentage of moves that were its likeliest.
    pub top_move: f64,
    /// The mean surprise at a move. Lower is better.
    pub bits: f64,
}

#[derive(Debug, Serialize)]
pub struct Holdout {
    pub games: usize,
    pub moves: usize,
    pub fitted: Forecast,
    /// Maia set to the same rating, and the nearest network as it is.
    pub plain: Forecast,
    pub raw: Forecast,
    /// The bits saved on a move, against whichever of those two is better.
    pub gain: f64,
    /// Half the width of its 95% interval, by whole games. One game gives none.
    pub margin: Option<f64>,
    pub is_better: bool,
}

fn forecast(decision: &Decision, sample: &FitSample) -> Forecast {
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
    fitted: Player,
    samples: Vec<FitSample>,
) -> Result<Option<Holdout>, LearnError> {
    let rating = fitted.rating();
    let players = [
        fitted,
        bench.plain_maia(rating)?.player,
        bench.plain(RAW_MAIA, rating)?.player,
    ];
    let job = |sample: FitSample| {
        let mut players = players.clone();
        async move {
            let (history, mut request, mut forecasts) =
                (sample.history(), sample.request(), Vec::new());
            for player in &mut players {
                let decision = player.choose(&history, &request).await?;
                if std::mem::take(&mut request.evaluate) && !is_undecided(&decision) {
                    return Ok(None);
                }
                forecasts.push(forecast(&decision, &sample));
            }
            Ok::<_, LearnError>(Some((sample.game.history.fingerprint(), forecasts)))
        }
    };
    let mut rows = Vec::new();
    let take =
        |row: Result<_, LearnError>| row.map(|row| (rows.extend(row), (bench.progress)(&[])).0);
    in_order(samples.into_iter().map(job), bench.threads, take).await?;

    let count = rows.len() as f64;
    let mean = |column: usize| Forecast {
        top_move: rows
            .iter()
            .map(|(_, row)| row[column].top_move)
            .sum::<f64>()
            / count,
        bits: rows.iter().map(|(_, row)| row[column].bits).sum::<f64>() / count,
    };
    let rival = if mean(1).bits <= mean(2).bits { 1 } else { 2 };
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
        plain: mean(1),
        raw: mean(2),
        gain,
        margin,
        is_better,
    }))
}
