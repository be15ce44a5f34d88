//! What a bot has learnt.

use foible::bot::Lessons;
use foible::chess::san;
use foible::text::printable;

use super::numbered;
use super::table::TextTable;
use crate::output::DIM;

pub(crate) fn list(lessons: &Lessons) -> TextTable {
    let mut table = TextTable::default().right_align([0, 3]);
    table.styled_row(DIM, ["", "error", "better", "points lost", "position"]);
    for lesson in &lessons.lessons {
        let spelt = lesson.read().map(|(at, error, better)| {
            (numbered(at.position(), error), san(at.position(), better))
        });
        let (error, better) =
            spelt.unwrap_or_else(|| (lesson.error.clone(), "(not legal)".to_owned()));
        table.row([
            lesson.number.to_string(),
            error,
            better,
            format!("{:.1}", lesson.drop),
            lesson.fen.clone(),
        ]);
    }
    table
}

/// A further sentence, or nothing.
pub(crate) fn shifts(lessons: &Lessons) -> String {
    let shifts: Vec<String> = lessons
        .shifts
        .iter()
        .map(|(id, shift)| format!("{id} {shift:+.2}"))
        .collect();
    if shifts.is_empty() {
        String::new()
    } else {
        printable(&format!(
            " Its strengths are shifted: {}.",
            shifts.join(", ")
        ))
    }
}
