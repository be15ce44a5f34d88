//! A reviewed game in the terminal.

use foible::lab::review::{GameReview, Grade, Human, Method, MoveReview, Policy};
use foible::text::{excerpt, printable};

use super::table::TextTable;
use crate::output::{BAD, BOLD, DIM, GOOD, WARNING};

const GRAPH_WIDTH: usize = 100;
const GRAPH_ROWS: usize = 6;
const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const SHOWN_PLIES: usize = 4;
/// Of a chart's ratings, every this many are named.
const NAMED_RATINGS: usize = 3;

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
        TextTable::default().right_align([2, 5, 6, 7]),
        moves.iter().any(|mv| mv.human.is_some()),
    );
    let headings = [
        "",
        "",
        "chance",
        "better",
        "kind",
        "people play it",
        "find better",
        "most from",
    ];
    table.styled_row(DIM, &headings[..if knows_people { 8 } else { 5 }]);
    for mv in moves.iter().filter(|mv| mv.grade.is_error()) {
        let chance = format!("{:.0}% -> {:>2.0}%", mv.win_before, mv.win_after);
        let line = mv.line[..mv.line.len().min(SHOWN_PLIES)].join(" ");
        let people = mv.human.iter().flat_map(|human| {
            [
                Human::percent(human.played),
                Human::percent(human.best),
                human
                    .found_from
                    .map_or("-".to_owned(), |rating| rating.to_string()),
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
            [
                mv.numbered(),
                mv.grade.name().to_owned(),
                chance,
                line,
                mv.motif.clone().unwrap_or_default(),
            ]
            .into_iter()
            .chain(people),
        );
    }
    table
}

fn rare_finds(review: &GameReview) -> Option<String> {
    let find = |mv: &MoveReview| {
        let rating = if mv.white {
            review.white.rating
        } else {
            review.black.rating
        };
        let (name, share) = (printable(&mv.numbered()), Human::percent(mv.rare?));
        Some(format!(
            "{GOOD}{name} is a rare find: {share} of players rated {rating:.0} see it.{GOOD:#}"
        ))
    };
    let finds: Vec<String> = review.moves.iter().filter_map(find).collect();
    (!finds.is_empty()).then(|| finds.join("\n"))
}

/// How often players of each rating choose each likely move, in place of an error.
fn rating_chart(mv: &MoveReview) -> Option<String> {
    let chart = mv.human.as_ref()?.chart.as_ref()?;
    let mut table = TextTable::default().right_align(2..20);
    let ratings = chart
        .ratings
        .iter()
        .step_by(NAMED_RATINGS)
        .map(u16::to_string);
    table.styled_row(
        DIM,
        [mv.numbered(), "by rating".to_owned()]
            .into_iter()
            .chain(ratings),
    );
    for (place, charted) in chart.moves.iter().enumerate() {
        let bar = |share: &f64| EIGHTHS[((8.0 * share).ceil() as usize).min(8)];
        let role = [" (played)", " (best)"].get(place).unwrap_or(&"");
        let shares = charted
            .shares
            .iter()
            .step_by(NAMED_RATINGS)
            .copied()
            .map(Human::percent);
        let heads = [
            format!("  {}{role}", charted.san),
            charted.shares.iter().map(bar).collect(),
        ];
        table.row(heads.into_iter().chain(shares));
    }
    Some(table.to_string())
}

pub(crate) fn summary(review: &GameReview, with_charts: bool) -> String {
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
    parts.extend(rare_finds(review));
    let charted = review
        .moves
        .iter()
        .filter(|mv| with_charts && mv.is_drill());
    parts.extend(charted.filter_map(rating_chart));
    parts.join("\n\n")
}

pub(crate) fn footnote(method: &Method) -> String {
    let text = printable(&format!(
        "Policy {}, tier {}, {}",
        method.policy, method.tier, method.engine
    ));
    let rules = method.policy.parse::<Policy>().map(|policy| {
        let mut table = TextTable::default();
        for &grade in policy.grades() {
            table.styled_row(DIM, [&format!("  {}", grade.name()), policy.rule(grade)]);
        }
        format!("\n{DIM}Grades, by points of winning chance:{DIM:#}\n{table}")
    });
    format!("{DIM}{text}{DIM:#}{}", rules.unwrap_or_default())
}
