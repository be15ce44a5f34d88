//! Styles as a table.

use foible_measure::{Profile, Profiles, Sample};
use serde_json::{Map, Value, json};

use super::table::Table;
use crate::output::{BOLD, DIM};

/// The places of the statistics that any game gave a value.
pub(super) fn measured(profiles: &Profiles) -> impl Iterator<Item = usize> {
    (0..profiles.statistics.len())
        .filter(|&index| profiles.subjects.iter().any(|subject| !subject.samples[index].0.is_empty()))
}

pub(super) fn mean(sample: &Sample) -> String {
    sample.mean().map_or("-".to_owned(), |mean| format!("{mean:.*}", if mean.abs() < 10.0 { 2 } else { 1 }))
}

pub(super) fn strength(subject: &Profile) -> String {
    let [losses, draws, wins] = subject.results;
    format!("{wins} won, {draws} drawn, {losses} lost: {:+} Elo", subject.lead)
}

pub(crate) fn json(profiles: &Profiles) -> Value {
    let one = |profile: &Profile| {
        let statistic = |(index, sample): (usize, &Sample)| {
            let effect = sample.effect(&profiles.baseline.samples[index]);
            let summary = json!({ "mean": sample.mean(), "deviation": sample.deviation(), "games": sample.0.len(), "effect": effect });
            (profiles.statistics[index].key.clone(), summary)
        };
        let ([losses, draws, wins], values) =
            (profile.results, profile.samples.iter().enumerate().map(statistic).collect::<Map<_, _>>());
        json!({ "name": profile.name, "wins": wins, "draws": draws, "losses": losses, "elo": profile.lead, "values": values })
    };
    json!({ "bots": profiles.subjects.iter().map(one).collect::<Value>(), "baseline": one(&profiles.baseline), "statistics": profiles.statistics })
}

pub(crate) fn text(profiles: &Profiles, method: &str) -> String {
    let Profiles { statistics, baseline, subjects } = profiles;
    let (mut table, mut group) = (Table::default().right_align(1..2 + 2 * subjects.len()), "");
    table.styled_row(
        DIM,
        ["", &baseline.name].into_iter().chain(subjects.iter().flat_map(|subject| [subject.name.as_str(), "d"])),
    );
    for index in measured(profiles) {
        let (statistic, usual) = (&statistics[index], &baseline.samples[index]);
        if std::mem::replace(&mut group, statistic.group) != statistic.group {
            table.styled_row(BOLD, [group]);
        }
        let cells = subjects.iter().map(|subject| &subject.samples[index]).flat_map(|sample| {
            let mark = if sample.differs_from(usual) { "*" } else { " " };
            [mean(sample), sample.effect(usual).map_or(String::new(), |effect| format!("{effect:+.1}{mark}"))]
        });
        let meaning = foible_text::excerpt(&statistic.meaning, 64);
        table.row([format!("  {}", statistic.key), mean(usual)].into_iter().chain(cells).chain([meaning]));
    }
    let results: Vec<String> =
        subjects.iter().map(|subject| format!("{}: {}", subject.name, strength(subject))).collect();
    let key =
        "Each value is a mean over games. d is the difference in standard deviations; * marks one beyond chance (95%).";
    format!("{table}\n\n{}\n{DIM}{method}\n{key}{DIM:#}", results.join("\n"))
}
