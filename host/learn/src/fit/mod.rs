//! A bot that plays like a given player.

mod file;
mod holdout;
mod portfolio;
mod repertoire;

use std::sync::Arc;

use foible_arena::{Entrant, Event, in_order};
use foible_bot::{Decision, Player};
use foible_measure::{Bench, rating_by_errors};
use serde::Serialize;
use serde_json::Value;

use self::file::Blueprint;
pub use self::holdout::{Forecast, Holdout};
pub use self::portfolio::Portfolio;
use self::portfolio::Sample;
use crate::LearnError;
use crate::choice::Choice;
use crate::estimate::{Model, Parameter};

const STRENGTH_SPREAD: f64 = 2.5;
const FOCUS_SPREAD: f64 = 0.3;
/// Enough for a step to run, and too little to move a probability.
const PROBE_STRENGTH: f64 = 1e-9;
/// Past this many centipawns, moves show how someone finishes or gives up, not what they like.
const DECIDED: f64 = 600.0;
const FEWEST_TIMED_MOVES: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum RatingBasis {
    Given,
    Tags,
    Errors,
    /// There was neither a tag nor a move to go by.
    Assumed,
}

#[derive(Clone, Debug, Serialize)]
pub struct Trait {
    #[serde(rename = "use")]
    pub plugin: String,
    pub strength: f64,
    /// Half the width of its 95% interval.
    pub margin: f64,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Pace {
    /// The player's think times over those of people in the same positions and on the same clocks.
    pub factor: f64,
    pub moves: usize,
}

#[derive(Serialize)]
pub struct Fit {
    pub games: usize,
    /// Those that the traits were fitted on.
    pub moves: usize,
    pub rating: f64,
    pub rating_basis: RatingBasis,
    /// The strongest first.
    pub traits: Vec<Trait>,
    pub temperature: f64,
    pub pace: Option<Pace>,
    pub held_out: Option<Holdout>,
    pub bot: Value,
}

fn is_undecided(decision: &Decision) -> bool {
    let best = decision.candidates.iter().filter_map(|candidate| Some(candidate.eval?.centipawns())).reduce(f64::max);
    best.is_some_and(|best| best.abs() <= DECIDED)
}

fn rounded(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}

async fn prepared(bench: &Bench<'_>, file: &Value) -> Result<Player, LearnError> {
    let bot = bench.host.parse_bot("the fitted bot", file.to_string().as_bytes())?;
    let player = Player::new(Arc::clone(&bench.host), bot, bench.seed);
    Event::new(vec![Entrant::new("The fitted bot", player.clone())], Vec::new(), 0, bench.seed).prepare().await?;
    Ok(player)
}

/// Runs every trait over the player's positions. Also gives their pace, if the games have clocks.
async fn observe(
    bench: &Bench<'_>,
    probe: &Blueprint,
    samples: Vec<Sample>,
) -> Result<(Vec<Choice>, Option<Pace>), LearnError> {
    let player = prepared(bench, &probe.file()).await?;
    let steps = &player.bot().steps;
    let traits: Arc<[usize]> =
        (0..steps.len()).filter(|&index| steps[index].plugin.descriptor().kind.is_style()).collect();
    let job = |sample: Sample| {
        let (mut player, traits) = (player.clone(), Arc::clone(&traits));
        async move {
            let decision = player.choose(&sample.history(), &sample.request()).await?;
            let choice = Choice::observe(&decision, &traits, sample.played()).filter(|_| is_undecided(&decision));
            let times = sample.seconds().zip(decision.signals.get(file::EXPECTED_THINK_TIME).copied());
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
    let (taken, expected) = times.iter().fold((0.0, 0.0), |sums, pair| (sums.0 + pair.0, sums.1 + pair.1));
    let pace = Pace { factor: rounded(taken / expected), moves: times.len() };
    Ok((choices, (times.len() >= FEWEST_TIMED_MOVES && taken > 0.0).then_some(pace)))
}

/// The traits that the choices show, and the temperature.
fn estimate(candidates: &[Trait], choices: &[Choice]) -> (Vec<Trait>, f64) {
    let mut parameters = vec![Parameter::around(0.0, STRENGTH_SPREAD, -5.0..=5.0); candidates.len()];
    parameters.push(Parameter::around(1.0, FOCUS_SPREAD, 0.4..=2.5));
    let mut model = Model { parameters, holds_strength: true };
    model.select(choices);
    let found = candidates.iter().zip(&model.parameters).map(|(candidate, strength)| Trait {
        plugin: candidate.plugin.clone(),
        strength: rounded(strength.value),
        margin: rounded(foible_arena::CONFIDENCE_95 * strength.error),
    });
    let mut traits: Vec<Trait> = found.filter(|found| found.strength != 0.0).collect();
    traits.sort_by(|a, b| b.strength.abs().total_cmp(&a.strength.abs()));
    (traits, rounded(1.0 / model.parameters[candidates.len()].value))
}

/// Progress is heard [`Portfolio::steps`] times.
///
/// # Errors
///
/// When Stockfish or Maia's networks are missing.
pub async fn fit(bench: &Bench<'_>, portfolio: &Portfolio) -> Result<Fit, LearnError> {
    let (rating, rating_basis) = match portfolio.known_rating() {
        Some(known) => known,
        None if portfolio.rating_positions().is_empty() => (1500.0, RatingBasis::Assumed),
        None => (rating_by_errors(bench, portfolio.rating_positions()).await?, RatingBasis::Errors),
    };
    let mut blueprint = Blueprint::new(&bench.host, &portfolio.name, rating)?;
    let styles = bench.host.installed_plugins().into_iter().filter(|(_, plugin)| plugin.descriptor().kind.is_style());
    let probes = styles.map(|(plugin, _)| Trait { plugin, strength: PROBE_STRENGTH, margin: 0.0 });
    blueprint.traits = probes.collect();
    if blueprint.traits.len() > file::MOST_TRAITS {
        (bench.progress)(&[&format!("only the first {} installed traits are tried", file::MOST_TRAITS)]);
        blueprint.traits.truncate(file::MOST_TRAITS);
    }

    let (choices, pace) = observe(bench, &blueprint, portfolio.samples(false)).await?;
    let (traits, temperature) = estimate(&blueprint.traits, &choices);
    (blueprint.traits, blueprint.temperature, blueprint.pace) = (traits, Some(temperature), pace);
    let held_out = holdout::judge(bench, prepared(bench, &blueprint.file()).await?, portfolio.samples(true)).await?;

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
