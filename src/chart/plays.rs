//! Gathers a chart's cells from wherever they are written, and sees that they agree.

use std::collections::{BTreeMap, BTreeSet};

use super::checks::possible_rows;
use super::hands::total_named;
use super::labels::BlockTitle;
use super::omissions::{Omission, OmissionKind};
use super::{Cell, Chart, Column, Row, advice};
use crate::cards::Scoring;
use crate::table::{House, Labels};
use crate::text::{Error, Place, Result};

pub struct Plays<'a> {
    pub scoring: &'a Scoring,
    labels: &'a Labels,
    pub surrenders: BTreeSet<(Row, Column)>,
    /// Lines such as `8s and aces,always split`: remarks if their hands have rows, and else at fault.
    pub sentences: Vec<(Vec<Row>, Error)>,
    pub omissions: Vec<Omission>,
    cells: BTreeMap<(Row, Column), (Cell, Place)>,
    possible_rows: BTreeSet<Row>,
    /// The rows among the omissions.
    omitted_rows: BTreeSet<Row>,
    /// Whether the sheet that is being read has a row for 23. Its `22` is then a total too, and not two twos.
    lists_bust_totals: bool,
}

fn text_at(place: &Place) -> &str {
    &place.source.text()[place.range.clone()]
}

impl Plays<'_> {
    pub fn is_play(&self, text: &str) -> bool {
        Cell::is_one(text) || Cell::of_game(text, self.labels).is_some()
    }

    pub fn new(house: &House) -> Plays<'_> {
        Plays {
            scoring: &house.scoring,
            labels: &house.labels,
            surrenders: BTreeSet::new(),
            sentences: Vec::new(),
            omissions: Vec::new(),
            cells: BTreeMap::new(),
            possible_rows: possible_rows(house),
            omitted_rows: BTreeSet::new(),
            lists_bust_totals: false,
        }
    }

    /// Takes note of the names of all a sheet's rows, before the rows are read.
    pub fn start_sheet(&mut self, mut names: impl Iterator<Item = impl AsRef<str>>) {
        self.lists_bust_totals = names.any(|name| name.as_ref() == "23");
    }

    /// The hands that a row's name stands for.
    pub fn rows_named(&self, name: &str, block: BlockTitle) -> Option<Vec<Row>> {
        let rows = Row::read(name, block, self.scoring)?;
        let is_bust =
            self.lists_bust_totals && name == "22" && block != BlockTitle::Pairs && rows == [Row::Pair(2)];
        (!is_bust).then_some(rows)
    }

    /// Passes over a row that cannot be read, if no hand can have the row's total. Otherwise gives the fault back.
    pub fn pass_over_row(&mut self, name: &str, block: BlockTitle, fault: Error) -> Result<()> {
        let Some(row) = total_named(name, block, self.scoring) else { return Err(fault) };
        let is_another_hand = self.rows_named(name, block).is_some_and(|rows| rows != [row]);
        if is_another_hand || self.possible_rows.contains(&row) {
            return Err(fault);
        }
        let kind = match row {
            Row::Soft(total) if total < self.scoring.target() => OmissionKind::LowSoftRow,
            _ => OmissionKind::ImpossibleRow,
        };
        if self.omitted_rows.insert(row) {
            self.omissions.push(Omission { kind, name: row.label(self.scoring), fault });
        }
        Ok(())
    }

    /// `spot` is what errors call the cell.
    pub fn take(&mut self, place: Place, key: (Row, Column), spot: &str) -> Result<()> {
        if self.omitted_rows.contains(&key.0) {
            return Ok(());
        }
        let text = text_at(&place);
        let Some(cell) = Cell::read(text, key.0, self.scoring, self.labels) else {
            return Err(advice::not_a_play(text, spot).at(place));
        };
        let hand = || key.0.label(self.scoring);
        if cell.is_for_pairs_only() && !matches!(key.0, Row::Pair(_)) {
            return Err(Error::new(format!("`{text}` in {spot} is for a pair, but the row is {}", hand()))
                .at(place)
                .note("name a pair's row by its cards, as in 8,8 or p8, and not by its total"));
        }
        let (earlier, said) = self.cells.entry(key).or_insert((cell, place.clone()));
        if *earlier == cell {
            return Ok(());
        }
        let line = said.line();
        let (there, mend) = match said.source.name() {
            name if name == place.source.name() => (format!("line {line}"), "title the blocks"),
            name => (format!("line {line} of `{name}`"), "name the files or sheets"),
        };
        let meaning = format!("{} against {}", hand(), key.1.label(self.scoring));
        Err(Error::new(format!("{spot} says `{text}` for {meaning}, but {there} says `{}`", text_at(said)))
            .at(place)
            .note(format!("make them agree; if the rows are different hands, {mend} Hard, Soft and Pairs")))
    }

    pub fn into_chart(self) -> Result<Chart> {
        let kept = self.cells.into_iter().filter(|((row, _), _)| !self.omitted_rows.contains(row));
        let cells = kept.map(|(key, (cell, _))| (key, cell)).collect();
        let chart = Chart { cells, surrenders: self.surrenders, stakes: BTreeMap::new() };
        let rows = chart.rows();
        let unmet =
            self.sentences.into_iter().find(|(hands, _)| !hands.iter().any(|hand| rows.contains(hand)));
        match unmet {
            Some((_, fault)) => Err(fault),
            None => Ok(chart),
        }
    }
}
