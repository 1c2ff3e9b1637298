//! Checks that a chart has all that a game will ask of it.

use std::collections::{BTreeSet, HashSet};

use super::{Cell, Chart, Column, Row};
use crate::cards::{Scoring, Tally};
use crate::table::{House, Step};
use crate::text::{Error, Recipe, Result, listed};

impl Row {
    /// What a chart that leaves this total out does with it, if that is allowed.
    pub(super) fn unwritten(self, scoring: &Scoring) -> Option<Cell> {
        match self.as_blackjack(scoring) {
            Row::Hard(..9) | Row::Soft(..13) => Some(Cell::Hit),
            Row::Hard(18..) | Row::Soft(20..) => Some(Cell::Stand),
            _ => None,
        }
    }
}

impl Chart {
    pub(super) fn check(&self, name: &str, house: &House) -> Result<()> {
        self.check_columns(name, house)?;
        self.check_splits(name)?;
        self.check_rows(name, required_rows(house).into_iter().chain(self.rows()), &house.scoring)
    }

    fn check_columns(&self, name: &str, house: &House) -> Result<()> {
        let mut columns = self.columns();
        columns.extend(self.surrenders.iter().map(|key| key.1));
        let by_upcard = columns.iter().filter(|column| matches!(column, Column::Upcard(_))).count();
        let is_of_one_kind = by_upcard == columns.len()
            || by_upcard == 0 && !columns.contains(&Column::Any)
            || columns.len() == 1;
        if self.cells.is_empty() || !is_of_one_kind {
            let what = if self.cells.is_empty() { "has no rows" } else { "mixes kinds of column" };
            return Err(Error::new(format!("the chart `{name}` {what}"))
                .suggest("the solver can write a chart to start from", Recipe::export()));
        }
        if house.dealt(Step::Up) == 0 && !columns.contains(&Column::Any) {
            return Err(Error::new(format!(
                "the chart `{name}` goes by the dealer's cards, but this game shows none"
            ))
            .note("give it one column, headed `any`"));
        }
        if by_upcard == 0 {
            return Ok(());
        }
        let columns = self.columns();
        let upcards = house.samples().into_iter().map(|card| Column::Upcard(house.scoring.value(card)));
        match upcards.filter(|column| !columns.contains(column)).min() {
            Some(missing) => {
                Err(Error::new(format!("the chart `{name}` has no column {}", missing.label(&house.scoring)))
                    .note("it needs one for each card that the dealer can show"))
            }
            None => Ok(()),
        }
    }

    /// Some charts answer "split?" with S and N.
    fn check_splits(&self, name: &str) -> Result<()> {
        let of_pairs = self.cells.iter().filter(|((row, _), _)| matches!(row, Row::Pair(_)));
        let plays: BTreeSet<Cell> = of_pairs.map(|(_, &cell)| cell).collect();
        if plays != BTreeSet::from([Cell::Stand, Cell::Total]) {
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
                let [low, high, soft_low, soft_high] =
                    [12, 4, 8, 2].map(|gap| scoring.written(scoring.target().saturating_sub(gap)));
                return Err(Error::new(format!("the chart `{name}` has no row for {}", row.label(scoring)))
                    .note(format!(
                        "add it: a chart needs hard {low} to {high}, soft {soft_low} to {soft_high}, \
                     and the pairs other than fives and tens"
                    )));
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
    let scoring = &house.scoring;
    let is_below_target =
        |row: &Row| matches!(row, Row::Hard(total) | Row::Soft(total) if *total < scoring.target());
    possible_rows(house)
        .into_iter()
        .filter(|row| is_below_target(row) && row.unwritten(scoring).is_none())
        .collect()
}

/// The totals that a hand can have once it has been dealt, unless it is bust.
pub(super) fn possible_rows(house: &House) -> BTreeSet<Row> {
    let cards = house.samples();
    let scoring = &house.scoring;
    let opening = house.opening_cards();
    let mut rows = BTreeSet::new();
    let mut met = HashSet::new();
    let mut open = vec![Tally::EMPTY];
    while let Some(tally) = open.pop() {
        if tally.len() >= opening {
            rows.insert(Row::of_total(&tally));
        }
        for &card in &cards {
            let next = scoring.add(tally, scoring.worth(card));
            if !next.busted() && met.insert((next.lowest(), next.total(), next.len().min(opening))) {
                open.push(next);
            }
        }
    }
    rows
}
