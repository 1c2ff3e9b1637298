//! Tells the rows that name the dealer's cards from the others.

use std::collections::HashSet;

use super::labels::BlockTitle;
use super::{Column, Row};
use crate::cards::Scoring;

/// A row that names the dealer's cards.
pub struct Header<'a> {
    /// The dealer's cards, each with the index of its cell and with its heading.
    pub columns: Vec<(usize, Column, &'a str)>,
    /// What stands before the columns, which may be a block's title.
    pub corner: String,
    /// A cell among the columns that names no card of the dealer's.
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
        let first = columns.first()?.0;
        let last = columns.last()?.0;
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
        let header = Header { columns, corner: cells[..first].join(" "), stray };
        (!header.is_a_hand_with_numbers(cells, scoring)).then_some(header)
    }

    /// A heading that an earlier column has too.
    pub fn repeated(&self) -> Option<&'a str> {
        let mut headings = HashSet::new();
        self.columns.iter().map(|column| column.2).find(|heading| !headings.insert(heading.to_lowercase()))
    }

    /// Whether this is the row of a hand whose cells are numbers, as in `12,3,2` or `5,1,1,1,2`.
    fn is_a_hand_with_numbers(&self, cells: &[&str], scoring: &Scoring) -> bool {
        let is_hand = |name: &str| Row::read(name, BlockTitle::Hard, scoring).is_some();
        let different = self.columns.iter().map(|column| column.1).collect::<HashSet<_>>().len();
        let is_sound = self.repeated().is_none() && self.stray.is_none();
        let first = cells.iter().find(|cell| !cell.is_empty()).copied().unwrap_or_default();
        let by_cards = matches!(self.columns[0].1, Column::Upcard(_));
        by_cards && different < 8 && (is_hand(&self.corner) || !is_sound && (is_hand(first) || different < 5))
    }
}
