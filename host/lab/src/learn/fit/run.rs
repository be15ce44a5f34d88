//! The steps of a fit: observe, estimate, write, test.

use std::collections::HashSet;
use std::sync::Arc;

use foible_core::{Player, Request};
use serde_json::Value;

use super::file::Blueprint;
use super::habits::{Habits, Opportunity};
use super::portfolio::Portfolio;
use super::{Fit, RatingBasis, ThinkingSpeed, Trait, file, holdout, is_undecided, rounded, words};
use crate::arena::{CONFIDENCE_95, Entrant, in_order};
use crate::learn::LearnError;
use crate::learn::choice::Choice;
use crate::learn::estimate::{Model, Parameter};
use crate::measure::{Bench, GameMoment, rating_by_errors};

const STRENGTH_SPREAD: f64 = 2.5;
const FOCUS_SPREAD: f64 = 0.3;
/// Enough for a step to run, and too little to move a probability.
const PROBE_STRENGTH: f64 = 1e-9;
const FEWEST_TIMED_MOVES: usize = 30;
/// Each takes several searches a move, which would make a fit far slower.
const TOO_COSTLY: [&str; 3] = ["chaos", "complicate", "trapper"];

async fn prepared(bench: &Bench<'_>, file: &Value) -> Result<Player, LearnError> {
    let text = file.to_string();
    let bot = bench.host.parse_bot("the fitted bot", text.as_bytes())?;
    let player = bench.host.player(bot, bench.seed);
    let alone = vec![Entrant::new("The fitted bot", player.clone())];
    bench.prepare(alone).await?;
    Ok(player)
}

/// What one of the player's moves shows.
struct Observed {
    occasion: Opportunity,
    /// None if the game was decided, or the position had come up before.
    choice: Option<Choice>,
    /// The seconds taken, and those that others would take.
    times: Option<(f64, f64)>,
}

/// Runs every trait over the player's positions.
async fn observe(
    bench: &Bench<'_>,
    probe: &Blueprint,
    moments: Vec<GameMoment>,
) -> Result<Vec<Observed>, LearnError> {
    let player = prepared(bench, &probe.file()).await?;
    let steps = &player.bot().steps;
    let traits: Arc<[usize]> = (0..steps.len())
        .filter(|&index| steps[index].plugin.descriptor().kind.is_style())
        .collect();
    let mut seen = HashSet::new();
    let job = |moment: GameMoment| {
        let (mut player, traits) = (player.clone(), Arc::clone(&traits));
        // The same move from memory shows a habit, but is no new evidence of taste.
        let is_new = seen.insert(moment.position().clone());
        async move {
            let request = Request {
                clocks: moment.clocks(),
                evaluate: true,
                ..Request::default()
            };
            let decision = player.choose(&moment.history(), &request).await?;
            let choice = Choice::observe(&decision, &traits, moment.played());
            let expected = decision.signals.get(file::EXPECTED_THINK_TIME).copied();
            let observed = Observed {
                occasion: Opportunity::of(&decision, moment.played()),
                choice: choice.filter(|_| is_new && is_undecided(&decision)),
                times: moment.seconds().zip(expected),
            };
            Ok::<_, LearnError>((observed, decision.faults().collect::<Vec<_>>()))
        }
    };
    let mut all = Vec::new();
    in_order(moments.into_iter().map(job), bench.threads, |done| {
        let (observed, faults) = done?;
        all.push(observed);
        (bench.progress)(&faults.iter().collect::<Vec<_>>());
        Ok::<_, LearnError>(())
    })
    .await?;
    Ok(all)
}

/// None if too few moves have clocks.
fn pace(observed: &[Observed]) -> Option<ThinkingSpeed> {
    let (taken, expected): (Vec<f64>, Vec<f64>) =
        observed.iter().filter_map(|one| one.times).unzip();
    let pace = ThinkingSpeed {
        factor: rounded(taken.iter().sum::<f64>() / expected.iter().sum::<f64>()),
        moves: taken.len(),
    };
    (pace.moves >= FEWEST_TIMED_MOVES && pace.factor > 0.0).then_some(pace)
}

/// The traits that the choices show, and the temperature.
fn estimate(candidates: &[Trait], choices: &[Choice]) -> (Vec<Trait>, f64) {
    let mut parameters =
        vec![Parameter::around(0.0, STRENGTH_SPREAD, -5.0..=5.0); candidates.len()];
    parameters.push(Parameter::around(1.0, FOCUS_SPREAD, 0.4..=2.5));
    let mut model = Model {
        parameters,
        has_focus: true,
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

async fn rating(
    bench: &Bench<'_>,
    portfolio: &Portfolio,
) -> Result<(f64, RatingBasis), LearnError> {
    Ok(
        match (portfolio.known_rating(), portfolio.rating_moments()) {
            (Some(known), _) => known,
            (None, moments) if moments.is_empty() => (1500.0, RatingBasis::Assumed),
            (None, moments) => (rating_by_errors(bench, moments).await?, RatingBasis::Errors),
        },
    )
}

/// The plain model with every trait, too faint to change a move.
fn probe(bench: &Bench<'_>, plain: &Blueprint) -> Blueprint {
    let plugins = bench.host.installed_plugins().into_iter();
    let styles = plugins.filter(|(name, plugin)| {
        plugin.descriptor().kind.is_style() && !TOO_COSTLY.contains(&name.as_str())
    });
    let faint = |(plugin, _)| Trait {
        plugin,
        strength: PROBE_STRENGTH,
        margin: 0.0,
    };
    let mut probe = plain.clone();
    probe.traits = styles.map(faint).collect();
    if probe.traits.len() > file::MOST_TRAITS {
        let remark = format!(
            "only the first {} installed traits are tried",
            file::MOST_TRAITS
        );
        (bench.progress)(&[&remark]);
        probe.traits.truncate(file::MOST_TRAITS);
    }
    probe
}

/// Progress is heard [`Portfolio::steps`] times.
/// Fails when Stockfish or Maia's networks are missing.
pub async fn fit(bench: &Bench<'_>, portfolio: &Portfolio) -> Result<Fit, LearnError> {
    let (rating, rating_basis) = rating(bench, portfolio).await?;
    let mut plain = Blueprint::new(&bench.host, &portfolio.name, rating)?;
    let probe = probe(bench, &plain);
    let observed = observe(bench, &probe, portfolio.moments(false)).await?;
    plain.pace = pace(&observed);

    let mut found = plain.clone();
    found.habits = Habits::fit(observed.iter().map(|one| &one.occasion));
    let after_habits = |one: Observed| {
        let mut choice = one.choice?;
        choice.reweigh(found.habits.factors(&one.occasion));
        Some(choice)
    };
    let choices: Vec<Choice> = observed.into_iter().filter_map(after_habits).collect();
    (found.traits, found.temperature) = estimate(&probe.traits, &choices);

    let fitted = prepared(bench, &found.finished(portfolio)).await?;
    let model = prepared(bench, &plain.bare_model()).await?;
    let mut held_out = holdout::judge(bench, [fitted, model], portfolio.moments(true)).await?;
    if let Some(test) = held_out
        .as_mut()
        .filter(|test| test.fitted.bits > test.model.bits)
    {
        test.is_discarded = true;
        found = plain;
    }
    Ok(Fit {
        games: portfolio.games.len(),
        moves: choices.len(),
        rating,
        rating_basis,
        label: found.label(),
        character: words::sentences(&found, &bench.host.installed_plugins()),
        bot: found.finished(portfolio),
        habits: found.habits,
        traits: found.traits,
        temperature: found.temperature,
        pace: found.pace,
        held_out,
    })
}
