//! What plugins declare, for the terminal and for the manual.

use foible::bot::contract::needs_of;
use foible::bot::contract::wit::{Descriptor, Domain, Param};
use foible::bot::signals::{FACTS, HOST_SIGNALS};
use foible::bot::voice::EVENTS;
use foible::text::or_list;

use super::table::TextTable;
use crate::output::{BOLD, DIM};

/// A parameter's default, and the values that it takes.
fn domain(param: &Param) -> (String, String) {
    match &param.domain {
        Domain::Number(range) => {
            let presets: String = range
                .presets
                .iter()
                .map(|(name, value)| format!(", \"{name}\" ({value})"))
                .collect();
            (
                range.default.to_string(),
                format!("{} to {}{presets}", range.min, range.max),
            )
        }
        Domain::Integer(range) => (
            range.default.to_string(),
            format!("{} to {}, whole", range.min, range.max),
        ),
        Domain::Flag(default) => (default.to_string(), "true or false".to_owned()),
        Domain::Choice(choice) => (
            format!("\"{}\"", choice.default),
            or_list(choice.options.iter().map(String::as_str)),
        ),
        Domain::Text(default) => (format!("\"{default}\""), "text".to_owned()),
    }
}

pub(crate) fn describe(plugin: &Descriptor) -> String {
    let mut table = TextTable::default();
    if plugin.takes_strength() {
        let (low, high) = plugin
            .poles
            .clone()
            .unwrap_or(("less".into(), "more".into()));
        table.row(["  strength", "", &format!("-5 ({low}) to 5 ({high})")]);
    }
    for param in &plugin.params {
        let (default, values) = domain(param);
        table.row(["  with", &param.name, &param.summary]);
        table.styled_row(DIM, ["", "", &format!("{values}; default {default}")]);
    }
    plugin
        .writes
        .iter()
        .for_each(|signal| table.row(["  writes", &signal.name, &signal.summary]));
    plugin
        .published_facts()
        .for_each(|(name, summary)| table.row(["  publishes", name, summary]));
    let events = EVENTS.iter().filter(|_| plugin.is_voice());
    events.for_each(|(name, meaning)| table.row(["  hears", name, meaning]));
    plugin
        .reads
        .iter()
        .chain(&plugin.facts)
        .for_each(|name| table.row(["  reads", name]));
    needs_of(plugin)
        .into_iter()
        .for_each(|need| table.row(["  needs", need]));
    format!(
        "{BOLD}{}{BOLD:#} ({}): {}\n\n{table}",
        plugin.name,
        plugin.kind_name(),
        plugin.summary
    )
}

pub(super) fn markdown_table<const N: usize>(
    heading: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let escaped = |cell: String| cell.replace('|', "\\|").replace('<', "&lt;");
    let rows: String = rows
        .into_iter()
        .map(|cells| format!("\n| {} |", cells.map(escaped).join(" | ")))
        .collect();
    if rows.is_empty() {
        rows
    } else {
        format!("| {} |\n{}|{rows}", heading.join(" | "), "|---".repeat(N))
    }
}

/// Whether one row of a table says all that there is to say.
fn is_simple(plugin: &Descriptor) -> bool {
    plugin.kind.is_style()
        && plugin.params.is_empty()
        && plugin.reads.is_empty()
        && plugin.facts.is_empty()
        && needs_of(plugin).is_empty()
}

fn section(plugin: &Descriptor) -> Vec<String> {
    let listed = |label: &str, names: Vec<&str>| {
        (!names.is_empty()).then(|| format!("{label} `{}`.", names.join("`, `")))
    };
    let strength = plugin
        .poles
        .as_ref()
        .map(|(low, high)| format!("Strength runs from −5 ({low}) to 5 ({high})."));
    let reads = listed(
        "Reads",
        plugin
            .reads
            .iter()
            .chain(&plugin.facts)
            .map(String::as_str)
            .collect(),
    );
    let sentences = [
        Some(format!("{}.", plugin.summary)),
        strength,
        reads,
        listed("Needs", needs_of(plugin)),
    ];
    let param = |param: &Param| {
        let (default, values) = domain(param);
        [
            format!("`{}`", param.name),
            values,
            default,
            param.summary.clone(),
        ]
    };
    vec![
        format!("### {}", plugin.name),
        sentences
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" ")
            .replace('<', "&lt;"),
        markdown_table(
            ["Parameter", "Values", "Default", "Meaning"],
            plugin.params.iter().map(param),
        ),
        markdown_table(
            ["Writes", "Meaning"],
            plugin
                .writes
                .iter()
                .map(|signal| [format!("`{}`", signal.name), signal.summary.clone()]),
        ),
        markdown_table(
            ["Publishes", "Meaning, for each candidate"],
            plugin
                .published_facts()
                .map(|(name, summary)| [format!("`{name}`"), summary.to_owned()]),
        ),
    ]
}

/// A page of the manual. `with_host` adds the host's own signals and facts.
pub(crate) fn markdown(plugins: &[&Descriptor], with_host: bool) -> String {
    let mut parts = vec![
        "# Plugin reference".to_owned(),
        "Generated by `foible plugins --markdown`.".to_owned(),
    ];
    for (kind, heading, introduction) in [
        (
            "attractor",
            "Attractors",
            "Each scores moves from −1 to 1. A negative `strength` reverses the taste.",
        ),
        (
            "metric",
            "Metrics",
            "A positive `strength` raises the measurement. Each also publishes it as a signal of its own name.",
        ),
        ("stage", "Stages", "Each rewrites the weights."),
        (
            "signal",
            "Signals",
            "These go under `signals`, and publish numbers for curves, gates and later steps.",
        ),
        (
            "source",
            "Sources",
            "Each goes under `overrides`, or is a bot's `source`.",
        ),
        ("voice", "Voices", "One goes under `voice`."),
    ] {
        let (simple, detailed): (Vec<&Descriptor>, Vec<&Descriptor>) = plugins
            .iter()
            .filter(|plugin| plugin.kind_name() == kind)
            .partition(|plugin| is_simple(plugin));
        if simple.len() + detailed.len() > 0 {
            let row = |plugin: &Descriptor| {
                let poles = plugin
                    .poles
                    .as_ref()
                    .map_or(String::new(), |(low, high)| format!(" ({low} ↔ {high})"));
                [
                    format!("`{}`", plugin.name),
                    format!("{}{poles}", plugin.summary),
                ]
            };
            parts.extend([
                format!("## {heading}"),
                introduction.to_owned(),
                markdown_table(["Plugin", "What it does"], simple.into_iter().map(row)),
            ]);
            parts.extend(detailed.into_iter().flat_map(section));
        }
    }
    if with_host {
        let row = |name: &str, meaning: &str| [format!("`{name}`"), meaning.to_owned()];
        parts.extend([
            "## The host's signals".to_owned(),
            markdown_table(
                ["Signal", "Meaning"],
                HOST_SIGNALS.map(|(_, name, meaning)| row(name, meaning)),
            ),
        ]);
        parts.extend([
            "## The host's facts".to_owned(),
            markdown_table(
                ["Fact", "Meaning, for each candidate"],
                FACTS.map(|(name, meaning)| row(name, meaning)),
            ),
            "## Events".to_owned(),
            markdown_table(
                ["Event", "When"],
                EVENTS.map(|(name, meaning)| row(name, meaning)),
            ),
        ]);
    }
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n")
}
