//! Gathers a chart's cells from wherever they are written, and sees that they agree.

use std::collections::{BTreeMap, BTreeSet};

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
    cells: BTreeMap<(Row, Column), (Cell, Place)>,
}

fn text_at(place: &Place) -> &str {
    &place.source.text()[place.range.clone()]
}

impl Plays<'_> {
    pub fn is_play(&self, text: &str) -> bool {
        Cell::is_one(text) || Cell::of_game(text, self.labels).is_some()
    }

    pub fn new(House { scoring, labels, .. }: &House) -> Plays<'_> {
        Plays { scoring, labels, surrenders: BTreeSet::new(), sentences: Vec::new(), cells: BTreeMap::new() }
    }

    /// `spot` is what errors call the cell.
    pub fn take(&mut self, place: Place, key: (Row, Column), spot: &str) -> Result<()> {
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
        let line = said.source.text()[..said.range.start].matches('\n').count() + 1;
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
        let cells = self.cells.into_iter().map(|(key, (cell, _))| (key, cell)).collect();
        let chart = Chart { cells, surrenders: self.surrenders, stakes: BTreeMap::new() };
        let rows = chart.rows();
        let unmet =
            self.sentences.into_iter().find(|(hands, _)| !hands.iter().any(|hand| rows.contains(hand)));
        unmet.map_or(Ok(chart), |(_, fault)| Err(fault))
    }
}
