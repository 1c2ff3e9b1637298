//! The play where no index applies. The exported script and the printed card both show this one table.

use std::collections::{BTreeMap, BTreeSet};

use super::plays::{FineRow, Play};
use crate::chart::{Column, Row};
use crate::table::{Labels, Move, Reply};

pub struct UsualPlay {
    pub columns: Vec<Column>,
    /// Each row has a cell for each column. A hand that has no row hits.
    pub rows: Vec<(FineRow, Vec<Preference>)>,
}

/// Moves of which the first legal one is made. A pair that has none is played by its total.
pub struct Preference(pub Vec<Move>);

impl Preference {
    /// As the script `counter` reads a cell, such as `D/H`.
    pub fn code(&self, labels: &Labels) -> String {
        let code = |made: &Move| match made.letter() {
            Some(letter) => letter.to_uppercase().to_string(),
            None => labels.ours(Reply::Move(*made)),
        };
        if self.0.is_empty() { "-".to_owned() } else { self.0.iter().map(code).collect::<Vec<_>>().join("/") }
    }
}

impl UsualPlay {
    /// `plays` are in the order that a hand considers them.
    pub(super) fn of(plays: &[Play], finer_lines: &BTreeSet<FineRow>) -> UsualPlay {
        let mut wanted = BTreeMap::<FineRow, BTreeMap<Column, Vec<Move>>>::new();
        for play in plays.iter().filter(|play| !matches!(play.line, FineRow::Total(Row::NO_CARDS, _))) {
            let moves = wanted.entry(play.line).or_default().entry(play.column).or_default();
            if play.is_usual {
                moves.push(play.made);
            }
        }
        let columns: BTreeSet<Column> = wanted.values().flat_map(BTreeMap::keys).copied().collect();
        wanted.retain(|line, row| finer_lines.contains(line) || row.values().any(|moves| !moves.is_empty()));
        let cell = |line: FineRow, moves: Option<&Vec<Move>>| {
            let mut moves = moves.cloned().unwrap_or_default();
            if matches!(line, FineRow::Total(..)) && moves.last() != Some(&Move::Stand) {
                moves.push(Move::Hit);
            }
            Preference(moves)
        };
        let rows = wanted
            .iter()
            .map(|(&line, row)| (line, columns.iter().map(|column| cell(line, row.get(column))).collect()))
            .collect();
        UsualPlay { columns: columns.into_iter().collect(), rows }
    }
}
