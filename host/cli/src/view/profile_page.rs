//! Styles as one HTML page that loads nothing and runs nothing.

use foible::lab::measure::{Profile, Profiles, Sample};

use super::profile::{mean, measured, strength};

const STYLE: &str = include_str!("profile_page.css");
/// The effect that fills half of a bar's track.
const LARGEST_EFFECT: f64 = 3.0;
const HIGHLIGHTS: usize = 10;
const MOST_DOTS: usize = 120;

fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// The statistics in which a bot differs most from the baseline, as bars either side of zero.
fn highlights(profiles: &Profiles, subject: &Profile, color: usize) -> String {
    let effect = |index: usize| {
        let (own, usual) = (&subject.samples[index], &profiles.baseline.samples[index]);
        Some((
            own.effect(usual).filter(|_| own.differs_from(usual))?,
            index,
        ))
    };
    let mut effects: Vec<(f64, usize)> = measured(profiles).filter_map(effect).collect();
    effects.sort_by(|a, b| b.0.abs().total_cmp(&a.0.abs()));
    let bar = |&(effect, index): &(f64, usize)| {
        let (statistic, width) = (
            &profiles.statistics[index],
            50.0 * (effect.abs() / LARGEST_EFFECT).min(1.0),
        );
        let left = if effect < 0.0 { 50.0 - width } else { 50.0 };
        let (key, meaning) = (escape(&statistic.key), escape(&statistic.meaning));
        format!(
            "<div class=bar title=\"{meaning}\"><span>{key}</span><svg height=16 class=c{color} role=img aria-label=\"{effect:+.1}\">\
             <line x1=\"50%\" x2=\"50%\" y2=\"16\"/><rect x=\"{left:.1}%\" width=\"{width:.1}%\" y=\"2\" height=\"12\" rx=\"2\"/></svg>\
             <b>{effect:+.1}</b></div>"
        )
    };
    let bars: String = effects.iter().take(HIGHLIGHTS).map(bar).collect();
    let bars = if bars.is_empty() {
        "<p>No difference is beyond chance.</p>"
    } else {
        &bars
    };
    format!(
        "<section><h2>{}</h2><p>{}</p>{bars}</section>",
        escape(&subject.name),
        strength(subject)
    )
}

/// A dot for each game, and the mean with its 95% interval.
fn strip(name: &str, sample: &Sample, color: usize, place: &dyn Fn(f64) -> f64) -> String {
    let dot = |(game, &value): (usize, &f64)| {
        format!(
            "<circle cx=\"{:.1}%\" cy=\"{}\" r=\"2\"/>",
            place(value),
            3 + game * 7 % 13
        )
    };
    let dots: String = sample
        .0
        .iter()
        .take(MOST_DOTS)
        .enumerate()
        .map(dot)
        .collect();
    let summary = sample.mean().map(|mean| {
        let [low, middle, high] = [-1.0, 0.0, 1.0].map(|side| place(mean + side * sample.margin().unwrap_or(0.0)));
        format!("<line class=mean x1=\"{low:.1}%\" x2=\"{high:.1}%\" y1=\"9\" y2=\"9\"/><line class=mean x1=\"{middle:.1}%\" x2=\"{middle:.1}%\" y2=\"18\"/>")
    });
    let (name, summary) = (escape(name), summary.unwrap_or_default());
    format!(
        "<div class=strip><svg height=18 class=c{color} role=img><title>{name}</title>{dots}{summary}</svg><b>{}</b></div>",
        mean(sample)
    )
}

fn card(profiles: &Profiles, index: usize) -> String {
    let everyone = || std::iter::once(&profiles.baseline).chain(&profiles.subjects);
    let values = || everyone().flat_map(|profile| profile.samples[index].0.iter().copied());
    let (low, high) = (
        values().fold(f64::MAX, f64::min),
        values().fold(f64::MIN, f64::max),
    );
    let place = |value: f64| 2.0 + 96.0 * ((value - low) / (high - low).max(1e-9)).clamp(0.0, 1.0);
    let strips: String = everyone()
        .enumerate()
        .map(|(at, profile)| strip(&profile.name, &profile.samples[index], color(at), &place))
        .collect();
    let statistic = &profiles.statistics[index];
    format!(
        "<figure><figcaption><b>{}</b> {}</figcaption>{strips}</figure>",
        escape(&statistic.key),
        escape(&statistic.meaning)
    )
}

/// The baseline is 0, and the bots take turns with five more.
fn color(place: usize) -> usize {
    place.checked_sub(1).map_or(0, |subject| 1 + subject % 5)
}

pub(crate) fn page(profiles: &Profiles, method: &str) -> String {
    let title = escape(
        &profiles
            .subjects
            .iter()
            .map(|subject| subject.name.as_str())
            .collect::<Vec<_>>()
            .join(", "),
    );
    let tops: String = profiles
        .subjects
        .iter()
        .enumerate()
        .map(|(at, subject)| highlights(profiles, subject, color(at + 1)))
        .collect();
    let everyone = std::iter::once(&profiles.baseline)
        .chain(&profiles.subjects)
        .enumerate();
    let legend: String = everyone
        .map(|(at, profile)| {
            format!(
                "<span class=c{}>● {}</span> ",
                color(at),
                escape(&profile.name)
            )
        })
        .collect();
    let indices: Vec<usize> = measured(profiles).collect();
    let group = |members: &[usize]| {
        let cards: String = members.iter().map(|&index| card(profiles, index)).collect();
        format!(
            "<h2>{}</h2><div class=grid>{cards}</div>",
            profiles.statistics[members[0]].group
        )
    };
    let groups: String = indices
        .chunk_by(|&a, &b| profiles.statistics[a].group == profiles.statistics[b].group)
        .map(group)
        .collect();
    format!(
        "<!doctype html>\n<html lang=en><meta charset=utf-8><meta name=viewport content=\"width=device-width, initial-scale=1\">\n\
         <title>Style of {title}</title>\n<style>\n{STYLE}</style>\n<main><h1>Style of {title}</h1>\n\
         <p>{}. The bars are the largest differences from the baseline, in standard deviations between games.</p>\n\
         <div class=tops>{tops}</div>\n<p>Below, each dot is a game, and each cross a mean with its 95% interval.</p>\n\
         <p class=legend>{legend}</p>\n{groups}</main></html>\n",
        escape(method)
    )
}
