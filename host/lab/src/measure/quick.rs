//! A rating from positions: how much a bot expects to lose in them, against what plain Maia does.

use foible_core::calibration::between;
use foible_core::file::SourceKind;
use foible_core::{Decision, PlayError, Player, RATINGS, Request};

use super::bank::{BankGame, Judged, bank};
use crate::arena::{ArenaError, Entrant, Estimate, in_order};
use crate::measure::{Bench, failed};

/// Half the width of the 95% interval, from how far estimates were from games (docs/ratings.md).
const MARGIN: f64 = 90.0;
/// The largest share of the source's probability that a bot's steps may move elsewhere.
const MOST_MOVED: f64 = 0.45;
/// A decision is forced when the steps leave only moves with less than this of the source's probability.
const FORCED_BELOW: f64 = 0.05;
/// The largest share of forced decisions. They lead to positions that are unlike the judged ones.
const MOST_FORCED: f64 = 0.04;
/// The furthest that the source's rating may range over the positions.
const WIDEST_SWING: f64 = 300.0;
/// A bot whose loss is below the top rung's by less than this share is still at that rung.
const SLACK: f64 = 0.05;
/// An offset that is out by less needs no second estimate.
const NEAR: f64 = 60.0;
/// The least Elo that a point of offset must bring.
const FOLLOWS: f64 = 0.4;

/// A bot's decision in each judged position.
pub async fn sit(
    bench: &Bench<'_>,
    player: &Player,
    evaluate: bool,
) -> Result<Vec<(&'static Judged, Decision)>, ArenaError> {
    let entrant = Entrant::new(player.bot().name(), player.clone());
    bench.prepare(vec![entrant]).await?;
    let earlier_failures = bench.host.engine_failures(player);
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
                // Without an engine nothing here waits, and a server has games to play.
                foible_platform::tasks::yield_now().await;
            }
            Ok::<_, PlayError>(decisions)
        }
    };
    let mut all = Vec::new();
    in_order(
        bank().await.map_err(failed)?.iter().enumerate().map(job),
        bench.threads,
        |decisions| {
            all.extend(decisions.map_err(failed)?);
            (bench.progress)(&[]);
            Ok::<_, ArenaError>(())
        },
    )
    .await?;
    let has_failed = bench.host.engine_failures(player) != earlier_failures;
    let failure =
        has_failed.then(|| "an engine keeps failing; `foible doctor` checks it".to_owned());
    if let Some(cause) = failure.or_else(|| all.iter().find_map(|(_, one)| one.faults().next())) {
        let name = player.bot().name().to_owned();
        return Err(ArenaError::NotItself { name, cause });
    }
    Ok(all)
}

/// The points of winning chance that these chances of playing each move give up.
pub fn expected_harm(judged: &Judged, chances: impl IntoIterator<Item = f64>) -> f64 {
    let each = judged.drops().into_iter().zip(chances);
    each.map(|(drop, chance)| chance * drop).sum()
}

/// Why only games can rate a bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unjudgeable {
    #[error("not all of its moves come from Maia")]
    NotMaia,
    #[error("its rating swings with the game")]
    Swinging,
    #[error("it is beyond the ends of the ladder")]
    OffTheLadder,
    #[error("its moves are too unlike a person's")]
    Unlike,
    #[error("its strength hardly follows its rating")]
    Stubborn,
}

fn is_forced(decision: &Decision) -> bool {
    let candidates = decision.candidates.iter();
    // What the floor bans is already paid for.
    let left = candidates.filter(|one| one.probability > 0.0 || one.past_floor);
    left.map(|one| one.prior).sum::<f64>() < FORCED_BELOW
}

/// The mean loss says how strong a bot is only if it errs in the way that plain Maia does.
fn is_judgeable(decisions: &[&Decision]) -> Result<(), Unjudgeable> {
    let is_maias = |one: &&Decision| matches!(one.source.kind, SourceKind::Maia | SourceKind::Book);
    let from_maia = decisions
        .iter()
        .filter(|one| one.source.kind == SourceKind::Maia);
    let ratings = from_maia.map(|one| one.source.rating);
    let swing = ratings.clone().fold(f64::MIN, f64::max) - ratings.fold(f64::MAX, f64::min);
    let candidates = decisions.iter().flat_map(|one| &one.candidates);
    let moved: f64 = candidates
        .map(|one| (one.probability - one.prior).max(0.0))
        .sum();
    let forced = decisions.iter().filter(|one| is_forced(one)).count() as f64;
    let count = decisions.len() as f64;
    if !decisions.iter().all(is_maias) {
        Err(Unjudgeable::NotMaia)
    } else if swing > WIDEST_SWING {
        Err(Unjudgeable::Swinging)
    } else if moved > MOST_MOVED * count || forced > MOST_FORCED * count {
        Err(Unjudgeable::Unlike)
    } else {
        Ok(())
    }
}

/// Fails when the bot cannot play as its file says.
pub async fn rate_quickly(
    bench: &Bench<'_>,
    player: &Player,
) -> Result<Result<Estimate, Unjudgeable>, ArenaError> {
    if !player.bot().can_use_maia() {
        return Ok(Err(Unjudgeable::NotMaia));
    }
    let sitting = sit(bench, player, false).await?;
    let decisions: Vec<&Decision> = sitting.iter().map(|(_, decision)| decision).collect();
    if let Err(cause) = is_judgeable(&decisions) {
        return Ok(Err(cause));
    }
    let harm = |(judged, decision): &(&Judged, Decision)| {
        expected_harm(
            judged,
            decision.candidates.iter().map(|one| one.probability),
        )
    };
    let harm = (sitting.iter().map(harm).sum::<f64>() / sitting.len() as f64).ln();
    let rungs = bench.host.backend.calibration.maia.iter().rev();
    let curve: Vec<[f64; 2]> = rungs.map(|rung| [rung.harm.ln(), rung.rating]).collect();
    let value = between(&curve, harm);
    let is_on_the_ladder = harm > curve[0][0] - SLACK && value >= *RATINGS.start();
    let estimate = Estimate {
        value,
        margin: MARGIN,
    };
    Ok(is_on_the_ladder
        .then_some(estimate)
        .ok_or(Unjudgeable::OffTheLadder))
}

/// The offset with which the bot would play at its `rating`. It takes two estimates, since strength
/// follows the offset less than one for one.
/// Fails when the bot cannot play as its file says.
pub async fn find_offset_quickly(
    bench: &Bench<'_>,
    player: &Player,
) -> Result<Result<Estimate, Unjudgeable>, ArenaError> {
    let (wanted, start) = (player.nominal_rating(), player.offset());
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
