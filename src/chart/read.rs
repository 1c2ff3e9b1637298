//! Reads a chart from a file, and refuses what it would have to guess at.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::cell::CODES;
use super::labels::Block;
use super::layout::{Header, Separator, rows};
use super::{Cell, Chart, Column, Row};
use crate::cards::{Scoring, Tally};
use crate::round::{Dealt, House};
use crate::text::{Error, Result, Source, listed};

/// The most cells that a row's label can be spread over, as in `Pair of 8` or an unquoted `A,7`.
const LABEL_CELLS: usize = 3;

struct Reader<'a> {
    source: &'a Source,
    scoring: &'a Scoring,
    separator: Separator,
    header: Option<Header<'a>>,
    block: Block,
    /// With the text that each was read from.
    cells: BTreeMap<(Row, Column), (Cell, &'a str)>,
}

impl Chart {
    /// Whether some row of the text names the dealer's cards, as no row of a deck file does.
    pub fn is_one(source: &Source) -> bool {
        Separator::of(source.text(), &Scoring::default()).is_some()
    }

    /// Reads a chart for a game, and checks that its totals have no gaps.
    pub fn read(source: &Source, house: &House) -> Result<Chart> {
        let scoring = &house.scoring;
        let separator = Separator::of(source.text(), scoring).ok_or_else(|| {
            Error::new(format!("`{}` is not a chart: no row of it names the dealer's cards", source.name()))
                .note("start with a row such as: Hand,2,3,4,5,6,7,8,9,10,A")
                .note("a strategy that is a script has a name that ends in .rhai")
        })?;
        let mut reader =
            Reader { source, scoring, separator, header: None, block: Block::Hard, cells: BTreeMap::new() };
        for line in rows(source.text()) {
            reader.read_line(line)?;
        }
        let chart = Chart { cells: reader.cells.into_iter().map(|(key, (cell, _))| (key, cell)).collect() };
        chart.check_columns(source.name(), house)?;
        chart.check_splits(source.name())?;
        chart.check_rows(source.name(), required_rows(house).into_iter().chain(chart.rows()), scoring)?;
        Ok(chart)
    }

    fn check_columns(&self, name: &str, house: &House) -> Result<()> {
        let columns = self.columns();
        let by_upcard = columns.iter().filter(|column| matches!(column, Column::Upcard(_))).count();
        let whole = by_upcard == columns.len()
            || by_upcard == 0 && !columns.contains(&Column::Any)
            || columns.len() == 1;
        if columns.is_empty() || !whole {
            let what = if columns.is_empty() { "has no rows" } else { "mixes kinds of column" };
            return Err(Error::new(format!("the chart `{name}` {what}"))
                .note("`vingtun solve GAME --export chart.csv` writes a chart to start from"));
        }
        if house.dealt(Dealt::Up) == 0 && !columns.contains(&Column::Any) {
            return Err(Error::new(format!(
                "the chart `{name}` goes by the dealer's cards, but this game shows none"
            ))
            .note("give it one column, headed `any`"));
        }
        let upcards = house.ranks.iter().map(|&rank| Column::Upcard(house.scoring.worth(rank).high));
        match upcards.filter(|column| by_upcard > 0 && !columns.contains(column)).min() {
            Some(missing) => {
                Err(Error::new(format!("the chart `{name}` has no column {}", missing.label(&house.scoring)))
                    .note("it needs one for each card that the dealer can show"))
            }
            None => Ok(()),
        }
    }

    /// Some charts answer "split?" with S and N.
    fn check_splits(&self, name: &str) -> Result<()> {
        let of_pairs = self.cells.iter().filter(|cell| matches!(cell.0.0, Row::Pair(_)));
        if of_pairs.map(|cell| *cell.1).collect::<BTreeSet<_>>() != BTreeSet::from([Cell::Stand, Cell::Total])
        {
            return Ok(());
        }
        Err(Error::new(format!(
            "the pairs in the chart `{name}` have only S and N, so S could be stand or split"
        ))
        .note("write P or Y to split"))
    }

    pub(super) fn check_rows(
        &self,
        name: &str,
        rows: impl Iterator<Item = Row>,
        scoring: &Scoring,
    ) -> Result<()> {
        let columns = self.columns();
        for row in rows {
            let missing: Vec<&Column> =
                columns.iter().filter(|&&column| !self.cells.contains_key(&(row, column))).collect();
            if missing.len() == columns.len() {
                return Err(Error::new(format!("the chart `{name}` has no row for {}", row.label(scoring)))
                    .note("add it: only hard totals below 9 or above 17, soft 12, soft totals above 19, and pairs of fives or tens may be left out"));
            }
            if !missing.is_empty() {
                let against = listed(missing.iter().map(|column| column.label(scoring)), "and");
                return Err(Error::new(format!(
                    "the chart `{name}` has no cell for {} against {against}",
                    row.label(scoring)
                ))
                .note("give every block the same columns"));
            }
        }
        Ok(())
    }
}

/// The totals that the game's cards can make, and that no chart may leave out.
pub fn required_rows(house: &House) -> BTreeSet<Row> {
    let (scoring, opening) = (&house.scoring, house.dealt(Dealt::Player));
    let (mut rows, mut met, mut open) = (BTreeSet::new(), HashSet::new(), vec![Tally::EMPTY]);
    while let Some(tally) = open.pop() {
        if tally.len() >= opening && tally.total() < scoring.target() {
            rows.extend(
                Some(Row::of_total(&tally))
                    .filter(|row| matches!(row, Row::Hard(9..=17) | Row::Soft(13..=19))),
            );
        }
        let drawn = house.ranks.iter().map(|&rank| scoring.add(tally, rank));
        open.extend(drawn.filter(|next| {
            next.lowest() <= 19 && met.insert((next.lowest(), next.total(), next.len().min(opening)))
        }));
    }
    rows
}

impl<'a> Reader<'a> {
    fn error(&self, message: String, at: &str) -> Error {
        Error::new(message).at(self.source.place_of(at))
    }

    fn read_line(&mut self, line: &'a str) -> Result<()> {
        let cells = self.separator.cells(line);
        if let Some(header) = Header::of(&cells, self.scoring) {
            return self.take_header(header);
        }
        let Some(start) = cells.iter().position(|cell| !cell.is_empty()) else { return Ok(()) };
        // A block's title may stand in a column of its own, beside the block's first row.
        let beside = Block::titled(cells[start])
            .filter(|_| self.header.as_ref().is_some_and(|header| header.columns[0].0 > start + 1));
        if self.separator != Separator::Spaces
            && let Some(block) = beside
        {
            self.block = block;
        }
        let label_at = |start: usize| {
            let read = |end: usize| {
                Some((
                    start,
                    end,
                    Row::read(&cells.get(start..end)?.join(","), self.block, self.scoring)
                        .or_else(|| Row::read(&cells.get(start..end)?.concat(), self.block, self.scoring))?,
                ))
            };
            (start + 1..=start + LABEL_CELLS)
                .rev()
                .filter(|&end| cells.get(end - 1).is_some_and(|cell| !cell.is_empty()))
                .find_map(read)
        };
        let label = label_at(start).or_else(|| beside.and_then(|_| label_at(start + 1)));
        let rest = &cells[label.as_ref().map_or(start + 1, |label| label.1)..];
        let codes = rest.iter().filter(|cell| Cell::read(cell, false).is_some()).count();
        let filled = rest.iter().filter(|cell| !cell.is_empty()).count();
        let width = self.header.as_ref().map_or(10, |header| header.columns.len());
        let is_full = 2 * codes > width && 4 * codes >= 3 * filled;
        match label {
            Some((start, end, rows)) if self.header.is_some() && (filled > 0 || rest.len() >= width) => {
                let hint = (codes == 0).then(|| "if this line is a remark, start it with #".to_owned());
                self.take_row(line, &cells, start..end, &rows).map_err(|error| error.notes(hint))
            }
            _ if is_full && self.header.is_none() => Err(self
                .error("this row has no row of the dealer's cards above it".into(), line)
                .note("add one, such as: Hand,2,3,4,5,6,7,8,9,10,A")),
            None if is_full && !line.starts_with('#') => {
                let pairs = (self.block == Block::Pairs).then(|| {
                    "under a title of Pairs, a bare number is one card of the pair, not the total".to_owned()
                });
                Err(self
                    .error(format!("`{}` is not the name of a row", cells[start]), cells[start])
                    .note("name a row as in 16, h16, A7, s18, 88 or p8")
                    .notes(pairs))
            }
            _ => {
                self.block =
                    Block::titled(&cells.join(" ")).or(Block::titled(cells[start])).unwrap_or(self.block);
                Ok(())
            }
        }
    }

    fn take_header(&mut self, header: Header<'a>) -> Result<()> {
        if let Some(stray) = header.stray {
            return Err(self
                .error(format!("`{stray}` is not one of the dealer's cards"), stray)
                .note("head the columns 2 to 10 and A, and put blocks one under another"));
        }
        let mut labels = HashSet::new();
        if let Some((.., twice)) =
            header.columns.iter().find(|column| !labels.insert(column.2.to_lowercase()))
        {
            return Err(self
                .error(format!("the column `{twice}` is there twice"), twice)
                .note("put blocks one under another, not side by side"));
        }
        self.block = Block::titled(&header.corner).unwrap_or(self.block);
        self.header = Some(header);
        Ok(())
    }

    fn take_row(
        &mut self,
        line: &'a str,
        cells: &[&'a str],
        label: std::ops::Range<usize>,
        rows: &[Row],
    ) -> Result<()> {
        let columns = self.header.as_ref().map(|header| header.columns.clone()).unwrap_or_default();
        let name = cells[label.clone()].join(" ");
        let first = if self.separator == Separator::Spaces { label.end } else { label.end.max(columns[0].0) };
        let mut end = first;
        for &(index, column, heading) in &columns {
            end = first + index - columns[0].0 + 1;
            let text = cells.get(end - 1).copied().unwrap_or(&line[line.len()..]);
            let spot = format!("row `{name}`, column `{heading}`");
            for &row in rows {
                self.take_cell(text, (row, column), &spot)?;
            }
        }
        match cells.get(end).filter(|extra| Cell::read(extra, false).is_some()) {
            Some(extra) => Err(self
                .error(format!("row `{name}` has more cells than the chart has columns"), extra)
                .note("take the extra cell out, or add its column to the header")),
            None => Ok(()),
        }
    }

    fn take_cell(&mut self, text: &'a str, key: (Row, Column), spot: &str) -> Result<()> {
        let Some(cell) = Cell::read(text, matches!(key.0, Row::Soft(18..))) else {
            let message = if text.is_empty() {
                format!("{spot} is empty")
            } else {
                format!("`{text}` in {spot} is not a play")
            };
            return Err(self.error(message, text).note(CODES));
        };
        if cell.is_for_pairs_only() && !matches!(key.0, Row::Pair(_)) {
            return Err(self
                .error(
                    format!("`{text}` in {spot} is for a pair, but the row is {}", key.0.label(self.scoring)),
                    text,
                )
                .note("name a pair's row as in 8,8 or p8, or put a row titled Pairs above the pairs"));
        }
        match self.cells.insert(key, (cell, text)) {
            Some((earlier, said)) if earlier != cell => {
                let line =
                    self.source.text()[..self.source.place_of(said).range.start].matches('\n').count() + 1;
                let meaning = format!("{} against {}", key.0.label(self.scoring), key.1.label(self.scoring));
                Err(self.error(format!("{spot} says `{text}` for {meaning}, but line {line} says `{said}`"), text)
                    .note("make them agree; if the rows are different hands, title the blocks Hard, Soft and Pairs"))
            }
            _ => Ok(()),
        }
    }
}
