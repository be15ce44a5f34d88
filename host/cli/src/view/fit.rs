//! What a fit found.

use std::path::Path;

use foible::lab::learn::{Fit, Holdout, RatingBasis};
use foible::text::printable;

use super::counted;
use super::table::TextTable;
use crate::output::{BOLD, DIM, GOOD, WARNING};

fn findings(fit: &Fit) -> TextTable {
    let basis = match fit.rating_basis {
        RatingBasis::Given => "as given",
        RatingBasis::Tags => "from the games' tags",
        RatingBasis::Assumed => "assumed, since there is nothing to go by",
        RatingBasis::Errors => "a rough guess from the errors, since the games give none",
    };
    let lines = |side: &str| {
        counted(
            fit.bot["openings"][side]["repertoire"]
                .as_array()
                .map_or(0, Vec::len),
            "line",
        )
    };
    let pace = fit.pace.map(|pace| {
        format!(
            "{:.2} times as long as others think, over {} moves",
            pace.factor, pace.moves
        )
    });
    let mut table = TextTable::default();
    table.row(["Rating", &format!("{}, {basis}", fit.rating)]);
    table.row([
        "Repertoire",
        &format!("{} as White, {} as Black", lines("white"), lines("black")),
    ]);
    table.row([
        "Pace",
        pace.as_deref()
            .unwrap_or("the usual; too few moves have clocks"),
    ]);
    table.row(["Temperature", &format!("{:.2}", fit.temperature)]);
    for (index, found) in fit.traits.iter().enumerate() {
        table.row([
            if index == 0 { "Traits" } else { "" },
            &format!(
                "{:+.2} ± {:.2}  {}",
                found.strength, found.margin, found.plugin
            ),
        ]);
    }
    if fit.traits.is_empty() {
        table.row(["Traits", "none that chance could not explain"]);
    }
    table
}

fn verdict(test: &Holdout) -> String {
    let mut table = TextTable::default().right_align([1, 2]);
    let heading = format!(
        "On {} held out ({} moves)",
        counted(test.games, "game"),
        test.moves
    );
    table.styled_row(DIM, [&heading, "top move", "bits a move"]);
    for (name, forecast) in [
        ("This bot", test.fitted),
        ("The model of people", test.model),
        ("Plain Maia at its rating", test.plain),
        ("Maia's raw network", test.raw),
    ] {
        table.row([
            name,
            &format!("{:.1}%", forecast.top_move),
            &format!("{:.3}", forecast.bits),
        ]);
    }
    let gain = format!(
        "{:+.3}{} bits a move",
        test.gain,
        test.margin
            .map_or(String::new(), |margin| format!(" ± {margin:.3}"))
    );
    if test.is_better {
        let likelier = 100.0 * (test.gain.exp2() - 1.0);
        format!(
            "{table}\n\n{GOOD}It predicts better than any of those:{GOOD:#} {gain}, so it finds each move {likelier:.1}% likelier."
        )
    } else if test.is_discarded {
        format!(
            "{table}\n\n{WARNING}No gain is shown:{WARNING:#} {gain}, so the bot is the model with the player's openings and pace."
        )
    } else {
        format!("{table}\n\n{WARNING}No gain is shown:{WARNING:#} {gain}.")
    }
}

/// A pack's plugin supplies some of the words.
fn printable_lines(lines: &[String]) -> String {
    let lines: Vec<String> = lines.iter().map(|line| printable(line)).collect();
    lines.join("\n")
}

pub(crate) fn summary(name: &str, fit: &Fit, path: &Path) -> String {
    let heading = format!(
        "{BOLD}{name}{BOLD:#}, from {} and {}",
        counted(fit.games, "game"),
        counted(fit.moves, "move")
    );
    let untested = || {
        format!(
            "{WARNING}There are too few games to hold any out, so the fit is untested.{WARNING:#}"
        )
    };
    let path = printable(&path.display().to_string());
    let closing = format!(
        "The bot is in {path}. It plays at about {}; `foible rate {path} --label` measures that.",
        fit.label
    );
    let character = match fit.character.as_slice() {
        [] => "Nothing sets this player apart from others of that rating.".to_owned(),
        sentences => printable_lines(sentences),
    };
    [
        heading,
        character,
        findings(fit).to_string(),
        fit.held_out.as_ref().map_or_else(untested, verdict),
        closing,
    ]
    .join("\n\n")
}
