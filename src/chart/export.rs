//! Writes a chart as CSV that a spreadsheet opens and saves without changing its meaning.

use std::collections::BTreeSet;

use super::{Chart, Column, Row};
use crate::table::House;

impl Chart {
    /// The chart as a file that [`Chart::read`] reads back. No cell needs quotes.
    pub fn to_csv(&self, House { scoring, labels, .. }: &House) -> String {
        let columns = self.columns();
        let line = |name: String, cell: &dyn Fn(Column) -> String| {
            csv_line([name].into_iter().chain(columns.iter().copied().map(cell)))
        };
        let mut csv = line("Hand".to_owned(), &|column| column.label(scoring));
        for row in self.rows() {
            csv += &line(row.label(scoring), &|column| {
                self.cells.get(&(row, column)).map_or(String::new(), |cell| cell.code(labels))
            });
        }
        for row in self.surrenders.iter().map(|key| key.0).collect::<BTreeSet<Row>>() {
            csv += &line(format!("Surrender {}", row.label(scoring)), &|column| {
                if self.surrenders.contains(&(row, column)) { "Y" } else { "N" }.to_owned()
            });
        }
        for ((row, column), multiple) in &self.stakes {
            csv += &csv_line([
                "Stake".to_owned(),
                row.label(scoring),
                column.label(scoring),
                multiple.to_string(),
            ]);
        }
        csv
    }
}

fn csv_line(cells: impl IntoIterator<Item = String>) -> String {
    cells.into_iter().map(for_a_spreadsheet).collect::<Vec<_>>().join(",") + "\n"
}

/// A spreadsheet garbles `½` unless it guesses the file's encoding, and it takes a cell for a formula
/// if the cell starts with a sign, as the name of an action may.
fn for_a_spreadsheet(cell: String) -> String {
    match cell.strip_suffix('½') {
        Some(whole) if whole.ends_with(|c: char| c.is_ascii_digit()) => format!("{whole}.5"),
        Some(before) => format!("{before}0.5"),
        None if cell.starts_with(['=', '+', '-', '@']) => format!("'{cell}"),
        None => cell,
    }
}
