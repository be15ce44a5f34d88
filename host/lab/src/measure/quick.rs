//! A rating from positions: how much a bot expects to lose in them, against what plain Maia does.

use foible_core::calibration::between;
use foible_core::{Decision, Player, Request};

use super::bank::{BANK, BankGame, Judged};
use crate::arena::{ArenaError, Entrant, Estimate, Tournament, in_order};
use crate::measure::{Bench, failed};

/// An offset that is out by less needs no second estimate.
const NEAR: f64 = 60.0;
/// The least Elo that a point of offset must bring.
const FOLLOWS: f64 = 0.4;

/// How much a move that gives up this many points of winning chance counts against a bot.
fn harm(drop: f64) -> f64 {
    drop
}

/// How often progress is heard in [`sit`].
pub fn sitting_steps() -> usize {
    BANK.len()
}

/// A bot's decision in each judged position.
pub async fn sit(
    bench: &Bench<'_>,
    player: &Player,
    evaluate: bool,
) -> Result<Vec<(&'static Judged, Decision)>, ArenaError> {
    let entrant = Entrant::new(player.bot().name(), player.clone());
    let alone = Tournament::new(&bench.host, vec![entrant], Vec::new(), 0, bench.seed);
    alone.prepare().await?;
    let job = |(number, game): (usize, &'static BankGame)| {
        let mut player = player
            .clone()
            .with_seed(bench.seed.derive(format!("game {number}")));
        async move {
            let request = Request {
                evaluate,
                ..Request::default()
            };
            let mut decisions = Vec::new();
            for judged in &game.judged {
                let history = game.history.prefix(judged.ply);
                decisions.push((judged, player.choose(&history, &request).await?));
            }
            Ok::<_, foible_core::PlayError>(decisions)
        }
    };
    let mut all = Vec::new();
    in_order(
        BANK.iter().enumerate().map(job),
        bench.threads,
        |decisions| {
            all.extend(decisions.map_err(failed)?);
            (bench.progress)(&[]);
            Ok::<_, ArenaError>(())
        },
    )
    .await?;
    if let Some(cause) = all
        .iter()
        .find_map(|(_, decision)| decision.faults().next())
    {
        let name = player.bot().name().to_owned();
        return Err(ArenaError::NotItself { name, cause });
    }
    if let Ok(path) = std::env::var("FOIBLE_DUMP") {
        let rows: Vec<_> = all
            .iter()
            .map(|(j, d)| {
                serde_json::json!([
                    d.candidates
                        .iter()
                        .map(|c| (c.probability * 1e5).round())
                        .collect::<Vec<_>>(),
                    d.candidates
                        .iter()
                        .map(|c| (c.prior * 1e5).round())
                        .collect::<Vec<_>>(),
                    d.source.rating,
                    j.ply,
                    d.exemption.is_some()
                ])
            })
            .collect();
        std::fs::write(path, serde_json::to_string(&rows).unwrap()).unwrap();
    }
    Ok(all)
}

/// What these chances of playing each move come to.
pub fn expected_harm(judged: &Judged, chances: impl IntoIterator<Item = f64>) -> f64 {
    let each = judged.drops().into_iter().zip(chances);
    each.map(|(drop, chance)| chance * harm(drop)).sum()
}

/// Why only games can rate a bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unjudgeable {
    #[error("its moves are too unlike a person's")]
    Unlike,
    #[error("its strength hardly follows its rating")]
    Stubborn,
}

/// Fails when the bot cannot play as its file says.
pub async fn rate_quickly(
    bench: &Bench<'_>,
    player: &Player,
) -> Result<Result<Estimate, Unjudgeable>, ArenaError> {
    let sitting = sit(bench, player, false).await?;
    let harm = |(judged, decision): &(&Judged, Decision)| {
        expected_harm(
            judged,
            decision.candidates.iter().map(|one| one.probability),
        )
    };
    let mean = sitting.iter().map(harm).sum::<f64>() / sitting.len() as f64;
    let rungs = bench.host.backend.calibration.maia.iter().rev();
    let curve: Vec<[f64; 2]> = rungs.map(|rung| [rung.harm.ln(), rung.rating]).collect();
    Ok(Ok(Estimate {
        value: between(&curve, mean.ln()),
        margin: mean,
    }))
}

/// The offset with which the bot would play at its `rating`. It takes two estimates, since strength
/// follows the offset less than one for one.
/// Fails when the bot cannot play as its file says.
pub async fn find_offset_quickly(
    bench: &Bench<'_>,
    player: &Player,
) -> Result<Result<Estimate, Unjudgeable>, ArenaError> {
    let (wanted, start) = (player.bot().nominal_rating(), player.bot().offset());
    let first = match rate_quickly(bench, player).await? {
        Ok(estimate) => estimate,
        Err(cause) => return Ok(Err(cause)),
    };
    let step = wanted - first.value;
    if step.abs() < NEAR {
        return Ok(Ok(Estimate {
            value: start + step,
            ..first
        }));
    }
    let second = rate_quickly(bench, &player.clone().with_offset(start + step)).await?;
    Ok(
        second.and_then(|second| match (second.value - first.value) / step {
            slope @ FOLLOWS.. => Ok(Estimate {
                value: start + step / slope,
                margin: second.margin / slope,
            }),
            _ => Err(Unjudgeable::Stubborn),
        }),
    )
}
