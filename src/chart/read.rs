//! Reads a chart from the bytes of its files, and refuses what it would have to guess at.

use super::grid::Grid;
use super::header::Header;
use super::labels::BlockTitle;
use super::list::List;
use super::omissions::{self, Omission, OmissionKind};
use super::plays::Plays;
use super::separator::{Line, Separator};
use super::{Chart, advice, stakes, turned, workbook, working};
use crate::cards::{CardList, Scoring};
use crate::table::House;
use crate::text::{Error, Result, Source};

/// A text file or a workbook that holds a chart, or a part of one.
pub struct ChartFile {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// A text file, or one sheet of a workbook.
struct ChartSheet {
    /// The name of the file or of the sheet, which may say what kind of hands it holds.
    title: String,
    source: Source,
}

/// A sheet that has been cut into cells.
struct CutSheet<'a> {
    lines: Vec<Line<'a>>,
    separator: Separator,
    list: Option<List>,
    is_turned: bool,
    stakes: Vec<Line<'a>>,
}

fn names_surrender(name: &str) -> bool {
    BlockTitle::named(name).is_none() && name.to_lowercase().contains("surrender")
}

pub(super) fn names_a_block(name: &str) -> bool {
    BlockTitle::named(name).is_some() || names_surrender(name)
}

impl ChartFile {
    /// Whether the file is meant as a chart, valid or not, and not as a deck. Cards such as `H7` and `S5`
    /// are also the names of totals, so a file that reads as a deck is never a chart.
    pub fn is_chart(&self) -> bool {
        let is_like_one = |ChartSheet { source, .. }: &ChartSheet| {
            if CardList::is_meant_as_deck(source) {
                return false;
            }
            let speaks_of_play =
                ["hard", "hit", "stand"].iter().any(|word| source.text().to_lowercase().contains(word));
            CutSheet::of(source, &Scoring::default(), true).is_some()
                || advice::of_indices(source).is_some()
                || advice::of_headless_plays(source).is_some()
                || advice::of_headless_numbers(source).is_some()
                || advice::of_json(source).is_some() && speaks_of_play
        };
        workbook::is_one(&self.bytes) || self.sheets().is_ok_and(|sheets| sheets.iter().any(is_like_one))
    }

    fn sheets(&self) -> Result<Vec<ChartSheet>> {
        let own_name = self.name.rsplit(['/', '\\']).next().unwrap_or_default();
        if !workbook::is_one(&self.bytes) {
            let source = Source::of_bytes(&self.name, &self.bytes, "chart")?;
            return Ok(vec![ChartSheet { title: own_name.to_owned(), source }]);
        }
        let sheets = workbook::sheets(&self.name, &self.bytes)?;
        let is_alone = sheets.len() == 1;
        let sheet = |(title, source)| ChartSheet {
            title: if is_alone { own_name.to_owned() } else { title },
            source,
        };
        Ok(sheets.into_iter().map(sheet).collect())
    }
}

impl ChartSheet {
    fn omission(&self, kind: OmissionKind, fault: Error) -> Omission {
        Omission { kind, name: format!("`{}`", self.source.name()), fault }
    }

    /// Says what a sheet with no table is. The sheet is at fault if it holds plays.
    fn without_a_table(&self) -> Result<Omission> {
        let source = &self.source;
        if let Some(fault) = advice::of_indices(source) {
            return Ok(self.omission(OmissionKind::Unclear, fault));
        }
        if let Some(fault) = advice::of_headless_plays(source) {
            return Err(fault);
        }
        if let Some(fault) = advice::of_headless_numbers(source) {
            return Ok(self.omission(OmissionKind::Unclear, fault));
        }
        let fault = advice::not_a_chart(source.name());
        // Nothing else in a chart would show that its surrenders are missing.
        if names_surrender(&self.title) {
            return Err(fault);
        }
        let kind = if names_a_block(&self.title) { OmissionKind::Unclear } else { OmissionKind::Notes };
        Ok(self.omission(kind, fault))
    }
}

impl<'a> CutSheet<'a> {
    /// Cuts the text at the separator that makes a list, or else the widest header. A text with neither
    /// is still a table if it has stakes, or the headings of a list that lacks only the hand.
    fn of(source: &'a Source, scoring: &Scoring, has_stakes: bool) -> Option<CutSheet<'a>> {
        let cut = |separator: Separator| {
            let (stakes, lines): (Vec<_>, Vec<_>) = separator
                .lines(source.text())
                .into_iter()
                .partition(|line| has_stakes && stakes::is_one(line, scoring));
            let list = List::find(&lines, scoring);
            if list.as_ref().is_some_and(List::has_a_hand) {
                return Some((usize::MAX, CutSheet { lines, separator, list, is_turned: false, stakes }));
            }
            let (upright, is_turned) = turned::upright(&lines, separator, scoring);
            let headers = upright.iter().filter_map(|line| Header::of(&line.cells, scoring));
            match headers.map(|header| header.columns.len()).max() {
                Some(widest) => {
                    Some((widest, CutSheet { lines: upright, separator, list: None, is_turned, stakes }))
                }
                None if list.is_none() && stakes.is_empty() => None,
                None => Some((0, CutSheet { lines, separator, list, is_turned: false, stakes })),
            }
        };
        let (_, widest) = Separator::ALL.into_iter().filter_map(cut).max_by_key(|(width, _)| *width)?;
        Some(widest)
    }

    fn has_headings(&self, scoring: &Scoring) -> bool {
        self.list.is_some() || self.lines.iter().any(|line| Header::of(&line.cells, scoring).is_some())
    }
}

impl Chart {
    /// Reads a chart for a game, and checks that its totals have no gaps. If any part of the files is
    /// passed over, the chart comes with a warning that says so.
    pub fn read(name: &str, files: &[ChartFile], house: &House) -> Result<(Chart, Option<Error>)> {
        let mut sheets = Vec::new();
        for file in files {
            sheets.extend(file.sheets()?);
        }
        // The name of a whole chart, such as `hits-soft-17.csv`, says nothing of its rows.
        if let [only] = &mut sheets[..] {
            only.title.clear();
        }
        let mut plays = Plays::new(house);
        let mut stakes = stakes::StakeCells::new();
        let mut tables = Vec::new();
        for sheet @ ChartSheet { title, source } in &sheets {
            if let Some(fault) = advice::of_json(source) {
                return Err(fault);
            }
            if sheets.len() > 1 && working::fills_sheet(source, &plays) {
                let fault = advice::of_headless_numbers(source).unwrap_or_else(|| advice::not_a_chart(name));
                plays.omissions.push(sheet.omission(OmissionKind::Calculations, fault));
            } else if let Some(table) = CutSheet::of(source, &house.scoring, house.has_stakes()) {
                tables.push((sheet, table));
            } else if !source.text().trim().is_empty() || names_a_block(title) {
                plays.omissions.push(sheet.without_a_table()?);
            }
        }
        if !tables.iter().any(|(_, table)| table.has_headings(&house.scoring)) {
            omissions::check(&plays.omissions, &Chart::default(), house)?;
            return Err(advice::not_a_chart(name));
        }
        let has_turned_blocks = tables.iter().any(|(_, table)| table.is_turned);
        for (ChartSheet { title, source }, table) in &mut tables {
            stakes::read(&table.stakes, source, house, &mut stakes)?;
            let block = BlockTitle::named(title).unwrap_or(BlockTitle::Hard);
            if let Some(list) = &table.list {
                list.read(source, &table.lines, block, &mut plays)?;
                continue;
            }
            let cleared = working::clear_tables(&mut table.lines, source, &plays);
            plays.omissions.extend(cleared);
            plays.start_sheet(table.lines.iter().map(|line| line.cell(line.start())));
            let mut grid = Grid {
                source,
                plays: &mut plays,
                separator: table.separator,
                columns: Vec::new(),
                block,
                in_surrender_block: names_surrender(title),
                has_turned_blocks,
            };
            for line in &table.lines {
                grid.read_line(line)?;
            }
        }
        let omitted = std::mem::take(&mut plays.omissions);
        let chart = Chart { stakes, ..plays.into_chart()? };
        omissions::check(&omitted, &chart, house)?;
        chart.check(name, house)?;
        Ok((chart, omissions::warning(&omitted, name)))
    }
}
