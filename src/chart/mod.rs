//! Strategy charts: as people keep them in files, and as a player that follows one.

mod advice;
mod budget;
mod cell;
mod checks;
mod export;
mod files;
mod grid;
mod hands;
mod header;
mod labels;
mod list;
mod merged;
mod omissions;
mod player;
mod plays;
mod read;
mod scripted;
mod separator;
mod stakes;
mod turned;
mod workbook;
mod working;

use std::collections::{BTreeMap, BTreeSet};

pub use cell::Cell;
pub use checks::required_rows;
pub use files::{ENDINGS, files_at, open};
pub use labels::{Column, Row};
pub use player::ChartPlayer;
pub use read::ChartFile;
pub use scripted::{check_play, moves_in_cell};

/// What to do with each hand against each of the dealer's cards.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chart {
    pub cells: BTreeMap<(Row, Column), Cell>,
    /// Where a block of its own says to surrender. The cell is for when that is not allowed.
    surrenders: BTreeSet<(Row, Column)>,
    /// How many times the bet to stake within the deal, by the cards so far. Anywhere else it is 1.
    pub stakes: stakes::StakeCells,
}

impl Chart {
    pub fn rows(&self) -> BTreeSet<Row> {
        self.cells.keys().map(|key| key.0).collect()
    }

    pub fn columns(&self) -> BTreeSet<Column> {
        self.cells.keys().map(|key| key.1).collect()
    }
}

#[cfg(test)]
mod tests;
