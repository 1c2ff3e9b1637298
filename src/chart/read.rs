//! Reads a chart from the bytes of its files, and refuses what it would have to guess at.

use super::grid::Grid;
use super::header::Header;
use super::labels::Block;
use super::list::List;
use super::plays::Plays;
use super::separator::{Line, Separator};
use super::{Chart, advice, stakes, turned, workbook};
use crate::cards::Scoring;
use crate::table::House;
use crate::text::{Result, Source};

/// A text file or a workbook that holds a chart, or a part of one.
pub struct ChartFile {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// A text file, or one sheet of a workbook.
struct Sheet {
    /// Its own name, which may say what kind of hands it holds.
    title: String,
    source: Source,
}

/// A sheet that has been cut into cells.
struct Table<'a> {
    lines: Vec<Line<'a>>,
    separator: Separator,
    list: Option<List>,
    is_turned: bool,
    stakes: Vec<Line<'a>>,
}

fn names_surrender(name: &str) -> bool {
    Block::named(name).is_none() && name.to_lowercase().contains("surrender")
}

pub(super) fn names_a_block(name: &str) -> bool {
    Block::named(name).is_some() || names_surrender(name)
}

impl ChartFile {
    /// Whether it is meant for a chart, sound or not, and so is no deck file.
    pub fn is_chart(&self) -> bool {
        let is_like_one = |Sheet { source, .. }: &Sheet| {
            let speaks_of_play =
                ["hard", "hit", "stand"].iter().any(|word| source.text().to_lowercase().contains(word));
            Table::of(source, &Scoring::default(), true).is_some()
                || advice::of_headless(source).is_some()
                || advice::of_json(source).is_some() && speaks_of_play
        };
        workbook::is_one(&self.bytes) || self.sheets().is_ok_and(|sheets| sheets.iter().any(is_like_one))
    }

    fn sheets(&self) -> Result<Vec<Sheet>> {
        let own_name = self.name.rsplit(['/', '\\']).next().unwrap_or_default();
        if !workbook::is_one(&self.bytes) {
            let source = Source::of_bytes(&self.name, &self.bytes, "chart")?;
            return Ok(vec![Sheet { title: own_name.to_owned(), source }]);
        }
        let sheets = workbook::sheets(&self.name, &self.bytes)?;
        let is_alone = sheets.len() == 1;
        let sheet =
            |(title, source)| Sheet { title: if is_alone { own_name.to_owned() } else { title }, source };
        Ok(sheets.into_iter().map(sheet).collect())
    }
}

impl<'a> Table<'a> {
    /// Cuts it at the separator that makes the widest header.
    fn of(source: &'a Source, scoring: &Scoring, has_stakes: bool) -> Option<Table<'a>> {
        let cut = |separator: Separator| {
            let (stakes, lines): (_, Vec<_>) = separator
                .lines(source.text())
                .into_iter()
                .partition(|line| has_stakes && stakes::is_one(line, scoring));
            if let list @ Some(_) = List::find(&lines, scoring) {
                return Some((usize::MAX, Table { lines, separator, list, is_turned: false, stakes }));
            }
            let (lines, is_turned) = turned::upright(&lines, separator, scoring);
            let headers = lines.iter().filter_map(|line| Header::of(&line.cells, scoring));
            let widest = headers.map(|header| header.columns.len()).max()?;
            Some((widest, Table { lines, separator, list: None, is_turned, stakes }))
        };
        Separator::ALL.into_iter().filter_map(cut).max_by_key(|found| found.0).map(|found| found.1)
    }
}

impl Chart {
    /// Reads a chart for a game, and checks that its totals have no gaps.
    pub fn read(name: &str, files: &[ChartFile], house: &House) -> Result<Chart> {
        let mut sheets = Vec::new();
        for file in files {
            sheets.extend(file.sheets()?);
        }
        // The name of a whole chart, such as `hits-soft-17.csv`, says nothing of its rows.
        if let [only] = &mut sheets[..] {
            only.title.clear();
        }
        let mut tables = Vec::new();
        for sheet @ Sheet { title, source } in &sheets {
            advice::of_json(source).map_or(Ok(()), Err)?;
            if let Some(table) = Table::of(source, &house.scoring, house.stakes_after.is_some()) {
                tables.push((sheet, table));
            } else if let Some(fault) = advice::of_headless(source) {
                return Err(fault);
            } else if names_a_block(title) {
                return Err(advice::not_a_chart(source.name()));
            }
        }
        if tables.is_empty() {
            return Err(advice::not_a_chart(name));
        }
        let has_turned_blocks = tables.iter().any(|(_, table)| table.is_turned);
        let (mut plays, mut stakes) = (Plays::new(house), stakes::StakeCells::new());
        for (Sheet { title, source }, table) in &tables {
            table
                .stakes
                .iter()
                .try_for_each(|line| stakes::read(line, source, &house.scoring, &mut stakes))?;
            let block = Block::named(title).unwrap_or(Block::Hard);
            if let Some(list) = &table.list {
                list.read(source, &table.lines, block, &mut plays)?;
                continue;
            }
            let mut grid = Grid {
                source,
                plays: &mut plays,
                separator: table.separator,
                columns: Vec::new(),
                block,
                in_surrender_block: names_surrender(title),
                has_turned_blocks,
            };
            table.lines.iter().try_for_each(|line| grid.read_line(line))?;
        }
        let chart = Chart { stakes, ..plays.into_chart()? };
        chart.check(name, house)?;
        Ok(chart)
    }
}
