//! What each rung loses on the bank, and from that what floors and imitation are worth in Elo.

use anyhow::Result;
use foible::bot::calibration::{FLOORS, Gains, between};
use foible::bot::file::readable;
use foible::lab::measure::{Bench, Judged, expected_harm, sit};
use foible::{Decision, Player};
use serde_json::json;

use crate::in_source;

/// Above this, an engine's own few lines all pass any floor.
const HIGHEST_ENGINE_RUNG: f64 = 2800.0;
const IMITATED: [f64; 4] = [700.0, 1300.0, 1900.0, 2600.0];

/// What one rung loses: as it is, and with each of [`FLOORS`].
struct Rung {
    rating: f64,
    harm: f64,
    floored: [f64; FLOORS.len()],
}

fn mean_harm(sitting: &[(&Judged, Decision)], floor: f64) -> f64 {
    let harm = |(judged, decision): &(&Judged, Decision)| {
        let candidates = decision.candidates.iter();
        let passing = candidates.map(|one| one.probability * f64::from(one.loss <= Some(floor)));
        let total: f64 = passing.clone().sum();
        match total > 0.0 {
            true => expected_harm(judged, passing) / total,
            false => expected_harm(
                judged,
                decision.candidates.iter().map(|one| one.probability),
            ),
        }
    };
    sitting.iter().map(harm).sum::<f64>() / sitting.len() as f64
}

async fn measure(bench: &Bench<'_>, player: &Player, rating: f64) -> Result<Rung> {
    // An offset reaches the rungs that lie beyond the labels.
    let player = player.clone().with_offset(rating - player.rating());
    let sitting = sit(bench, &player, true).await?;
    let harm = mean_harm(&sitting, f64::MAX);
    println!("{} at {rating} loses {harm:.3}", player.bot().name());
    Ok(Rung {
        rating,
        harm,
        floored: FLOORS.map(|floor| mean_harm(&sitting, floor)),
    })
}

async fn ladder(bench: &Bench<'_>, id: &str, ratings: Vec<f64>) -> Result<Vec<Rung>> {
    let (player, mut rungs) = (bench.plain(id, 1500.0)?.player, Vec::new());
    for rating in ratings {
        rungs.push(measure(bench, &player, rating).await?);
    }
    Ok(rungs)
}

/// The rating at which this ladder loses so much.
fn rating_for(ladder: &[Rung], harm: f64) -> f64 {
    let curve = ladder
        .iter()
        .rev()
        .map(|rung| [rung.harm.ln(), rung.rating]);
    between(&curve.collect::<Vec<_>>(), harm.ln())
}

/// A tighter floor gains no less than a looser one, and a higher rung plays no weaker than a lower.
fn floor_gains(ladder: &[Rung], floor: usize) -> Vec<[f64; 2]> {
    let mut reached = f64::MIN;
    let point = |rung: &Rung| {
        let looser = rung.floored[floor..].iter().copied();
        reached = reached.max(rating_for(ladder, looser.fold(rung.harm, f64::min)));
        [rung.rating, (reached - rung.rating).round().max(0.0)]
    };
    ladder.iter().map(point).collect()
}

pub(crate) async fn write(bench: &Bench<'_>) -> Result<()> {
    let mut table = bench.host.backend.calibration.clone();
    let maia = table.maia.iter().map(|rung| rung.rating);
    let maia = ladder(bench, "maia", maia.collect()).await?;
    let stockfish = table.stockfish.iter().map(|rung| rung.rating);
    let stockfish = stockfish.filter(|&rating| rating <= HIGHEST_ENGINE_RUNG);
    let stockfish = ladder(bench, "stockfish", stockfish.collect()).await?;

    let file = json!({"format": 1, "extends": "maia", "name": "Imitation", "source": {"use": "maia", "imitate": true}});
    let bot = bench.host.parse_bot("", file.to_string().as_bytes())?;
    let (player, mut imitation) = (bench.host.player(bot, bench.seed), Vec::new());
    for rating in IMITATED {
        let harm = measure(bench, &player, rating).await?.harm;
        imitation.push([rating, (rating_for(&maia, harm) - rating).round()]);
    }

    let path = in_source("core/src/calibration/gains.json");
    let mut gains: serde_json::Value = serde_json::from_slice(&std::fs::read(&path)?)?;
    let floors = (0..FLOORS.len()).map(|floor| Gains {
        maia: floor_gains(&maia, floor),
        stockfish: floor_gains(&stockfish, floor),
    });
    gains["floors"] = json!(floors.collect::<Vec<_>>());
    gains["imitation"] = json!(imitation);
    std::fs::write(path, readable(&gains) + "\n")?;

    for (rung, measured) in table.maia.iter_mut().zip(&maia) {
        rung.harm = (1000.0 * measured.harm).round() / 1000.0;
    }
    let path = in_source("core/src/calibration/rungs.json");
    Ok(std::fs::write(path, readable(&json!(table)) + "\n")?)
}
