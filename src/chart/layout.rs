//! Cuts a chart file into cells, and finds its header rows.

use super::Column;
use crate::cards::Scoring;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    Byte(u8),
    Spaces,
}

/// The lines of a file. A spreadsheet quotes a cell that holds a line break, so such a row is two.
pub fn rows(text: &str) -> Vec<&str> {
    let is_open = |line: &&str| line.matches('"').count() % 2 == 1;
    let (mut lines, mut rows, mut start) = (text.split_inclusive('\n').peekable(), Vec::new(), 0);
    while let Some(line) = lines.next() {
        let rest = lines.next_if(|next| is_open(&line) && is_open(next) && !next.starts_with('"'));
        let end = start + line.len() + rest.map_or(0, str::len);
        rows.push(text[start..end].trim_end_matches('\n'));
        start = end;
    }
    rows
}

impl Separator {
    /// The one that makes the widest header of any line.
    pub fn of(text: &str, scoring: &Scoring) -> Option<Separator> {
        let separators = [
            Separator::Spaces,
            Separator::Byte(b'|'),
            Separator::Byte(b'\t'),
            Separator::Byte(b';'),
            Separator::Byte(b','),
        ];
        let rows = rows(text);
        let widest = |separator: Separator| {
            rows.iter()
                .filter_map(|line| Some(Header::of(&separator.cells(line), scoring)?.columns.len()))
                .max()
        };
        separators
            .into_iter()
            .filter_map(|separator| Some((widest(separator)?, separator)))
            .max_by_key(|found| found.0)
            .map(|found| found.1)
    }

    /// Slices of the line, without their quotes and padding. A CSV reader would copy them, and an
    /// error could then not point at one.
    pub fn cells(self, line: &str) -> Vec<&str> {
        let mut quoted = false;
        let separates = |c: char| {
            quoted ^= c == '"';
            !quoted
                && if let Separator::Byte(byte) = self { c == char::from(byte) } else { c.is_whitespace() }
        };
        let cells =
            line.split(separates).map(|cell| cell.trim_matches(|c: char| c.is_whitespace() || c == '"'));
        cells.filter(|cell| self != Separator::Spaces || !cell.is_empty()).collect()
    }
}

/// A row that names the dealer's cards.
pub struct Header<'a> {
    /// Each with the index of its cell, and that cell.
    pub columns: Vec<(usize, Column, &'a str)>,
    /// What stands before the columns, which may be a block's title.
    pub corner: String,
    /// A cell among the columns that names none.
    pub stray: Option<&'a str>,
}

impl<'a> Header<'a> {
    pub fn of(cells: &[&'a str], scoring: &Scoring) -> Option<Header<'a>> {
        let mut columns: Vec<_> = cells
            .iter()
            .enumerate()
            .filter_map(|(index, &cell)| Some((index, Column::read(cell, scoring)?, cell)))
            .collect();
        // In the corner, `H17` names the rules and not one of the dealer's totals.
        if let [(_, Column::Hard(17) | Column::Soft(17), _), (_, Column::Upcard(_), _), ..] = columns[..] {
            columns.remove(0);
        }
        let (first, last) = (columns.first()?.0, columns.last()?.0);
        let filled = |cells: &[&str]| cells.iter().filter(|cell| !cell.is_empty()).count();
        let is_alone = filled(&cells[first..]) == columns.len() && filled(&cells[..first]) <= 1 && first > 0;
        let is_most = columns.len() >= 4 && 2 * columns.len() > filled(cells);
        if !(is_most || is_alone && (columns.len() > 1 || columns[0].1 == Column::Any)) {
            return None;
        }
        let stray = cells[first..last]
            .iter()
            .copied()
            .find(|cell| !cell.is_empty() && Column::read(cell, scoring).is_none());
        Some(Header { columns, corner: cells[..first].join(" "), stray })
    }
}
