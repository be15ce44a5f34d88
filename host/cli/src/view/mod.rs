//! Text for the terminal.

pub(crate) mod board;
pub(crate) mod comparison;
pub(crate) mod explain;
pub(crate) mod fit;
pub(crate) mod lessons;
pub(crate) mod manual;
pub(crate) mod pack;
pub(crate) mod profile;
pub(crate) mod profile_page;
pub(crate) mod reference;
pub(crate) mod review;
pub(crate) mod standings;
pub(crate) mod table;
pub(crate) mod totals;

use foible::chess;
use foible::chess::move_number;
use foible::session::mood_word;
use shakmaty::{Chess, Move};

/// A number with at most two decimals, and no trailing zeros.
pub(crate) fn number(value: f64) -> String {
    let places = if value != 0.0 && value.abs() < 0.1 {
        4
    } else {
        2
    };
    let text = if value.abs() < 1e12 {
        format!("{value:.places$}")
    } else {
        return format!("{value:.2e}");
    };
    let trimmed = text.trim_end_matches('0').trim_end_matches('.');
    if trimmed == "-0" { "0" } else { trimmed }.to_owned()
}

/// Such as "1 game" or "3 games".
pub(crate) fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// The move as a score sheet has it: `3. Nf3` or `3... Nc6`.
pub(crate) fn numbered(position: &Chess, mv: Move) -> String {
    format!("{} {}", move_number(position), chess::san(position, mv))
}

pub(crate) fn mood_in_words(mood: f64) -> String {
    format!(
        "{} ({})",
        mood_word(mood),
        number((mood * 10.0).round() / 10.0)
    )
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_are_short() {
        let shown = [1500.0, 1.256, 0.005, -0.00001, 0.0, 1e300].map(super::number);
        assert_eq!(shown, ["1500", "1.26", "0.005", "0", "0", "1.00e300"]);
    }
}
