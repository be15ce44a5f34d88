//! A reviewed game in the terminal.

use std::fmt;

use foible::lab::review::{GameReview, Grade, Human, Method, MoveReview, PlayerReview};
use foible::text::{excerpt, printable};
use indexmap::IndexMap;

use super::table::TextTable;
use crate::output::{BAD, BOLD, DIM, WARNING};

const GRAPH_WIDTH: usize = 100;
const GRAPH_ROWS: usize = 6;
const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const SHOWN_PLIES: usize = 4;
const MOST_PLAYERS: usize = 10_000;

/// White's winning chance after each move, with a mark under each mistake and blunder.
fn graph(moves: &[MoveReview]) -> String {
    let columns: Vec<&[MoveReview]> = moves
        .chunks(moves.len().div_ceil(GRAPH_WIDTH).max(1))
        .collect();
    let heights = columns
        .iter()
        .filter_map(|plies| plies.last())
        .map(|last| last.white_chance() / 100.0);
    let heights: Vec<usize> = heights
        .map(|share| (share * (8 * GRAPH_ROWS) as f64).round() as usize)
        .collect();
    let row = |row: usize| {
        let label = [(GRAPH_ROWS - 1, "White"), (0, "Black")]
            .into_iter()
            .find(|&(at, _)| at == row)
            .unwrap_or_default()
            .1;
        let bars: String = heights
            .iter()
            .map(|height| EIGHTHS[height.saturating_sub(8 * row).min(8)])
            .collect();
        format!("{DIM}{label:>7} │{DIM:#}{}\n", bars.trim_end())
    };
    let mark = |plies: &&[MoveReview]| match plies.iter().map(|mv| mv.grade).max() {
        Some(Grade::Blunder) => format!("{BAD}!{BAD:#}"),
        Some(Grade::Mistake | Grade::Miss) => format!("{WARNING}?{WARNING:#}"),
        _ => format!("{DIM}─{DIM:#}"),
    };
    let numbers: String = columns
        .chunks(10)
        .map(|tenth| format!("{:<10}", tenth[0][0].number))
        .collect();
    let (rows, marks): (String, String) = (
        (0..GRAPH_ROWS).rev().map(row).collect(),
        columns.iter().map(mark).collect(),
    );
    format!(
        "{rows}{DIM}        └{DIM:#}{marks}\n{DIM}   move  {}{DIM:#}",
        numbers.trim_end()
    )
}

fn players(review: &GameReview) -> TextTable {
    let mut table = TextTable::default().right_align(1..12);
    let grades = review.white.grades.keys().map(|grade| grade.name());
    table.styled_row(
        DIM,
        ["", "accuracy", "average loss"].into_iter().chain(grades),
    );
    for player in [&review.white, &review.black] {
        let figures = [
            excerpt(&player.name, 30),
            player
                .accuracy
                .map_or("-".to_owned(), |accuracy| format!("{accuracy:.1}%")),
            player
                .average_loss
                .map_or("-".to_owned(), |loss| format!("{loss} cp")),
        ];
        table.row(
            figures
                .into_iter()
                .chain(player.grades.values().map(usize::to_string)),
        );
    }
    table
}

fn errors(moves: &[MoveReview]) -> TextTable {
    let (mut table, knows_people) = (
        TextTable::default().right_align([2, 4, 5]),
        moves.iter().any(|mv| mv.human.is_some()),
    );
    let headings = ["", "", "chance", "better", "people play it", "find better"];
    table.styled_row(DIM, &headings[..if knows_people { 6 } else { 4 }]);
    for mv in moves.iter().filter(|mv| mv.grade.is_error()) {
        let chance = format!("{:.0}% -> {:>2.0}%", mv.win_before, mv.win_after);
        let line = mv.line[..mv.line.len().min(SHOWN_PLIES)].join(" ");
        let people = mv.human.iter().flat_map(|human| {
            [
                Human::percent(human.played),
                Human::percent(human.best),
                human.slip.name().to_owned(),
            ]
        });
        let style = match mv.grade {
            Grade::Blunder => BAD,
            Grade::Inaccuracy => Default::default(),
            _ => WARNING,
        };
        table.styled_row(
            style,
            [mv.numbered(), mv.grade.name().to_owned(), chance, line]
                .into_iter()
                .chain(people),
        );
    }
    table
}

pub(crate) fn summary(review: &GameReview) -> String {
    let [white, black] = [&review.white, &review.black].map(|player| excerpt(&player.name, 60));
    let result = review
        .tags
        .get("Result")
        .map_or("*".to_owned(), |result| excerpt(result, 10));
    let mut parts = vec![format!(
        "{BOLD}Game {}: {white} - {black}  {result}{BOLD:#}",
        review.number
    )];
    if review.moves.is_empty() {
        return parts.remove(0) + "\nIt has no moves.";
    }
    parts.extend([graph(&review.moves), players(review).to_string()]);
    parts.extend(
        review
            .moves
            .iter()
            .any(|mv| mv.grade.is_error())
            .then(|| errors(&review.moves).to_string()),
    );
    parts.join("\n\n")
}

pub(crate) fn footnote(method: &Method) -> String {
    let text = printable(&format!(
        "Policy {}, tier {}, {}",
        method.policy, method.tier, method.engine
    ));
    format!("{DIM}{text}{DIM:#}")
}

/// By name: games, and the sums of accuracy and of average loss.
#[derive(Default)]
pub(crate) struct Totals(IndexMap<String, (u32, f64, f64)>);

impl Totals {
    pub(crate) fn add(&mut self, review: &GameReview) {
        for PlayerReview {
            name,
            accuracy,
            average_loss,
            ..
        } in [&review.white, &review.black]
        {
            let has_room = self.0.len() < MOST_PLAYERS || self.0.contains_key(name);
            if let Some((accuracy, loss)) = accuracy.zip(*average_loss).filter(|_| has_room) {
                let sums = self.0.entry(name.clone()).or_default();
                *sums = (sums.0 + 1, sums.1 + accuracy, sums.2 + loss);
            }
        }
    }
}

/// Nothing unless somebody played more than once.
impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut regulars: Vec<_> = self.0.iter().filter(|(_, sums)| sums.0 > 1).collect();
        regulars.sort_by_key(|(_, sums)| std::cmp::Reverse(sums.0));
        let mut table = TextTable::default().right_align(1..4);
        table.styled_row(DIM, ["", "games", "accuracy", "average loss"]);
        for &(name, &(games, accuracy, loss)) in regulars.iter().take(10) {
            let count = f64::from(games);
            table.row([
                excerpt(name, 30),
                games.to_string(),
                format!("{:.1}%", accuracy / count),
                format!("{:.0} cp", loss / count),
            ]);
        }
        if regulars.is_empty() {
            Ok(())
        } else {
            write!(f, "{table}\n\n")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn totals_take_no_new_player_past_their_limit() {
        let saved = foible::lab::review::SavedReport::parse(include_bytes!(
            "../../../../tests/fixtures/released/review.json"
        ));
        let mut game = saved.unwrap().unwrap().games.remove(0);
        let mut totals = Totals::default();
        for name in 0..=MOST_PLAYERS {
            game.white.name = name.to_string();
            totals.add(&game);
        }
        assert_eq!(
            (totals.0.len(), totals.0[&game.black.name].0),
            (MOST_PLAYERS, MOST_PLAYERS as u32 + 1)
        );
    }
}
