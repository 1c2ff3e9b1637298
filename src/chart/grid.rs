//! Reads blocks that have a row for each hand and a column for each of the dealer's cards.

use std::ops::Range;

use super::header::Header;
use super::labels::{BlockTitle, squeezed, titles_surrender};
use super::plays::Plays;
use super::separator::{Line, Separator};
use super::{Cell, Column, Row, advice};
use crate::text::{Error, Result, Source};

/// The most cells that a row's name can be spread over, as in `Pair of 8` or an unquoted `A,7`.
const NAME_CELLS: usize = 5;

pub struct Grid<'a, 'b> {
    pub source: &'a Source,
    pub plays: &'a mut Plays<'b>,
    pub separator: Separator,
    /// The dealer's cards, each with the index of its cell and with its heading. There are none before the first header.
    pub columns: Vec<(usize, Column, &'a str)>,
    pub block: BlockTitle,
    /// From a title of Surrender to the first row that holds another play.
    pub in_surrender_block: bool,
    /// Whether some block of the chart has the hands across the top.
    pub has_turned_blocks: bool,
}

/// Whether a name is as people would say it, as `17 and up` and `8s` are.
fn is_worded(name: &[&str]) -> bool {
    let mut words = name.iter().flat_map(|cell| cell.split_whitespace());
    words.any(|word| ["and", "or", "to", "&"].contains(&word) || word.ends_with('s'))
}

impl<'a> Grid<'a, '_> {
    pub fn read_line(&mut self, line: &Line<'a>) -> Result<()> {
        if let Some(header) = Header::of(&line.cells, self.plays.scoring) {
            return self.take_header(header);
        }
        if let Some(row) = self.as_surrender_row(line) {
            let was_in_surrender_block = std::mem::replace(&mut self.in_surrender_block, true);
            self.read_line(&row)?;
            self.in_surrender_block = was_in_surrender_block;
            return Ok(());
        }
        let cells = &line.cells;
        let start = line.start();
        if start == cells.len() {
            return Ok(());
        }
        // A block's title may stand in a column of its own, beside the block's first row.
        let is_beside = self.columns.first().is_some_and(|first| first.0 > start + 1)
            && (BlockTitle::titled(cells[start]).is_some() || titles_surrender(cells[start]));
        if is_beside && self.separator != Separator::Spaces {
            self.take_title(&[cells[start]]);
        }
        let only_surrenders = self.in_surrender_block
            && cells[start + 1..]
                .iter()
                .all(|cell| !self.plays.is_play(cell) || Cell::read_surrender(cell).is_some());
        let block = if only_surrenders { BlockTitle::Hard } else { self.block };
        let mut name = self.name_at(line, start, block);
        if name.is_none() && is_beside {
            name = self.name_at(line, start + 1, block);
        }
        let rest = &cells[name.as_ref().map_or(start + 1, |name| name.0.end)..];
        let codes = rest.iter().filter(|cell| self.plays.is_play(cell)).count();
        let filled = rest.iter().filter(|cell| !cell.is_empty()).count();
        let width = if self.columns.is_empty() { 10 } else { self.columns.len() };
        let is_full = 2 * codes > width && 4 * codes >= 3 * filled
            || only_surrenders && codes > 0 && rest.len() >= width && !self.plays.is_play(cells[start]);
        let is_sentence = !only_surrenders && filled > 0 && codes <= 1 && filled < width.min(4);
        match name {
            Some((at, rows)) if is_sentence && !self.columns.is_empty() && is_worded(&cells[at.clone()]) => {
                let fault = Error::new(format!("row `{}` has no play for each column", cells[at].join(" ")))
                    .at(self.source.place_of(line.text))
                    .note("fill every cell; if this line is a remark, start it with #");
                self.plays.sentences.push((rows, fault));
                Ok(())
            }
            Some((at, rows)) if !self.columns.is_empty() && (filled > 0 || rest.len() >= width) => {
                self.in_surrender_block = only_surrenders;
                let is_words = !rest.iter().any(|cell| cell.contains(|c: char| c.is_ascii_digit()));
                let hint =
                    (codes == 0 && is_words).then(|| "if this line is a remark, start it with #".into());
                let name = cells[at.clone()].join(" ");
                self.take_row(line, at, &rows)
                    .or_else(|fault| self.plays.pass_over_row(&name, block, fault.notes(hint)))
            }
            _ if is_full && self.columns.is_empty() => {
                Err(advice::no_header_above().at(self.source.place_of(line.text)))
            }
            None if is_full && !line.is_remark() => {
                let name = cells[start + usize::from(is_beside)];
                let fault = advice::not_a_row(name, block).at(self.source.place_of(name));
                self.plays.pass_over_row(name, block, fault)
            }
            _ => {
                self.take_title(&[&cells.join(" "), cells[start]]);
                Ok(())
            }
        }
    }

    /// A row such as `Surrender 16,N,Y,Y` is a surrender block of one row. Gives the row without that title.
    fn as_surrender_row(&self, line: &Line<'a>) -> Option<Line<'a>> {
        let start = line.start();
        let (title, hand) = line.cell(start).split_at_checked("surrender".len())?;
        if !titles_surrender(title) || Row::read(hand, BlockTitle::Hard, self.plays.scoring).is_none() {
            return None;
        }
        let mut row = line.clone();
        row.cells[start] = hand.trim();
        row.cells[start + 1..].iter().all(|cell| Cell::read_surrender(cell).is_some()).then_some(row)
    }

    /// The cells from `start` that name a row, and the hands that they name.
    fn name_at(&self, line: &Line, start: usize, block: BlockTitle) -> Option<(Range<usize>, Vec<Row>)> {
        let first_column = if self.separator == Separator::Spaces { None } else { self.columns.first() };
        // The `S` of `13,S` does not make the hand soft, and the `-` of `13,-` does not make a range.
        let may_end_it = |index: usize| {
            let is_before_columns = index == start || first_column.is_some_and(|first| index < first.0);
            let cell = line.cell(index);
            !cell.is_empty() && (is_before_columns || !self.plays.is_play(cell) && squeezed(cell) != "-")
        };
        (start..start + NAME_CELLS).rev().filter(|&last| may_end_it(last)).find_map(|last| {
            let read = |joiner| self.plays.rows_named(&line.cells[start..=last].join(joiner), block);
            Some((start..last + 1, read(",").or_else(|| read(""))?))
        })
    }

    /// Takes the first of the texts that is a title.
    fn take_title(&mut self, titles: &[&str]) {
        if let Some(block) = titles.iter().find_map(|title| BlockTitle::titled(title)) {
            self.block = block;
            self.in_surrender_block &= block == BlockTitle::Hard;
        } else {
            self.in_surrender_block |= titles.iter().any(|title| titles_surrender(title));
        }
    }

    fn take_header(&mut self, header: Header<'a>) -> Result<()> {
        if let Some(stray) = header.stray {
            return Err(advice::not_a_column(stray).at(self.source.place_of(stray)));
        }
        if let Some(twice) = header.repeated() {
            return Err(Error::new(format!("the column `{twice}` is there twice"))
                .at(self.source.place_of(twice))
                .note("give each of the dealer's cards one column, and put blocks one under another"));
        }
        self.take_title(&[&header.corner]);
        self.columns = header.columns;
        Ok(())
    }

    fn take_row(&mut self, line: &Line<'a>, name_at: Range<usize>, rows: &[Row]) -> Result<()> {
        let name = line.cells[name_at.clone()].join(" ");
        let offset = self.columns[0].0;
        if self.has_turned_blocks
            && self.block == BlockTitle::Pairs
            && Column::read(&name, self.plays.scoring).is_some()
        {
            return Err(Error::new(
                "both sides of this block name single cards, so it could be either way round",
            )
            .at(self.source.place_of(line.cells[name_at.start]))
            .note("name the pairs as in 8,8 or p8"));
        }
        let first = if self.separator == Separator::Spaces { name_at.end } else { name_at.end.max(offset) };
        let mut end = first;
        for &(index, column, heading) in &self.columns {
            end = first + index - offset + 1;
            let text = line.cell(end - 1);
            let spot = format!("row `{name}`, column `{heading}`");
            let place = self.source.place_of(text);
            if !self.in_surrender_block {
                for &row in rows {
                    self.plays.take(place.clone(), (row, column), &spot)?;
                }
                continue;
            }
            // Between spaces, a blank cell cannot be seen, and would move the others along.
            let is_seen = self.separator != Separator::Spaces || !text.is_empty();
            match Cell::read_surrender(text) {
                Some(true) if is_seen => self.plays.surrenders.extend(rows.iter().map(|&row| (row, column))),
                Some(false) if is_seen => {}
                _ => {
                    return Err(Error::new(format!("{spot} does not say whether to surrender"))
                        .at(place)
                        .note("in a surrender block, write R to surrender, and N or - not to"));
                }
            }
        }
        match line.cells.get(end).filter(|extra| self.plays.is_play(extra)) {
            Some(extra) => Err(Error::new(format!("row `{name}` has more cells than the chart has columns"))
                .at(self.source.place_of(extra))
                .note("take the extra cell out, or add its column to the header")),
            None => Ok(()),
        }
    }
}
