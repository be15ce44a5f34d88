//! Compares the standard bot's think times with people's.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result};
use foible::Host;
use foible::bot::{Clocks, Request, Seed};
use foible_plugins_timing::human::CLOCK_FEATURES;
use foible_plugins_timing::human::network::forward;
use rand::prelude::*;

use crate::samples::Sample;
use crate::train::{Example, train};

/// The standard bot's signals, without what costs searches and changes no think time.
const BOT: &str = r#"{"format": 1, "extends": "standard", "offset": 0, "source": {"use": "maia", "calibrate": false},
    "floor": null, "openings": null, "pipeline": null}"#;
const QUANTILES: [f64; 6] = [0.1, 0.25, 0.5, 0.75, 0.9, 0.99];

/// All in seconds.
#[derive(Clone, Copy)]
struct Row {
    person: f64,
    expected: f64,
    clock_only: f64,
    drawn: f64,
}

fn clocks_only(sample: &Sample) -> Example {
    let mut example = sample.example(&[1.0]);
    example.features[CLOCK_FEATURES..].fill(0.0);
    example
}

fn correlation(rows: &[Row], model: fn(&Row) -> f64) -> f64 {
    let mean =
        |value: &dyn Fn(&Row) -> f64| rows.iter().map(value).sum::<f64>() / rows.len() as f64;
    let covariance =
        |a: fn(&Row) -> f64, b: fn(&Row) -> f64| mean(&|row| a(row) * b(row)) - mean(&a) * mean(&b);
    let person: fn(&Row) -> f64 = |row| row.person;
    covariance(person, model) / (covariance(person, person) * covariance(model, model)).sqrt()
}

fn quantiles(rows: &[Row], value: fn(&Row) -> f64) -> String {
    let mut values: Vec<f64> = rows.iter().map(value).collect();
    values.sort_by(f64::total_cmp);
    QUANTILES
        .map(|share| values[(share * values.len() as f64) as usize].to_string())
        .join(", ")
}

pub(crate) async fn report(
    host: Arc<Host>,
    (fitted, held_out): (Vec<Sample>, Vec<Sample>),
) -> Result<()> {
    let baseline = train(fitted.iter().map(clocks_only).collect());
    let bot = host.parse_bot("timing", BOT.as_bytes())?;
    let (mut by_control, mut random) = (
        BTreeMap::<&str, Vec<Row>>::new(),
        SmallRng::seed_from_u64(1),
    );
    for sample in &held_out {
        let player = host.player(Arc::clone(&bot), Seed(sample.game.number as u64));
        let clocks = Clocks {
            own: Some(sample.clocks.own),
            opponent: Some(sample.clocks.opponent),
            start: Some(sample.clocks.start),
            increment: Some(sample.clocks.increment),
            opponent_think_time: sample.clocks.opponent_think_time,
        };
        let request = Request {
            clocks,
            ..Request::default()
        };
        let decision = player
            .with_rating(Some(sample.rating))
            .choose(&sample.history(), &request)
            .await?;
        let signal = |name: &str| {
            decision
                .signals
                .get(name)
                .copied()
                .context("the bot set no think time")
        };
        let row = Row {
            person: sample.seconds,
            expected: signal("expected-think-time")?,
            clock_only: f64::from(
                forward(&baseline, &clocks_only(sample).features).outputs[0].exp(),
            ) * sample.clocks.unit(),
            // As a clock of whole seconds would show it.
            drawn: (signal("think-time")? + random.random::<f64>()).floor(),
        };
        for control in ["All", sample.game.tag("TimeControl").unwrap_or_default()] {
            by_control.entry(control).or_default().push(row);
        }
    }

    let mut groups: Vec<_> = by_control.into_iter().collect();
    groups.sort_by_key(|(_, rows)| std::cmp::Reverse(rows.len()));
    println!(
        "| Time control | Moves | r | r, clocks only | People's quantiles {QUANTILES:?} | The bot's |\n|---|---|---|---|---|---|"
    );
    for (control, rows) in groups.iter().take(5) {
        let (model, clocks) = (
            correlation(rows, |row| row.expected),
            correlation(rows, |row| row.clock_only),
        );
        let (people, bot) = (
            quantiles(rows, |row| row.person),
            quantiles(rows, |row| row.drawn),
        );
        println!(
            "| {control} | {} | {model:.3} | {clocks:.3} | {people} | {bot} |",
            rows.len()
        );
    }
    Ok(())
}
