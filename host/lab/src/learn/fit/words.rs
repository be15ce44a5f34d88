//! What sets a player apart from others of their rating, in sentences.

use foible_core::Plugin;
use shakmaty::Color;

use super::file::Blueprint;
use super::habits::OpeningHabit;

const MOST_TRAITS: usize = 5;
const MOST_HABITS: usize = 4;
/// A smaller factor on the temperature or the pace is not worth a sentence.
const NOTICEABLE: [f64; 2] = [1.06, 1.15];

fn listed(items: Vec<&str>) -> Option<String> {
    Some(match items.split_last()? {
        (only, []) => (*only).to_owned(),
        (last, others) => format!("{} and {last}", others.join(", ")),
    })
}

fn of_habits(habits: &[OpeningHabit], side: Color) -> Option<String> {
    let moves = |is_liked: bool| {
        let sure = habits.iter().filter(|habit| habit.is_sure);
        // A capture by name says little without its position.
        let quiet =
            sure.filter(|habit| !habit.name.contains('x') && (habit.factor > 1.0) == is_liked);
        listed(
            quiet
                .take(MOST_HABITS)
                .map(|habit| habit.name.as_str())
                .collect(),
        )
    };
    let clauses = [
        moves(true).map(|moves| format!("reaches for {moves}")),
        moves(false).map(|moves| format!("seldom plays {moves}")),
    ];
    let clauses: Vec<String> = clauses.into_iter().flatten().collect();
    let side = side.fold_wb("White", "Black");
    (!clauses.is_empty()).then(|| format!("As {side}, {}.", clauses.join(", but ")))
}

fn of_trait(plugin: &Plugin, strength: f64) -> String {
    let declared = plugin.descriptor();
    let mut letters = declared
        .summary
        .split([';', ':'])
        .next()
        .unwrap_or_default()
        .chars();
    let first = letters.next().into_iter().flat_map(char::to_lowercase);
    let summary: String = first.chain(letters).collect();
    let (often, more) = if strength > 0.0 {
        ("More", "more")
    } else {
        ("Less", "less")
    };
    match declared.poles {
        Some(_) => format!("{often} often than others, {summary}."),
        None => format!(
            "Plays for \"{}\" {more} than others do ({summary}).",
            plugin.name()
        ),
    }
}

pub(super) fn sentences(found: &Blueprint, plugins: &[(String, Plugin)]) -> Vec<String> {
    let habits = [Color::White, Color::Black].map(|side| of_habits(found.habits.of(side), side));
    let traits = found.traits.iter().take(MOST_TRAITS).filter_map(|known| {
        let (_, plugin) = plugins.iter().find(|(name, _)| *name == known.plugin)?;
        Some(of_trait(plugin, known.strength))
    });
    let either = |factor: f64, least: f64, [below, above]: [&str; 2]| match factor {
        _ if factor >= least => Some(above.to_owned()),
        _ if factor <= 1.0 / least => Some(below.to_owned()),
        _ => None,
    };
    let focus = [
        "Keeps to the natural move more than most.",
        "Tries unusual moves more than most.",
    ];
    let focus = either(found.temperature, NOTICEABLE[0], focus);
    let pace = ["Moves faster than most.", "Thinks for longer than most."];
    let pace = found
        .pace
        .and_then(|own| either(own.factor, NOTICEABLE[1], pace));
    habits
        .into_iter()
        .flatten()
        .chain(traits)
        .chain(focus)
        .chain(pace)
        .collect()
}
