//! Aligned columns.

use std::fmt;

use anstyle::Style;
use foible::text::printable;
use unicode_width::UnicodeWidthStr;

#[derive(Default)]
pub(crate) struct TextTable {
    rows: Vec<(Style, Vec<String>)>,
    right_aligned: Vec<usize>,
}

impl TextTable {
    pub(crate) fn right_align(mut self, columns: impl IntoIterator<Item = usize>) -> Self {
        self.right_aligned.extend(columns);
        self
    }

    pub(crate) fn row<S: AsRef<str>>(&mut self, cells: impl IntoIterator<Item = S>) {
        self.styled_row(Style::new(), cells);
    }

    pub(crate) fn styled_row<S: AsRef<str>>(
        &mut self,
        style: Style,
        cells: impl IntoIterator<Item = S>,
    ) {
        self.rows.push((
            style,
            cells
                .into_iter()
                .map(|cell| printable(cell.as_ref()))
                .collect(),
        ));
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }
}

impl fmt::Display for TextTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns = self
            .rows
            .iter()
            .map(|(_, cells)| cells.len())
            .max()
            .unwrap_or(0);
        let width = |column| {
            self.rows
                .iter()
                .filter_map(|(_, cells)| cells.get(column))
                .map(|cell: &String| cell.width())
                .max()
        };
        let widths: Vec<usize> = (0..columns).filter_map(width).collect();
        for (index, (style, cells)) in self.rows.iter().enumerate() {
            let padded = cells.iter().enumerate().map(|(column, cell)| {
                let padding = " ".repeat(widths[column] - cell.width());
                if self.right_aligned.contains(&column) {
                    padding + cell
                } else {
                    cell.clone() + &padding
                }
            });
            let separator = if index == 0 { "" } else { "\n" };
            write!(
                f,
                "{separator}{style}{}{style:#}",
                padded.collect::<Vec<_>>().join("  ").trim_end()
            )?;
        }
        Ok(())
    }
}
