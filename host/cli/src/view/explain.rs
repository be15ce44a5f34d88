//! Why a bot played its move.

use foible::bot::contract::wire;
use foible::bot::contract::wit::Kind;
use foible::bot::{BaitKind, Decision, Exemption, Status, StepTrace};
use foible::chess::{san, uci};
use foible::text::excerpt;

use super::table::TextTable;
use super::{number, numbered};
use crate::output::{BAD, BOLD, DIM};

/// How many moves the table shows unless asked for all.
const MAIN_CANDIDATES: usize = 8;

pub(crate) fn explain(bot: &str, decision: &Decision, all: bool) -> String {
    let (mv, source) = (decision.mv(), &decision.source);
    let heading = format!(
        "{bot} plays {BOLD}{}{BOLD:#} ({})",
        numbered(&decision.position, mv),
        uci(mv)
    );
    let limits = ["budget", "floor"]
        .into_iter()
        .filter_map(|name| Some(format!(", {name} {:.0}", decision.signals.get(name)?)));
    let price = decision
        .floor
        .as_ref()
        .map(|floor| floor.price)
        .filter(|&price| price > 0.0);
    let limits = limits.chain(price.map(|price| format!(" (paid for with {price:.0} Elo)")));
    let setting = format!(
        "{} at rating {:.0}{}, seed {}",
        source.name,
        source.rating,
        limits.collect::<String>(),
        decision.seed
    );

    let mut parts = vec![
        format!("{heading}\n{DIM}{setting}{DIM:#}"),
        candidates(decision, all).to_string(),
    ];
    let steps = steps(decision);
    if !steps.is_empty() {
        parts.push(steps.to_string());
    }
    parts.extend(decision.exemption.map(|exemption| {
        let what = match exemption {
            Exemption::Book => "A book move",
            Exemption::Premove => "A premove, chosen before the opponent moved,",
            Exemption::Override(index) => &format!(
                "The override \"{}\" chose this move, so it",
                decision.steps[index].id
            ),
        };
        format!("{what} is exempt from the floor.")
    }));
    parts.extend(decision.bait.iter().map(|bait| {
        let after = wire::played(&decision.position, mv);
        let replies: Vec<String> = bait
            .replies
            .iter()
            .map(|&reply| san(&after, reply))
            .collect();
        match bait.kind {
            BaitKind::Trap => format!(
                "It sets a trap, which {} would spring.",
                replies.join(" or ")
            ),
            BaitKind::Tactic => format!("It leaves a tactic: {}.", replies.join(" or ")),
        }
    }));
    parts.extend(decision.avoided.iter().map(|avoided| {
        let spelt = |mv| san(&decision.position, mv);
        let (error, heir) = (
            spelt(avoided.error),
            avoided
                .correction
                .map_or("the other moves".to_owned(), spelt),
        );
        format!(
            "Lesson {}: {error} is an error, so its {} goes to {heir}.",
            avoided.lesson,
            percent(avoided.probability)
        )
    }));
    if decision.floor.as_ref().is_some_and(|floor| floor.overruled) {
        parts.push(
            "The pipeline left only moves past the floor, so the source's most likely move was played.".to_owned(),
        );
    }
    parts.join("\n\n")
}

/// How the probabilities in one position differ between two versions of a bot.
pub(crate) fn changes(before: &Decision, after: &Decision) -> String {
    let mut moved: Vec<_> = before
        .candidates
        .iter()
        .zip(&after.candidates)
        .map(|(old, new)| (new.probability - old.probability, old, new))
        .collect();
    moved.retain(|(change, ..)| change.abs() >= 0.001);
    moved.sort_by(|a, b| b.0.abs().total_cmp(&a.0.abs()));
    let mut table = TextTable::default().right_align([1, 3]);
    for (_, old, new) in moved.iter().take(MAIN_CANDIDATES) {
        table.row([
            &format!("  {}", san(&after.position, new.mv)),
            &percent(old.probability),
            "->",
            &percent(new.probability),
        ]);
    }
    if table.is_empty() {
        "No change since the last build".to_owned()
    } else {
        format!("Since the last build\n{table}")
    }
}

fn percent(probability: f64) -> String {
    match probability {
        0.0 => "0".to_owned(),
        ..0.0005 => "<0.1%".to_owned(),
        _ => format!("{:.1}%", 100.0 * probability),
    }
}

/// A row for each main candidate and a column for each step that changed anything, holding the probability after it.
fn candidates(decision: &Decision, all: bool) -> TextTable {
    let moves = &decision.candidates;
    let priors: Vec<f64> = moves.iter().map(|candidate| candidate.prior).collect();
    let finals: Vec<f64> = moves
        .iter()
        .map(|candidate| candidate.probability)
        .collect();
    let floor = decision
        .floor
        .iter()
        .map(|floor| ("floor", &floor.probabilities));
    let ran = decision
        .steps
        .iter()
        .filter(|step| step.status == Status::Ran && !step.probabilities.is_empty());
    let stages = floor.chain(ran.map(|step| (step.id.as_str(), &step.probabilities)));
    let columns: Vec<(&str, &Vec<f64>)> = [("prior", &priors)]
        .into_iter()
        .chain(stages)
        .chain([("final", &finals)])
        .collect();

    // A step that changed nothing here would only widen the table.
    let last = columns.len() - 1;
    let changes = |index: usize| {
        columns[index]
            .1
            .iter()
            .zip(columns[index - 1].1)
            .any(|(now, before)| (now - before).abs() > 1e-6)
    };
    let columns: Vec<_> = (0..=last)
        .filter(|&index| index == 0 || index == last || changes(index))
        .map(|index| columns[index])
        .collect();

    // A likely move that the pipeline threw out matters as much as one that it promoted.
    let mut order: Vec<usize> = (0..moves.len()).collect();
    let importance = |index: usize| {
        if index == decision.chosen {
            2.0
        } else {
            priors[index].max(finals[index])
        }
    };
    order.sort_by(|&a, &b| importance(b).total_cmp(&importance(a)));
    let rest = order.split_off(if all || order.len() <= MAIN_CANDIDATES + 1 {
        order.len()
    } else {
        MAIN_CANDIDATES
    });
    order.sort_by(|&a, &b| {
        finals[b]
            .total_cmp(&finals[a])
            .then(priors[b].total_cmp(&priors[a]))
    });

    let mut table = TextTable::default().right_align(1..columns.len() + 3);
    table.styled_row(
        DIM,
        ["  move", "eval", "loss"]
            .into_iter()
            .chain(columns.iter().map(|(name, _)| *name)),
    );
    for index in order {
        let (candidate, chosen) = (&moves[index], index == decision.chosen);
        let facts = [
            format!(
                "{} {}",
                if chosen { ">" } else { " " },
                san(&decision.position, candidate.mv)
            ),
            candidate
                .eval
                .map_or("-".to_owned(), |eval| eval.to_string()),
            candidate
                .loss
                .map_or("-".to_owned(), |loss| format!("{loss:.0}")),
        ];
        let cells = facts
            .into_iter()
            .chain(columns.iter().map(|(_, column)| percent(column[index])));
        table.styled_row(if chosen { BOLD } else { Default::default() }, cells);
    }
    if !rest.is_empty() {
        let totals = columns
            .iter()
            .map(|(_, column)| percent(rest.iter().map(|&index| column[index]).sum()));
        table.styled_row(
            DIM,
            [
                format!("  {} more", rest.len()),
                String::new(),
                String::new(),
            ]
            .into_iter()
            .chain(totals),
        );
    }
    table
}

fn steps(decision: &Decision) -> TextTable {
    let mut table = TextTable::default();
    for step in &decision.steps {
        let (style, account) = match &step.status {
            Status::Ran => (Default::default(), account(step)),
            Status::Gated(key) => (DIM, format!("did not run: its {key} gate is shut")),
            Status::Idle => continue,
            Status::Failed(fault) => (BAD, format!("skipped: it {fault}")),
        };
        table.styled_row(style, [format!("  {}", step.id), account]);
        let unsaid = step.logs.iter().filter(|line| {
            !step
                .fault()
                .is_some_and(|fault| fault.contains(line.as_str()))
        });
        unsaid.for_each(|line| table.styled_row(DIM, [String::new(), format!("log: {line}")]));
    }
    table
}

/// What a step was set to and what it said. A signal's parameters would crowd out its result.
fn account(step: &StepTrace) -> String {
    let strength = step
        .strength
        .map(|strength| format!("strength {}", number(strength)));
    let params = step
        .params()
        .into_iter()
        .filter(|_| step.plugin.descriptor().kind != Kind::Signal);
    let params = params.map(|(name, value)| match (value.as_f64(), value.as_str()) {
        (Some(value), _) => format!("{name} {}", number(value)),
        (_, Some(text)) => format!("{name} \"{}\"", excerpt(text, 40)),
        _ => format!("{name} {value}"),
    });
    let signals = step
        .signals
        .iter()
        .map(|(name, value)| format!("{name} = {}", number(*value)));
    let settings = strength
        .into_iter()
        .chain(params)
        .chain(signals)
        .collect::<Vec<_>>()
        .join(", ");
    let declines = step.plugin.descriptor().is_source() && step.values.is_empty();
    let facts = step.facts.keys().map(|name| format!("publishes {name}"));
    let deeds: Vec<String> = step
        .note
        .iter()
        .cloned()
        .chain(declines.then(|| "declines".to_owned()))
        .chain(facts)
        .collect();
    [deeds.join("; "), settings]
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join(": ")
}
