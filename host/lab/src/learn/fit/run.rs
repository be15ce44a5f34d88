//! The steps of a fit: observe, estimate, write, test.

use std::sync::Arc;

use foible_core::Player;
use serde_json::Value;

use super::file::Blueprint;
use super::portfolio::{FitSample, Portfolio};
use super::{Fit, RatingBasis, ThinkingSpeed, Trait, file, holdout, is_undecided, rounded};
use crate::arena::{CONFIDENCE_95, Entrant, Tournament, in_order};
use crate::learn::LearnError;
use crate::learn::choice::Choice;
use crate::learn::estimate::{Model, Parameter};
use crate::measure::{Bench, rating_by_errors};

const STRENGTH_SPREAD: f64 = 2.5;
const FOCUS_SPREAD: f64 = 0.3;
/// Enough for a step to run, and too little to move a probability.
const PROBE_STRENGTH: f64 = 1e-9;
const FEWEST_TIMED_MOVES: usize = 30;

async fn prepared(bench: &Bench<'_>, file: &Value) -> Result<Player, LearnError> {
    let bot = bench
        .host
        .parse_bot("the fitted bot", file.to_string().as_bytes())?;
    let player = bench.host.player(bot, bench.seed);
    Tournament::new(
        &bench.host,
        vec![Entrant::new("The fitted bot", player.clone())],
        Vec::new(),
        0,
        bench.seed,
    )
    .prepare()
    .await?;
    Ok(player)
}

/// Runs every trait over the player's positions. Also gives their pace, if the games have clocks.
async fn observe(
    bench: &Bench<'_>,
    probe: &Blueprint,
    samples: Vec<FitSample>,
) -> Result<(Vec<Choice>, Option<ThinkingSpeed>), LearnError> {
    let player = prepared(bench, &probe.file()).await?;
    let steps = &player.bot().steps;
    let traits: Arc<[usize]> = (0..steps.len())
        .filter(|&index| steps[index].plugin.descriptor().kind.is_style())
        .collect();
    let job = |sample: FitSample| {
        let (mut player, traits) = (player.clone(), Arc::clone(&traits));
        async move {
            let decision = player.choose(&sample.history(), &sample.request()).await?;
            let choice = Choice::observe(&decision, &traits, sample.played())
                .filter(|_| is_undecided(&decision));
            let times = sample
                .seconds()
                .zip(decision.signals.get(file::EXPECTED_THINK_TIME).copied());
            Ok::<_, LearnError>((choice, times, decision.faults().collect::<Vec<_>>()))
        }
    };
    let (mut choices, mut times) = (Vec::new(), Vec::new());
    in_order(samples.into_iter().map(job), bench.threads, |observed| {
        let (choice, pair, faults) = observed?;
        choices.extend(choice);
        times.extend(pair);
        (bench.progress)(&faults.iter().collect::<Vec<_>>());
        Ok::<_, LearnError>(())
    })
    .await?;
    let (taken, expected) = times
        .iter()
        .fold((0.0, 0.0), |sums, pair| (sums.0 + pair.0, sums.1 + pair.1));
    let pace = ThinkingSpeed {
        factor: rounded(taken / expected),
        moves: times.len(),
    };
    Ok((
        choices,
        (times.len() >= FEWEST_TIMED_MOVES && taken > 0.0).then_some(pace),
    ))
}

/// The traits that the choices show, and the temperature.
fn estimate(candidates: &[Trait], choices: &[Choice]) -> (Vec<Trait>, f64) {
    let mut parameters =
        vec![Parameter::around(0.0, STRENGTH_SPREAD, -5.0..=5.0); candidates.len()];
    parameters.push(Parameter::around(1.0, FOCUS_SPREAD, 0.4..=2.5));
    let mut model = Model {
        parameters,
        holds_strength: true,
    };
    model.select(choices);
    let found = candidates
        .iter()
        .zip(&model.parameters)
        .map(|(candidate, strength)| Trait {
            plugin: candidate.plugin.clone(),
            strength: rounded(strength.value),
            margin: rounded(CONFIDENCE_95 * strength.error),
        });
    let mut traits: Vec<Trait> = found.filter(|found| found.strength != 0.0).collect();
    traits.sort_by(|a, b| b.strength.abs().total_cmp(&a.strength.abs()));
    (
        traits,
        rounded(1.0 / model.parameters[candidates.len()].value),
    )
}

/// Progress is heard [`Portfolio::steps`] times.
/// Fails when Stockfish or Maia's networks are missing.
pub async fn fit(bench: &Bench<'_>, portfolio: &Portfolio) -> Result<Fit, LearnError> {
    let (rating, rating_basis) = match portfolio.known_rating() {
        Some(known) => known,
        None if portfolio.rating_positions().is_empty() => (1500.0, RatingBasis::Assumed),
        None => (
            rating_by_errors(bench, portfolio.rating_positions()).await?,
            RatingBasis::Errors,
        ),
    };
    let mut blueprint = Blueprint::new(&bench.host, &portfolio.name, rating)?;
    let styles = bench
        .host
        .installed_plugins()
        .into_iter()
        .filter(|(_, plugin)| plugin.descriptor().kind.is_style());
    let probes = styles.map(|(plugin, _)| Trait {
        plugin,
        strength: PROBE_STRENGTH,
        margin: 0.0,
    });
    blueprint.traits = probes.collect();
    if blueprint.traits.len() > file::MOST_TRAITS {
        (bench.progress)(&[&format!(
            "only the first {} installed traits are tried",
            file::MOST_TRAITS
        )]);
        blueprint.traits.truncate(file::MOST_TRAITS);
    }

    let (choices, pace) = observe(bench, &blueprint, portfolio.samples(false)).await?;
    let (traits, temperature) = estimate(&blueprint.traits, &choices);
    (blueprint.traits, blueprint.temperature, blueprint.pace) = (traits, Some(temperature), pace);
    let held_out = holdout::judge(
        bench,
        prepared(bench, &blueprint.file()).await?,
        portfolio.samples(true),
    )
    .await?;

    let (games, bot) = (portfolio.games.len(), blueprint.finished(portfolio));
    prepared(bench, &bot).await?;
    Ok(Fit {
        games,
        moves: choices.len(),
        rating,
        rating_basis,
        traits: blueprint.traits,
        temperature,
        pace,
        held_out,
        bot,
    })
}
