//! Finds a chart's working: the sheets and tables that hold numbers and no plays.

use std::collections::HashSet;
use std::ops::Range;

use super::header::Header;
use super::labels::BlockTitle;
use super::omissions::{Omission, OmissionKind};
use super::plays::Plays;
use super::separator::{Line, Separator};
use super::{Row, advice};
use crate::text::Source;

/// Whether the cell holds a number that can be neither a total nor the code of a play.
fn is_fraction(cell: &str) -> bool {
    advice::number(cell).is_some_and(|number| (2.0 * number).fract() != 0.0)
}

/// A play in a title or in the corner of a header only says what the numbers are for, and does not count.
fn gives_a_play(cells: &[&str], plays: &Plays) -> bool {
    cells.iter().any(|cell| plays.is_play(cell))
        && cells.iter().filter(|cell| !cell.is_empty()).count() > 1
        && Header::of(cells, plays.scoring).is_none()
}

/// Whether the whole sheet holds odds or expected values, in any layout, and no plays.
pub fn fills_sheet(source: &Source, plays: &Plays) -> bool {
    Separator::ALL.into_iter().any(|separator| {
        let lines = separator.lines(source.text());
        let filled = lines.iter().flat_map(|line| &line.cells).filter(|cell| !cell.is_empty());
        let fractions = filled.clone().filter(|cell| is_fraction(cell)).count();
        3 * fractions > filled.count() && !lines.iter().any(|line| gives_a_play(&line.cells, plays))
    })
}

/// One of the tables that stand side by side under a header.
struct TableSpan {
    /// The indices of all its cells in a line, with those that name the row.
    cells: Range<usize>,
    /// The index of the cell under its first heading.
    first_column: usize,
}

impl TableSpan {
    /// A new table starts where one of the dealer's cards comes again.
    fn all_under(header: &Header) -> Vec<TableSpan> {
        let mut spans = Vec::new();
        let mut span = TableSpan { cells: 0..0, first_column: header.columns[0].0 };
        let mut headings = HashSet::new();
        for &(index, _, heading) in &header.columns {
            if headings.contains(heading) {
                let next = TableSpan { cells: span.cells.end..index, first_column: index };
                spans.push(std::mem::replace(&mut span, next));
                headings.clear();
            }
            headings.insert(heading);
            span.cells.end = index + 1;
        }
        span.cells.end = usize::MAX;
        spans.push(span);
        spans
    }

    /// The line's cells within the table, from this index on.
    fn cells_from<'a, 'b>(&self, start: usize, line: &'b Line<'a>) -> &'b [&'a str] {
        line.cells.get(start..self.cells.end.min(line.cells.len())).unwrap_or_default()
    }

    /// Whether the line is one of the table's rows, and not a title or a remark.
    fn has_row(&self, line: &Line, plays: &Plays) -> bool {
        let name = self.cells_from(self.cells.start, line).iter().find(|cell| !cell.is_empty());
        name.is_some_and(|name| Row::read(name, BlockTitle::Hard, plays.scoring).is_some())
            || self.cells_from(self.first_column, line).iter().any(|cell| advice::number(cell).is_some())
    }

    fn clear(&self, line: &mut Line) {
        for cell in line.cells.iter_mut().take(self.cells.end).skip(self.cells.start) {
            *cell = &cell[..0];
        }
    }

    /// The table as an omission, if its cells are numbers or blanks. Other marks may be plays in a code of the user's.
    fn as_omission(&self, header: &Line, body: &[Line], source: &Source, plays: &Plays) -> Option<Omission> {
        if body.iter().any(|line| gives_a_play(self.cells_from(self.cells.start, line), plays)) {
            return None;
        }
        let rows: Vec<&Line> = body.iter().filter(|line| self.has_row(line, plays)).collect();
        let first_row = rows.first()?;
        let cells = rows.iter().flat_map(|line| self.cells_from(self.first_column, line));
        let (numbers, marks): (Vec<&str>, Vec<&str>) =
            cells.filter(|cell| !cell.is_empty()).partition(|cell| advice::number(cell).is_some());
        if marks.len() > numbers.len() {
            return None;
        }
        let has_fractions = numbers.iter().any(|cell| is_fraction(cell));
        let heading = header.cell(self.first_column);
        let cell = first_row.cell(self.first_column);
        let spot = format!("row `{}`, column `{heading}`", first_row.cell(first_row.start()));
        Some(Omission {
            kind: if has_fractions { OmissionKind::Calculations } else { OmissionKind::Unclear },
            name: format!("the table at line {} of `{}`", source.place_of(heading).line(), source.name()),
            fault: advice::not_a_play(cell, &spot).at(source.place_of(cell)),
        })
    }
}

/// Empties the cells of each table that holds no plays, so that the tables around it can be read.
pub fn clear_tables(lines: &mut [Line], source: &Source, plays: &Plays) -> Vec<Omission> {
    /// No chart has more working than this. Any further table is read as plays, and so is refused.
    const MOST_TABLES: usize = 200;
    let mut omissions = Vec::new();
    for block in lines.chunk_by_mut(|_, next| Header::of(&next.cells, plays.scoring).is_none()) {
        let [top, body @ ..] = block else { continue };
        let Some(header) = Header::of(&top.cells, plays.scoring) else { continue };
        for span in TableSpan::all_under(&header).into_iter().take(MOST_TABLES) {
            if omissions.len() == MOST_TABLES {
                return omissions;
            }
            let Some(omission) = span.as_omission(top, body, source, plays) else { continue };
            omissions.push(omission);
            span.clear(top);
            for line in body.iter_mut().filter(|line| span.has_row(line, plays)) {
                span.clear(line);
            }
        }
    }
    omissions
}
