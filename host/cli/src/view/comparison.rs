//! Bots beside people, band by band.

use foible::lab::measure::Band;

use super::table::TextTable;
use crate::output::DIM;

fn name(band: &Band) -> String {
    match (band.from, band.to) {
        (0.0, to) => format!("under {to}"),
        (from, 3000.0..) => format!("from {from}"),
        (from, to) => format!("{from}-{to}"),
    }
}

fn forecasts(bands: &[Band]) -> TextTable {
    let mut table = TextTable::default().right_align(1..9);
    let predictors = ["raw", "model", "±", "quick model", "maia", "standard"];
    let heading = [
        &["people rated", "positions"][..],
        &predictors,
        &["maia misses"],
    ];
    table.styled_row(DIM, heading.concat());
    let mut add = |name: String, bands: &[Band]| {
        let positions: usize = bands.iter().map(|band| band.positions).sum();
        let share = |band: &Band| band.positions as f64 / positions as f64;
        let mean = |of: &dyn Fn(&Band) -> f64| -> f64 {
            bands.iter().map(|band| share(band) * of(band)).sum()
        };
        let bits = (0..5).map(|column| mean(&|band| band.bits.in_order()[column]));
        let mut cells: Vec<String> = bits.map(|bits| format!("{bits:.3}")).collect();
        let margin = mean(&|band| share(band) * band.bits_margin.model.powi(2)).sqrt();
        cells.insert(2, format!("{margin:.3}"));
        cells.push(format!("{:.1}%", mean(&|band| band.unforeseen.maia)));
        table.row([name, positions.to_string()].into_iter().chain(cells));
    };
    for band in bands {
        add(name(band), std::slice::from_ref(band));
    }
    add("all".to_owned(), bands);
    table
}

fn errors(bands: &[Band]) -> TextTable {
    let mut table = TextTable::default().right_align(1..7);
    table.styled_row(
        DIM,
        ["people rated", "lose", "maia", "±", "blunder", "maia", "±"],
    );
    for band in bands {
        let all = [band.people, band.bots[0], band.margin];
        let losses = all.map(|errors| format!("{:.2}", errors.loss));
        let blunders = all.map(|errors| format!("{:.1}%", errors.blunders));
        table.row([name(band)].into_iter().chain(losses).chain(blunders));
    }
    table
}

const FORECASTS: &str = "\
Bits of surprise at people's moves; lower is better. Raw is the nearest network. The quick model has no
clock and no engine. maia and standard play at each person's rating, and miss a move if they give it
under 1e-4.";
const ERRORS: &str =
    "Points of winning chance lost a move; a blunder loses 20. Each ± is for a gap, at 95%.";

pub(crate) fn summary(bands: &[Band], seed: foible::Seed) -> String {
    let (forecasts, errors) = (forecasts(bands), errors(bands));
    format!(
        "{forecasts}\n\n{DIM}{FORECASTS}{DIM:#}\n\n{errors}\n\n{DIM}{ERRORS} Seed {seed}{DIM:#}"
    )
}
