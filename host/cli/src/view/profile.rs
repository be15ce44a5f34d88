//! Styles as a table.

use std::path::Path;

use foible::Seed;
use foible::lab::arena::Estimate;
use foible::lab::measure::{Profile, Profiles, Sample, Statistic};
use foible::text::excerpt;
use indexmap::IndexMap;
use serde::Serialize;

use super::table::TextTable;
use crate::output::{BOLD, DIM};

/// The places of the statistics that any game gave a value.
pub(super) fn measured(profiles: &Profiles) -> impl Iterator<Item = usize> {
    (0..profiles.statistics.len()).filter(|&index| {
        profiles
            .subjects
            .iter()
            .any(|subject| !subject.samples[index].0.is_empty())
    })
}

pub(super) fn mean(sample: &Sample) -> String {
    sample.mean().map_or("-".to_owned(), |mean| {
        format!("{mean:.*}", if mean.abs() < 10.0 { 2 } else { 1 })
    })
}

pub(super) fn strength(subject: &Profile) -> String {
    let [losses, draws, wins] = subject.results;
    format!(
        "{wins} won, {draws} drawn, {losses} lost: {:+} Elo",
        subject.lead
    )
}

#[derive(Serialize)]
pub(crate) struct ProfilesJson<'a> {
    bots: Vec<ProfileJson<'a>>,
    baseline: ProfileJson<'a>,
    statistics: &'a [Statistic],
    seed: Seed,
    html: String,
}

#[derive(Serialize)]
struct ProfileJson<'a> {
    name: &'a str,
    wins: u32,
    draws: u32,
    losses: u32,
    elo: Estimate,
    values: IndexMap<&'a str, SampleJson>,
}

#[derive(Serialize)]
struct SampleJson {
    mean: Option<f64>,
    deviation: Option<f64>,
    games: usize,
    effect: Option<f64>,
}

pub(crate) fn json<'a>(profiles: &'a Profiles, seed: Seed, page: &Path) -> ProfilesJson<'a> {
    let statistic = |(index, sample): (usize, &Sample)| {
        let effect = sample.effect(&profiles.baseline.samples[index]);
        let summary = SampleJson {
            mean: sample.mean(),
            deviation: sample.deviation(),
            games: sample.0.len(),
            effect,
        };
        (profiles.statistics[index].key.as_str(), summary)
    };
    let one = |profile: &'a Profile| {
        let [losses, draws, wins] = profile.results;
        let values = profile.samples.iter().enumerate().map(statistic).collect();
        ProfileJson {
            name: &profile.name,
            wins,
            draws,
            losses,
            elo: profile.lead,
            values,
        }
    };
    ProfilesJson {
        bots: profiles.subjects.iter().map(one).collect(),
        baseline: one(&profiles.baseline),
        statistics: &profiles.statistics,
        seed,
        html: page.display().to_string(),
    }
}

pub(crate) fn text(profiles: &Profiles, method: &str) -> String {
    let Profiles {
        statistics,
        baseline,
        subjects,
    } = profiles;
    let (mut table, mut group) = (
        TextTable::default().right_align(1..2 + 2 * subjects.len()),
        "",
    );
    table.styled_row(
        DIM,
        ["", &baseline.name].into_iter().chain(
            subjects
                .iter()
                .flat_map(|subject| [subject.name.as_str(), "d"]),
        ),
    );
    for index in measured(profiles) {
        let (statistic, usual) = (&statistics[index], &baseline.samples[index]);
        if std::mem::replace(&mut group, statistic.group) != statistic.group {
            table.styled_row(BOLD, [group]);
        }
        let cells = subjects
            .iter()
            .map(|subject| &subject.samples[index])
            .flat_map(|sample| {
                let mark = if sample.differs_from(usual) { "*" } else { " " };
                [
                    mean(sample),
                    sample
                        .effect(usual)
                        .map_or(String::new(), |effect| format!("{effect:+.1}{mark}")),
                ]
            });
        let meaning = excerpt(&statistic.meaning, 64);
        table.row(
            [format!("  {}", statistic.key), mean(usual)]
                .into_iter()
                .chain(cells)
                .chain([meaning]),
        );
    }
    let results: Vec<String> = subjects
        .iter()
        .map(|subject| format!("{}: {}", subject.name, strength(subject)))
        .collect();
    let key = "Each value is a mean over games. d is the difference in standard deviations; * marks one beyond chance (95%).";
    format!(
        "{table}\n\n{}\n{DIM}{method}\n{key}{DIM:#}",
        results.join("\n")
    )
}
